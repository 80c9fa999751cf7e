import { Eye, UserPlus } from "lucide-preact";
import { game } from "../../games";
import { withSpaces } from "../../ui/text";
import { Emblem } from "../../ui/Emblem";
import { lookUp } from "../../ui/lookUp";
import { openSheetOf, showsRoster } from "../roster/roster";
import type { TokenView } from "../../wire";
import { isGm, table } from "../../state/view";
import { actor } from "../../state/focus";
import { scene } from "../../state/scene";
import { ActionButtons } from "./ActionButtons";
import { MovementControls } from "./MovementControls";

/** A name with more characters than this is set smaller, so that it fits. */
const SHORT_NAME = 12;

/** Shows the active character's vitals, movement and actions. */
export function Dock() {
  const token = actor.value;
  if (!token) return <EmptyDock />;
  return (
    <footer class="dock" aria-label={`${token.name}'s actions`}>
      <CharacterStats token={token} />
      <MovementControls token={token} />
      <ActionButtons />
    </footer>
  );
}

function CharacterStats({ token }: { token: TokenView }) {
  return (
    <>
      <div class="character">
        <button class="who" title="Show the sheet" onClick={() => openSheetOf(token.id)}>
          <Emblem of={token} />
          <strong class={token.name.length > SHORT_NAME ? "long" : undefined}>{token.name}</strong>
        </button>
        <small role="group" tabIndex={0}>
          {game.value.combatValues(token)}
        </small>
        <small class="states">{token.conditions.map(withSpaces).join(", ")}</small>
      </div>
      <div class="vitals" role="group" tabIndex={0}>
        {game.value.vitals(token).map(({ key, label, value, max }) => (
          <label key={key}>
            {label}
            <progress value={Math.max(0, value)} max={max} />
            <span>
              {value}
              <small>/{max}</small>
            </span>
          </label>
        ))}
      </div>
    </>
  );
}

function EmptyDock() {
  const { seats, seat, tokens, roster } = table.value;
  if (lookUp(seats, seat)?.watches)
    return (
      <footer class="dock empty">
        <Eye /> You are watching. Click or tap a token to see how they are doing.
      </footer>
    );
  if (isGm.value && Object.keys(tokens).length)
    return (
      <footer class="dock empty">
        {scene.value
          ? "Click a name above to act for that character."
          : "Click a token to act for it or change it. Drag one to move it."}
      </footer>
    );
  const own = isGm.value ? undefined : Object.values(roster).at(-1);
  return (
    <footer class="dock empty">
      {isGm.value
        ? "Nobody is on this map yet. Use the Add a token tool, or bring in your own."
        : own
          ? `Waiting for the GM to put ${own.name} on the map.`
          : "You have nobody on the map. Ask the GM for a hero, or bring your own."}
      <button onClick={() => (showsRoster.value = true)}>
        <UserPlus /> {own ? "Your characters" : "Make or import a character"}
      </button>
    </footer>
  );
}
