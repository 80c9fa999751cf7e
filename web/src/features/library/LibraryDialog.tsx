import { Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { callApi, fetchBlob } from "../../state/api";
import { seatKey } from "../../state/connection";
import { table } from "../../state/view";
import { Dialog } from "../../ui/controls";
import { showError } from "../../ui/toasts";
import type { LibraryItem, MapReport } from "../../wire";
import { LibraryList, useLibrary } from "./LibraryList";

interface Props {
  kind: LibraryItem["kind"];
  /** Imports a character's file. */
  onFiles?: (files: File[]) => Promise<void>;
  onClose: () => void;
}

/** Copies an item to this table, and returns what to say of it. */
async function take({ id, kind, name }: LibraryItem, { onFiles }: Props): Promise<string> {
  if (kind === "map") {
    const { notes } = await callApi<MapReport>(seatKey.value, "library/take-map", { id });
    return [`“${name}” is among this table's maps.`, ...notes].join(" ");
  }
  // As a file, it gets the same questions about its edition and about a namesake.
  const file = await fetchBlob(seatKey.value, `library/character?id=${id}`);
  await onFiles?.([new File([file], "From the library")]);
  return "";
}

/** Lets a GM copy the library's characters, or its maps, to this table. */
export function LibraryDialog(props: Props) {
  const { contents } = useLibrary(seatKey.value);
  const [news, setNews] = useState("");
  const [isTaking, setTaking] = useState(false);
  const { system } = table.value.game;
  const items =
    contents?.items.filter(
      ({ kind, ruleset }) => kind === props.kind && contents.systems[ruleset] === system,
    ) ?? [];
  async function add(item: LibraryItem) {
    if (isTaking) return;
    setTaking(true);
    await take(item, props).then(setNews, showError);
    setTaking(false);
  }
  return (
    <Dialog title="Library" class="library" onClose={props.onClose}>
      <p class="hint" role="status">
        {news ||
          (contents && !items.length
            ? `The library has no ${props.kind}s for ${system} yet. The host puts them there, for every table.`
            : "What the host shares with every table. This table gets a copy of its own.")}
      </p>
      {contents && (
        <LibraryList
          {...{ ...contents, items }}
          action={(item) => (
            <button aria-disabled={isTaking} onClick={() => void add(item)}>
              <Plus /> Add
            </button>
          )}
        />
      )}
    </Dialog>
  );
}
