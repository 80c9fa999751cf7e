/** Finds the buildings that rise above the storey shown, and those whose roofs are lifted. */
import { computed } from "@preact/signals";
import { floorShapeOf } from "../../map/art/floorShapes";
import { trace } from "../../map/art/canvas";
import { floorsByHex } from "../../map/geometry/floorIndex";
import { hexAt, hexesWithin, keyOf } from "../../map/geometry/hexes";
import { placeOf, pointedHex } from "../../map/hitTest";
import { inMotion, shownBoard, shownTable } from "../../map/playback";
import { inHandId, isOnShownStorey, shownStorey } from "../../map/shownStorey";
import { involvedIds } from "../../map/tokenSpots";
import { inspected, tool } from "../../state/focus";
import { lookUp } from "../../ui/lookUp";
import type { Board, Floor, Hex } from "../../wire";
import { attackPreview } from "../combat/aiming";
import { trajectory } from "../combat/knockback";
import { drag } from "../combat/movement";

/** Floors overhead that overlap or touch, and so lift together. */
export interface Roof {
  id: string;
  hexes: Set<string>;
  outline: Path2D;
}

function roofOver(board: Board, start: Hex, floorsOver: (key: string) => Floor[]): Roof {
  const hexes = new Set([keyOf(start)]);
  const queue = [start];
  for (const hex of queue)
    for (const next of hexesWithin(hex, 1))
      if (!hexes.has(keyOf(next)) && floorsOver(keyOf(next)).length) {
        hexes.add(keyOf(next));
        queue.push(next);
      }
  const outline = new Path2D();
  for (const floor of new Set([...hexes].flatMap(floorsOver)))
    for (const { hex, points } of floorShapeOf(board, floor).loops)
      if (hexes.has(keyOf(hex))) trace(outline, points);
  return { id: keyOf(start), hexes, outline };
}

/** Whether roofs are drawn. Under line-of-sight fog a player has not seen them from above. */
const hasRoofs = computed(() => {
  const { seat, map } = shownTable.value;
  return shownStorey.value.elevation >= 0 && (seat === null || map.fog !== "sight");
});

export const roofs = computed(() => {
  const found: Roof[] = [];
  if (!hasRoofs.value) return found;
  const board = shownBoard.value;
  const isAbove = ({ elevation }: Floor) => elevation >= shownStorey.value.high;
  const floorsOver = (key: string) => floorsByHex(board).get(key)?.filter(isAbove) ?? [];
  const covered = new Set<string>();
  for (const hex of Object.values(board.floors).flatMap((floor) =>
    isAbove(floor) ? floor.hexes : [],
  )) {
    if (covered.has(keyOf(hex)) || !floorsOver(keyOf(hex)).length) continue;
    found.push(roofOver(board, hex, floorsOver));
    for (const key of found.at(-1)!.hexes) covered.add(key);
  }
  return found;
});

/** Returns the hexes that must not be under a roof, or null if no roof may be drawn. */
function hexesInUse(): Hex[] | null {
  const { tokens } = shownTable.value;
  const inHand = lookUp(tokens, inHandId.value);
  // Somebody who builds, or who picks another storey than their character's, wants to see inside.
  if (tool.value !== "select" || (inHand && !isOnShownStorey(inHand))) return null;
  const watched = inHand ? [inHand] : Object.values(tokens).filter(isOnShownStorey);
  const involved = [...involvedIds.value, inspected.value].filter((id) => {
    const token = lookUp(tokens, id);
    return id && (!token || isOnShownStorey(token));
  });
  return [
    ...watched.map(({ at }) => at),
    ...involved.map((id) => placeOf(String(id))),
    ...(attackPreview.value?.aim.fan?.landings.map(({ at }) => at) ?? []),
    ...(trajectory.value?.ok ? trajectory.value.result.path : []),
    pointedHex.value,
    drag.value?.to,
    inMotion.value && hexAt(inMotion.value.at),
  ].filter((hex) => !!hex);
}

const closedJson = computed(() => {
  const inUse = roofs.value.length ? hexesInUse()?.map(keyOf) : undefined;
  const closed = roofs.value.filter(({ hexes }) => inUse && !inUse.some((key) => hexes.has(key)));
  return JSON.stringify(closed.map(({ id }) => id));
});

/** The ids of the roofs that are in place. */
export const closedRoofIds = computed(() => JSON.parse(closedJson.value) as string[]);
