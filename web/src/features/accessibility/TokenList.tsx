import { DoorClosed } from "lucide-preact";
import { clickAt } from "../input/gestures";
import { centre, hexAt, stepsBetween } from "../../map/geometry/hexes";
import { withSpaces } from "../../ui/text";
import { Emblem } from "../../ui/Emblem";
import { isTarget, clearAim, pinTarget } from "../combat/aiming";
import { table } from "../../state/view";
import { actor, selectOne } from "../../state/focus";
import { keepInView } from "../../map/panTo";
import { nextPick } from "../combat/pendingAction";
import { panel } from "../../state/panels";
import type { Hex, TokenView, Wall } from "../../wire";
import { describeDirection } from "./Narrator";
import { heightOf } from "../../map/geometry/floorIndex";
import { hasStoreys, isOnShownStorey, showStoreyOf, storeys } from "../../map/shownStorey";
import { storeyAt } from "../../map/storeys";
import { spotOf } from "../../map/tokenSpots";

const DOORS_WITHIN = 3;

const middleHexOf = ({ from, to }: Wall): Hex =>
  hexAt([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);

function activateToken(token: TokenView): void {
  const { id, at } = token;
  keepInView(at);
  if (nextPick.value) {
    showStoreyOf(token);
    clickAt(spotOf(id)?.point ?? centre(at));
  } else if (isTarget(id)) pinTarget({ target: id });
  else {
    showStoreyOf(token);
    return inspect(id);
  }
  panel.value = null;
  // The list has closed, so give the keyboard focus back to the map.
  document.querySelector<HTMLElement>(".board")?.focus();
}

function inspect(id: string): void {
  clearAim();
  selectOne(id);
  panel.value = "log";
  requestAnimationFrame(() =>
    document
      .querySelector<HTMLElement>(
        ".inspector .chips button, .inspector:not(:has(.chips button)) button",
      )
      ?.focus(),
  );
}

/**
 * Lists every token, nearest first, and the nearby doors. Clicking a row is like clicking its
 * token.
 */
export function TokenList() {
  const { tokens, map, clock } = table.value;
  const by = actor.value;
  const away = (hex: Hex) => (by ? stepsBetween(by.at, hex) : 0);
  const listed = Object.values(tokens).sort((a, b) => away(a.at) - away(b.at));
  const doors = Object.values(map.walls).filter(
    (wall) =>
      by &&
      wall.kind === "door" &&
      isOnShownStorey(wall) &&
      away(middleHexOf(wall)) <= DOORS_WITHIN,
  );
  return (
    <ul class="token-list" aria-label="Tokens">
      {!listed.length && <li class="hint">Nobody is on the map yet.</li>}
      {listed.map((token) => (
        <li key={token.id}>
          <button onClick={() => activateToken(token)}>
            <Emblem of={token} />
            <strong>{token.name}</strong>{" "}
            <small class="grow">
              {[
                token.id === clock?.acting && "acting",
                token.side ? by && token.side !== by.side && "foe" : "bystander",
                token.hidden && "hidden",
                hasStoreys.value && storeyAt(storeys.value, heightOf(map, token)).name,
                token.health,
                ...token.conditions.map(withSpaces),
              ]
                .filter(Boolean)
                .join(", ")}
            </small>{" "}
            {by && token !== by && <small>{describeDirection(by.at, token.at)}</small>}
          </button>
        </li>
      ))}
      {doors.map((door) => (
        <li key={door.id}>
          <button onClick={() => inspect(door.id)}>
            <DoorClosed />
            <strong>{door.name || "door"}</strong> <small class="grow">{door.state}</small>{" "}
            <small>{describeDirection(by!.at, middleHexOf(door))}</small>
          </button>
        </li>
      ))}
    </ul>
  );
}
