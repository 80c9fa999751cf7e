import { game } from "../games";
import { spoken } from "../map/layers/TokenLayer";
import { Emblem } from "../parts/Emblem";
import { openSheetOf } from "../roster/roster";
import { isGm } from "./connection";
import { actor } from "./focus";
import { Offers } from "./Offers";
import { Travel } from "./Travel";

/** The character in hand, and everything that they can do. */
export function Dock() {
  const token = actor.value;
  if (!token) {
    const hint = isGm.value
      ? "Click a token to act for it or change it. Drag one to move it."
      : "You have nobody on the map. Make or import a hero under Characters, or ask the GM for one.";
    return <footer class="dock empty">{hint}</footer>;
  }
  return (
    <footer class="dock" aria-label={`${token.name}'s actions`}>
      <button class="who" title="Show the sheet" onClick={() => openSheetOf(token.id)}>
        <Emblem of={token} />
        <span>
          <strong>{token.name}</strong>
          <small>{game.value.figures(token)}</small>
          <small class="states">{token.conditions.map(spoken).join(", ")}</small>
        </span>
      </button>
      <div class="vitals">
        {game.value.vitals(token).map(({ key, label, value, most }) => (
          <label key={key}>
            {label}
            <progress value={Math.max(0, value)} max={most} />
            <span>
              {value}
              <small>/{most}</small>
            </span>
          </label>
        ))}
      </div>
      <Travel token={token} />
      <Offers />
    </footer>
  );
}
