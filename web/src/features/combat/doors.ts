/** Finds the doors that this seat can open or shut with one click. The server still checks. */
import { computed } from "@preact/signals";
import { isSmashed } from "../../map/art/doors";
import { between, distance } from "../../map/geometry/points";
import { centre } from "../../map/geometry/hexes";
import { extraRadiusOf, wallsNear } from "../../map/geometry/spatialIndex";
import { lookUp } from "../../ui/lookUp";
import { chosenAttack } from "./aiming";
import { send } from "../../state/commands";
import { isGm, table } from "../../state/view";
import { actor, mayMove, blockedReason, tool } from "../../state/focus";
import { drag } from "./movement";
import { pendingAction } from "./pendingAction";
import type { Point, TokenView, Wall } from "../../wire";
import { heightOf, spanOf } from "../../map/geometry/floorIndex";
import { hasStoreys, isOnShownStorey } from "../../map/shownStorey";

const REACH_HEXES = 1;

function isBeside(token: TokenView, door: Wall): boolean {
  const { map } = table.value;
  const [foot, top] = spanOf(map, door);
  const feet = heightOf(map, token);
  if (!hasStoreys.value) return token.altitude < door.height;
  return isOnShownStorey(door) && feet < top && feet + token.size > foot;
}

export const doorsInReach = computed((): { door: Wall; at: Point }[] => {
  if (
    tool.value !== "select" ||
    chosenAttack.value ||
    pendingAction.value ||
    drag.value ||
    blockedReason.value
  )
    return [];
  const { map, tokens } = table.value;
  const all = Object.values(tokens);
  const openers = (isGm.value ? all.filter(({ id }) => id === actor.value?.id) : all).filter(
    (token) => mayMove(token) && token.health !== "down",
  );
  const doors = openers.flatMap((token) =>
    wallsNear(map.walls, centre(token.at), REACH_HEXES + extraRadiusOf(token)).filter(
      (wall) => wall.kind === "door" && isBeside(token, wall) && !isSmashed(wall),
    ),
  );
  const room = (at: Point) => Math.min(0.5, ...all.map((token) => distance(centre(token.at), at)));
  return [...new Set(doors)]
    .filter(({ secret, state }) => state !== "locked" && (!secret || state === "open"))
    .map((door) => {
      // Put the button as far as possible from any token in the doorway.
      const spots = [0.5, 0.2, 0.8].map((share) => between(door.from, door.to, share));
      return { door, at: spots.reduce((best, at) => (room(at) > room(best) + 0.01 ? at : best)) };
    });
});

export function toggleDoor(id: string): void {
  const state = lookUp(table.value.map.walls, id)?.state === "open" ? "closed" : "open";
  void send({ do: "door", target: id, state });
}
