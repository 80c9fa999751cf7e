import { FileUp, MapPin, Pencil, Trash2 } from "lucide-preact";
import { game as gamePage } from "../../games";
import { Dialog, FileButton, IconButton } from "../../ui/controls";
import { Emblem } from "../../ui/Emblem";
import { newTokenSettings } from "../editor/addTokenTool";
import { send } from "../../state/commands";
import { isGm, table } from "../../state/view";
import { tool } from "../../state/focus";
import { PlayerSelect } from "./PlayerSelect";
import type { RosterListing } from "../../wire";
import { hasUnsavedEdits } from "./drafts";
import { createFrom, importFiles, openCharacter, openSheet, showsRoster } from "./roster";

export function RosterDialog() {
  const { roster, game } = table.value;
  const { files } = gamePage.value;
  const listed = Object.entries(roster).sort(
    ([, a], [, b]) =>
      Number(!a.owner) - Number(!b.owner) ||
      Number(!a.tokens.length) - Number(!b.tokens.length) ||
      a.name.localeCompare(b.name),
  );
  return (
    <Dialog title="Characters" class="roster" onClose={() => (showsRoster.value = false)}>
      <div class="row">
        <FileButton multiple accept={files.accept} onFiles={importFiles}>
          <FileUp /> Import files
        </FileButton>
        <small>From {files.from}. You can also drop them anywhere on the page.</small>
      </div>
      <div class="chips" role="group" aria-label="Start from">
        <small>Or start from</small>
        {Object.entries({ ...game.archetypes, ...game.stock }).map(([name, token]) => (
          <button key={name} class="chip" onClick={() => void createFrom(name, token)}>
            {name}
          </button>
        ))}
      </div>
      <ul>
        {listed.map(([id, listing]) => (
          <Row key={id} id={id} listing={listing} />
        ))}
      </ul>
      {!isGm.value && <p class="hint">The GM puts your characters on the map.</p>}
    </Dialog>
  );
}

function Row({ id, listing }: { id: string; listing: RosterListing }) {
  const { name, owner, tokens } = listing;
  function place() {
    newTokenSettings.value = { who: id, count: 1, side: "", hidden: false };
    tool.value = "add";
    showsRoster.value = false;
  }
  return (
    <li class="row" aria-label={name}>
      <button class="who grow" onClick={() => openCharacter(id)}>
        <Emblem of={listing} />
        <strong>{name}</strong>
        <small>
          {tokens.length > 1 ? `${tokens.length} on the map` : tokens.length ? "on the map" : ""}
        </small>
        {openSheet.value !== id && hasUnsavedEdits(id) && <small>unsaved edits</small>}
      </button>
      {isGm.value && (
        <>
          <PlayerSelect
            owner={owner}
            onChange={(seat) => send({ do: "hand_over", target: id, seat })}
          />
          <button onClick={place}>
            <MapPin /> Place
          </button>
        </>
      )}
      {gamePage.value.hasPlaySheet && (
        <IconButton icon={Pencil} label="Edit" onClick={() => (openSheet.value = id)} />
      )}
      <IconButton
        icon={Trash2}
        label="Discard"
        onClick={() => send({ do: "discard_character", target: id })}
      />
    </li>
  );
}
