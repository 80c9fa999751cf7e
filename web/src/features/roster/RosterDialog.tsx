import { signal } from "@preact/signals";
import { Award, FileUp, LibraryBig } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { game as gamePage } from "../../games";
import { ask, liveQuery } from "../../state/commands";
import { isGm, table } from "../../state/view";
import { Dialog, FileButton } from "../../ui/controls";
import { LibraryDialog } from "../library/LibraryDialog";
import { ExperienceDialog } from "./ExperienceDialog";
import { createFrom, importFiles, showsRoster } from "./roster";
import { CharacterRow, FOLDER_LIST } from "./RosterRow";
import "./roster-dialog.css";

const PAGE = 50;
/** A player with no more characters than this needs no search. */
const FEW = 5;
const EVERYONE = { search: "", folder: null as string | null, most: PAGE };
const filter = signal(EVERYONE);

const results = liveQuery(
  () => (showsRoster.value ? filter.value : null),
  (wanted) => ask({ do: "roster", ...wanted }),
);

export function RosterDialog() {
  const { game } = table.value;
  const { files } = gamePage.value;
  const [opened, setOpened] = useState<"library" | "experience" | null>(null);
  const close = () => setOpened(null);
  useEffect(() => () => void (filter.value = EVERYONE), []);
  return (
    <>
      <Dialog title="Characters" class="roster" onClose={() => (showsRoster.value = false)}>
        <div class="chips">
          <FileButton multiple accept={files.accept} onFiles={importFiles}>
            <FileUp /> Import files
          </FileButton>
          {isGm.value && (
            <>
              <button onClick={() => setOpened("library")}>
                <LibraryBig /> Library
              </button>
              <button onClick={() => setOpened("experience")}>
                <Award /> Experience
              </button>
            </>
          )}
        </div>
        <small>Files come from {files.from}. You can also drop them anywhere on the page.</small>
        <div class="chips" role="group" aria-label="Start from">
          <small>Or start from</small>
          {Object.entries({ ...game.archetypes, ...game.stock }).map(([name, token]) => (
            <button key={name} class="chip" onClick={() => void createFrom(name, token)}>
              {name}
            </button>
          ))}
        </div>
        <Results />
        {!isGm.value && <p class="hint">The GM puts your characters on the map.</p>}
      </Dialog>
      {opened === "library" && (
        <LibraryDialog kind="character" onFiles={importFiles} onClose={close} />
      )}
      {opened === "experience" && <ExperienceDialog onClose={close} />}
    </>
  );
}

function Results() {
  const reply = results.value?.answer;
  const { search, folder, most } = filter.value;
  const { rows = [], total = 0, folders = {} } = reply?.ok ? reply.result : {};
  const names = [...new Set([...Object.keys(folders), ...(folder ? [folder] : [])])];
  const narrow = (changes: Partial<typeof EVERYONE>) =>
    (filter.value = { ...filter.value, most: PAGE, ...changes });
  return (
    <>
      {(isGm.value || search || total > FEW) && (
        <div class="row" role="search">
          <input
            type="search"
            class="grow"
            aria-label="Find a character"
            placeholder="Find a character"
            maxLength={100}
            value={search}
            onInput={(event) => narrow({ search: event.currentTarget.value })}
          />
          {(names.length > 0 || folder !== null) && (
            <select
              aria-label="Show folder"
              value={JSON.stringify(folder)}
              onChange={(event) =>
                narrow({ folder: JSON.parse(event.currentTarget.value) as string | null })
              }
            >
              {[null, ...names, ""].map((name) => (
                <option key={name} value={JSON.stringify(name)}>
                  {name === null ? "All folders" : name || "In no folder"}
                </option>
              ))}
            </select>
          )}
        </div>
      )}
      <datalist id={FOLDER_LIST}>
        {names.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <ul>
        {rows.map((row) => (
          <CharacterRow key={row.id} row={row} />
        ))}
      </ul>
      {reply && !reply.ok && <p class="problem">{reply.error}</p>}
      {reply?.ok && !total && (search || folder !== null) && (
        <p class="hint" role="status">
          No character matches.
        </p>
      )}
      {total > rows.length && (
        <button onClick={() => narrow({ most: most + 2 * PAGE })}>
          Show more ({total - rows.length} left)
        </button>
      )}
    </>
  );
}
