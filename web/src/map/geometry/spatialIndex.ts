/** Finds what is at a place without looking at everything. Each index lasts until its part changes. */
import type { Hex, MapObject, Point, TokenView, Wall } from "../../wire";
import { between, distance, nearestOn } from "./points";
import { hexesWithin, keyOf } from "./hexes";

const BUCKET = 4;

function indexed<T>(keysOf: (item: T) => Iterable<string>) {
  const made = new WeakMap<Record<string, T>, Map<string, T[]>>();
  return (all: Record<string, T>, key: string): T[] => {
    let index = made.get(all);
    if (!index) {
      made.set(all, (index = new Map<string, T[]>()));
      for (const item of Object.values(all))
        for (const each of keysOf(item)) if (!index.get(each)?.push(item)) index.set(each, [item]);
    }
    return index.get(key) ?? [];
  };
}

const bucketOf = (value: number) => Math.floor(value / BUCKET);

/** A wall is listed wherever it passes, to within half a hex. */
const wallsIn = indexed<Wall>(({ from, to }) => {
  const steps = Math.ceil(distance(from, to));
  const points = Array.from({ length: steps + 1 }, (_, n) => between(from, to, n / steps));
  return new Set(points.map((point) => point.map(bucketOf).join()));
});

export const distanceToWall = ({ from, to }: Wall, point: Point) =>
  distance(nearestOn(from, to, point), point);

/** Nearest first. */
export function wallsNear(walls: Record<string, Wall>, point: Point, reach: number): Wall[] {
  const found = new Set<Wall>();
  const [[x, y], span] = [point, reach + 0.5];
  for (let column = bucketOf(x - span); column <= bucketOf(x + span); column++)
    for (let row = bucketOf(y - span); row <= bucketOf(y + span); row++)
      for (const wall of wallsIn(walls, `${column},${row}`))
        if (distanceToWall(wall, point) <= reach) found.add(wall);
  return [...found].sort((a, b) => distanceToWall(a, point) - distanceToWall(b, point));
}

/** How many hexes a token reaches beyond its own. */
export const extraRadiusOf = ({ size }: TokenView) => (size - 1) / 2;

export const hexesOf = (thing: TokenView | MapObject): Hex[] =>
  "also" in thing ? [thing.at, ...thing.also] : hexesWithin(thing.at, extraRadiusOf(thing));

const standingIn = indexed<TokenView | MapObject>((thing) => hexesOf(thing).map(keyOf));

export const occupantsOf = <T extends TokenView | MapObject>(all: Record<string, T>, hex: Hex) =>
  standingIn(all, keyOf(hex)) as T[];
