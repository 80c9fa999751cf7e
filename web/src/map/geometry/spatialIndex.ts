/** Finds the walls near a point, and the tokens or objects in a hex. */
import Flatbush from "flatbush";
import type { Hex, MapObject, Point, TokenView, Wall } from "../../wire";
import { hexesWithin, sameHex } from "./hexes";
import { type Box, boxOf, distance, nearestOn } from "./points";

/**
 * Returns a function that lists the items of a record whose boxes overlap an area, in the record's
 * order. A patch replaces any record that it changes, so each record is indexed only once.
 */
function searchByBox<T>(boxOfItem: (item: T) => Box) {
  const cache = new WeakMap<Record<string, T>, { items: T[]; index: Flatbush }>();
  return (record: Record<string, T>, [min, max]: Box): T[] => {
    if (!cache.has(record)) {
      const items = Object.values(record);
      // Flatbush refuses to be empty.
      if (!items.length) return [];
      const index = new Flatbush(items.length);
      for (const [low, high] of items.map(boxOfItem)) index.add(...low, ...high);
      index.finish();
      cache.set(record, { items, index });
    }
    const { items, index } = cache.get(record)!;
    return index
      .search(...min, ...max)
      .sort((a, b) => a - b)
      .map((position) => items[position]!);
  };
}

const searchWalls = searchByBox<Wall>(({ from, to }) => boxOf([from, to]));

export const distanceToWall = ({ from, to }: Wall, point: Point) =>
  distance(nearestOn(from, to, point), point);

/** Returns the walls within `reach` hexes of a point, nearest first. */
export function wallsNear(walls: Record<string, Wall>, point: Point, reach: number): Wall[] {
  // The margin keeps a wall at exactly `reach` from being lost to rounding.
  return searchWalls(walls, boxOf([point], reach + 1e-6))
    .filter((wall) => distanceToWall(wall, point) <= reach)
    .sort((a, b) => distanceToWall(a, point) - distanceToWall(b, point));
}

/** Returns how many hexes a token extends beyond its centre hex. */
export const extraRadiusOf = ({ size }: TokenView) => (size - 1) / 2;

export const hexesOf = (thing: TokenView | MapObject): Hex[] =>
  "also" in thing ? [thing.at, ...thing.also] : hexesWithin(thing.at, extraRadiusOf(thing));

// These boxes are in axial coordinates.
const searchOccupants = searchByBox<TokenView | MapObject>((thing) => boxOf(hexesOf(thing)));

/** Returns the tokens or objects that cover a hex. */
export const occupantsOf = <T extends TokenView | MapObject>(all: Record<string, T>, hex: Hex) =>
  searchOccupants(all, [hex, hex]).filter((thing) =>
    hexesOf(thing).some((each) => sameHex(each, hex)),
  ) as T[];
