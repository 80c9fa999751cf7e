/** Where the pointer is, and what is under it. */
import { computed, signal } from "@preact/signals";
import { lookUp } from "../ui/lookUp";
import { table } from "../state/view";
import { actor, tool } from "../state/focus";
import type { Hex, MapObject, Point, TokenView, Wall } from "../wire";
import { camera } from "./camera";
import { distance, nearestOn } from "./geometry/points";
import { hexesWithin, centre, fromKey, hexAt, keyOf } from "./geometry/hexes";
import { distanceToWall, occupantsOf, wallsNear } from "./geometry/spatialIndex";
import { spanOf, unbrokenFloorsAt } from "./geometry/floorIndex";
import { hasStoreys, isExposed, isOnShownStorey, shownStorey } from "./shownStorey";
import { spotOf, tokenSpots } from "./tokenSpots";

const WALL_PIXELS = 7;
const FINGER_FACTOR = 2;
const TOKEN_PIXELS = 7;
/** How far a token's picture reaches from its middle, for each hex of its size. */
const FACE_RADIUS = 0.42;

export const pointedAt = signal<Point | null>(null);
const pointedKey = computed(() => pointedAt.value && keyOf(hexAt(pointedAt.value)));
export const pointedHex = computed(() => (pointedKey.value ? fromKey(pointedKey.value) : null));
export const isFinger = signal(false);

/** Converts a hit distance from pixels to hexes. A finger gets more tolerance than a mouse. */
export const hitTolerance = (pixels: number) =>
  (pixels * (isFinger.peek() ? FINGER_FACTOR : 1)) / camera.peek().k;

export const placeOf = (id: string) =>
  (lookUp(table.value.tokens, id) ?? lookUp(table.value.objects, id))?.at;

/** Returns the token at a point: the smallest there, and among equals the active character. */
export function tokenAt(point: Point) {
  const aside =
    hasStoreys.value &&
    tokenSpots.value.findLast(
      (spot) => spot.isAside && distance(spot.point, point) < (spot.token.size * spot.scale) / 2,
    );
  if (aside) return lookUp(table.value.tokens, aside.token.id);
  const isInMiddle = ({ id }: TokenView) => !hasStoreys.value || spotOf(id)?.isAside === false;
  // When zoomed out a hex is smaller than a fingertip, so check its neighbours too.
  const gap = (hex: Hex) => distance(centre(hex), point);
  const here = (
    hexesWithin(hexAt(point), 1)
      .sort((a, b) => gap(a) - gap(b))
      .filter((hex, nth) => !nth || gap(hex) < hitTolerance(TOKEN_PIXELS))
      .map((hex) => occupantsOf(table.value.tokens, hex).filter(isInMiddle))
      .find(({ length }) => length) ?? []
  ).toSorted((a, b) => b.size - a.size);
  const least = here.filter(({ size }) => size === here.at(-1)!.size);
  return least.find(({ id }) => id === actor.value?.id) ?? least.at(-1);
}

/** Returns the things on the storey shown, or in a fight, failing those, any in view below it. */
function reachable<T extends Wall | MapObject>(things: T[], point: Point): T[] {
  const here = things.filter(isOnShownStorey);
  if (here.length || !["select", "throw"].includes(tool.value)) return here;
  return things.filter((thing) => isExposed(hexAt(point), spanOf(table.value.map, thing)[0]));
}

export const wallAt = (point: Point, pixels = WALL_PIXELS) =>
  reachable(
    wallsNear(table.value.map.walls, point, Math.max(0.12, hitTolerance(pixels))),
    point,
  )[0];

/** Returns the floor that is shown in a hex, if it is not bare ground. */
export const shownFloorAt = (hex: Hex) =>
  unbrokenFloorsAt(table.value.map, hex).find(
    ({ elevation }) => elevation < shownStorey.value.high,
  );

export function thingAt(point: Point): { target: string; spot?: Point } | null {
  const wall = wallAt(point);
  if (wall) return { target: wall.id, spot: nearestOn(wall.from, wall.to, point) };
  const things = reachable(occupantsOf(table.value.objects, hexAt(point)), point);
  const thing = things.find(({ broken }) => !broken) ?? things[0];
  return thing ? { target: thing.id } : null;
}

export function tokenOrThingAt(point: Point): ReturnType<typeof thingAt> {
  const token = tokenAt(point);
  return token ? { target: token.id } : thingAt(point);
}

/**
 * Returns what a click selects. On imported maps walls cross hexes, so a click also reaches a door
 * beside a token's disc, and any wall under the `attacker`'s token.
 */
export function clickedAt(point: Point, attacker?: string): ReturnType<typeof thingAt> {
  const token = tokenAt(point);
  const wall = wallAt(point);
  if (!token || !wall) return tokenOrThingAt(point);
  const gap = distance(centre(token.at), point);
  const isBare = token.id === attacker || (wall.kind === "door" && gap > token.size * FACE_RADIUS);
  return isBare && distanceToWall(wall, point) < gap ? thingAt(point) : { target: token.id };
}
