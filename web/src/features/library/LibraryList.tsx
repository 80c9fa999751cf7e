/** The library's items, with search. It is used at a table and on the host's home page. */
import { Map as MapIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { callApi } from "../../state/api";
import { Emblem } from "../../ui/Emblem";
import { showError } from "../../ui/toasts";
import type { LibraryContents, LibraryItem } from "../../wire";
import "./library.css";

const PAGE = 50;

/** Returns the library once it has loaded, and a function that loads it again. */
export function useLibrary(key: string) {
  const [contents, setContents] = useState<LibraryContents | null>(null);
  const refresh = () => callApi<LibraryContents>(key, "library").then(setContents, showError);
  useEffect(() => void refresh(), []);
  return { contents, refresh };
}

interface Props extends LibraryContents {
  action: (item: LibraryItem) => ComponentChildren;
}

export function LibraryList({ items, games, action }: Props) {
  const [sought, setSought] = useState("");
  const [most, setMost] = useState(PAGE);
  const words = sought.toLowerCase().split(/\s+/);
  const found = items.filter(({ name }) => words.every((w) => name.toLowerCase().includes(w)));
  if (!items.length) return null;
  return (
    <>
      <input
        type="search"
        aria-label="Find in the library"
        placeholder="Find in the library"
        value={sought}
        onInput={(event) => setSought(event.currentTarget.value)}
      />
      <ul>
        {found.slice(0, most).map((item) => (
          <li key={item.id} class="row" aria-label={item.name}>
            {item.kind === "map" ? <MapIcon role="img" aria-label="A map" /> : <Emblem of={item} />}
            <span class="grow">
              <strong>{item.name}</strong> <small>{games[item.ruleset]}</small>
            </span>
            {action(item)}
          </li>
        ))}
      </ul>
      {!found.length && <p class="hint">Nothing matches.</p>}
      {found.length > most && (
        <button onClick={() => setMost(most + PAGE)}>Show more ({found.length - most} left)</button>
      )}
    </>
  );
}
