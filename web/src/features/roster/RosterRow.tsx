import { Folder, MapPin, Pencil, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { game } from "../../games";
import { send } from "../../state/commands";
import { isGm, table } from "../../state/view";
import { IconButton } from "../../ui/controls";
import { Emblem } from "../../ui/Emblem";
import { lookUp } from "../../ui/lookUp";
import type { RosterRow } from "../../wire";
import { ShareButton } from "../library/ShareButton";
import { hasUnsavedEdits } from "./drafts";
import { forgetCharacter, withCharacter } from "../../state/knownRoster";
import { PlayerSelect } from "./PlayerSelect";
import { startPlacing } from "./placing";
import { openCharacter, openSheet } from "./roster";

export const FOLDER_LIST = "roster-folders";
/** It stands for the seat that the server will make. */
const NEW_FREE_SEAT = "a new free seat";

/** Says where a character's tokens are, and who holds each one that its own player does not. */
function whereabouts({ listing, copies }: RosterRow): string {
  const holder = (owner: string | null) =>
    owner === null ? "the GM" : (lookUp(table.value.seats, owner)?.name ?? "free to take");
  return [...new Set(copies.map(({ map }) => map))]
    .map((map) => {
      const here = copies.filter((copy) => copy.map === map);
      const held = here
        .filter(({ owner }) => owner !== listing.owner)
        .map(({ name, owner }) => `${name}: ${holder(owner)}`);
      const count = here.length > 1 ? `${here.length} ` : "";
      return `${count}on ${map ?? "the map"}${held.length ? ` (${held.join(", ")})` : ""}`;
    })
    .join(" · ");
}

export function CharacterRow({ row }: { row: RosterRow }) {
  const { id, listing, folder } = row;
  const [isFiling, setFiling] = useState(false);
  const isSeated = (seat: string | null) => !!lookUp(table.value.seats, seat);
  const hasOwner = row.is_free || isSeated(listing.owner) || listing.tokens.length > 0;
  const isEdited = openSheet.value !== id && hasUnsavedEdits(id);
  const details = [folder, whereabouts(row), isEdited && "unsaved edits"].filter(Boolean);

  function handOver(seat: string | null) {
    const free = seat !== null && !isSeated(seat);
    return send({ do: "hand_over", target: id, seat: free ? null : seat, free });
  }
  async function discard() {
    if (await send({ do: "discard_character", target: id })) forgetCharacter(id);
  }
  return (
    <li class="row" aria-label={listing.name}>
      <button class="who grow" onClick={() => openCharacter(id)}>
        <Emblem of={listing} />
        <span>
          <strong>{listing.name}</strong> <small>{details.join(" · ")}</small>
        </span>
      </button>
      {isGm.value && (
        <>
          <PlayerSelect
            owner={hasOwner ? listing.owner : null}
            freeSeat={NEW_FREE_SEAT}
            onChange={handOver}
          />
          <button onClick={() => startPlacing(id)}>
            <MapPin /> Place
          </button>
          <IconButton
            icon={Folder}
            label="Move to a folder"
            pressed={isFiling}
            onClick={() => setFiling(!isFiling)}
          />
          <ShareButton key={listing.revision} thing={{ character: id }} />
        </>
      )}
      {game.value.hasPlaySheet && (
        <IconButton
          icon={Pencil}
          label="Edit"
          onClick={() => withCharacter(id, () => (openSheet.value = id))}
        />
      )}
      <IconButton icon={Trash2} label="Discard" onClick={discard} />
      {isFiling && <FolderForm row={row} onDone={() => setFiling(false)} />}
    </li>
  );
}

function FolderForm({ row, onDone }: { row: RosterRow; onDone: () => void }) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    field.current?.select();
    return () => opener?.focus();
  }, []);
  async function move(event: Event) {
    event.preventDefault();
    const folder = field.current!.value;
    if (await send({ do: "file_character", target: row.id, folder })) onDone();
  }
  return (
    <form class="row filing" onSubmit={(event) => void move(event)}>
      <input
        ref={field}
        class="grow"
        aria-label="Folder's name"
        placeholder="A folder, new or old. Empty for none"
        list={FOLDER_LIST}
        maxLength={100}
        defaultValue={row.folder}
      />
      <button class="primary">Move</button>
    </form>
  );
}
