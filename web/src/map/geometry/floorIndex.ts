/** Finds the floors in a hex, and the heights of the things on a map. */
import type { Floor, Hex, MapObject, MapView, Point, TokenView, Wall } from "../../wire";
import { hexAt, keyOf } from "./hexes";
import { between } from "./points";

export type Land = Pick<MapView, "floors" | "ground">;
/** The heights of a thing's foot and top. */
export type Span = [foot: number, top: number];

/** Heights that differ by less than this are equal. */
export const HEIGHT_TOLERANCE = 1e-6;

export const groundAt = ({ ground }: Land, hex: Hex) => ground[keyOf(hex)]?.elevation ?? 0;

export const heightOf = (land: Land, { at, altitude }: Pick<TokenView, "at" | "altitude">) =>
  groundAt(land, at) + altitude;

export function spanOf(land: Land, thing: Wall | MapObject): Span {
  const middle = (from: Point, to: Point) => hexAt(between(from, to, 0.5));
  const foot =
    thing.base ?? groundAt(land, "at" in thing ? thing.at : middle(thing.from, thing.to));
  return [foot, foot + thing.height];
}

export const isHole = ({ worn }: Floor, hex: Hex) => worn[keyOf(hex)] === 0;

export const isGlass = ({ material }: Floor) => material === "glass";

/** Returns a function that remembers its result for as long as the floors and ground are kept. */
export function cachedByLand<T>(compute: (land: Land) => T): (land: Land) => T {
  const cache = new WeakMap<Land["floors"], { ground: Land["ground"]; value: T }>();
  return (land) => {
    if (cache.get(land.floors)?.ground !== land.ground)
      cache.set(land.floors, { ground: land.ground, value: compute(land) });
    return cache.get(land.floors)!.value;
  };
}

/** Returns the floors that count in each hex, highest first, by the hex's key. */
export const floorsByHex = cachedByLand((land) => {
  const index = new Map<string, Floor[]>();
  const all = Object.values(land.floors).reverse();
  for (const floor of all.sort((a, b) => b.elevation - a.elevation))
    for (const hex of floor.hexes) {
      if (floor.elevation <= groundAt(land, hex)) continue;
      const stack = index.get(keyOf(hex));
      if (!stack) index.set(keyOf(hex), [floor]);
      else if (stack.at(-1)!.elevation !== floor.elevation) stack.push(floor);
    }
  return index;
});

/** Returns the floors in a hex, highest first, including those with a hole there. */
export const floorsAt = (land: Land, hex: Hex) => floorsByHex(land).get(keyOf(hex)) ?? [];

export const unbrokenFloorsAt = (land: Land, hex: Hex) =>
  floorsAt(land, hex).filter((floor) => !isHole(floor, hex));

/** Returns how far a token's feet are above the floor or the ground under them. */
export function clearanceOf(land: Land, token: TokenView): number {
  if (token.on_floor) return 0;
  const feet = heightOf(land, token);
  const under = unbrokenFloorsAt(land, token.at).find(
    ({ elevation }) => elevation <= feet + HEIGHT_TOLERANCE,
  );
  const clearance = under ? feet - under.elevation : token.altitude;
  return clearance > HEIGHT_TOLERANCE ? clearance : 0;
}

/** Returns the heights at which one can stand in a hex, highest first. The last is the ground. */
export const surfacesAt = (land: Land, hex: Hex) => [
  ...unbrokenFloorsAt(land, hex).map(({ elevation }) => elevation),
  groundAt(land, hex),
];
