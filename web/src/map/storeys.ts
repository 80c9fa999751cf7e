/** Divides a map into storeys. They are only a way to show it: the rules know only heights. */
import type { Floor, Hex } from "../wire";
import {
  cachedByLand,
  floorsAt,
  groundAt,
  HEIGHT_TOLERANCE,
  type Land,
  type Span,
  surfacesAt,
} from "./geometry/floorIndex";
import { hexesWithin } from "./geometry/hexes";

export interface Storey {
  name: string;
  /** The height of its main floor, or of the ground. */
  elevation: number;
  /** It holds the heights from `low` up to, but not including, `high`. Either may be infinite. */
  low: number;
  high: number;
}

/** The least distance between storeys: the room that a character needs. */
const HEADROOM = 1;
const MAX_TREAD_HEXES = 4;

/** Returns whether a floor is a stair tread: a small one, a step above a surface beside it. */
export function isTread(land: Land, { hexes, elevation, look }: Floor): boolean {
  if (look === "stairs") return true;
  if (hexes.length > MAX_TREAD_HEXES) return false;
  const beside = hexes.flatMap((hex) => hexesWithin(hex, 1));
  return beside
    .flatMap((hex) => [groundAt(land, hex), ...floorsAt(land, hex).map((each) => each.elevation)])
    .some((height) => height < elevation && height > elevation - 1);
}

/** Returns the heights that could be storeys, those with the most hexes first. */
function levelsOf(land: Land): number[] {
  const areas = new Map<number, number>();
  const count = (height: number) => areas.set(height, (areas.get(height) ?? 0) + 1);
  for (const floor of Object.values(land.floors).filter((each) => !isTread(land, each)))
    for (const hex of floor.hexes) {
      const stack = floorsAt(land, hex);
      if (stack.includes(floor)) count(floor.elevation);
      // Lowered ground with a floor over it is a cellar.
      if (stack.at(-1) === floor && groundAt(land, hex) < 0) count(groundAt(land, hex));
    }
  return [...areas].sort((a, b) => b[1] - a[1]).map(([height]) => height);
}

const isRoof = ({ name, look }: Floor) => /roof|shingles/i.test(`${name} ${look}`);

/** Names the storey that is `number` above the ground's. */
function nameOf(number: number, isRoofTop: boolean): string {
  if (number < 0) return number === -1 ? "Cellar" : `Cellar ${-number}`;
  if (number === 0) return "Ground";
  return isRoofTop ? "Roof" : `Storey ${number + 1}`;
}

/** Returns a map's storeys, lowest first. A map with no floors has one, which holds every height. */
export const storeysOf = cachedByLand((land): Storey[] => {
  const heights = [0];
  for (const level of levelsOf(land))
    if (heights.every((height) => Math.abs(height - level) >= HEADROOM)) heights.push(level);
  heights.sort((a, b) => a - b);
  const top = heights.at(-1);
  const hasRoof = Object.values(land.floors).some((each) => each.elevation === top && isRoof(each));
  return heights.map((elevation, nth) => ({
    name: nameOf(nth - heights.indexOf(0), hasRoof && elevation === top),
    elevation,
    low: nth ? elevation - HEIGHT_TOLERANCE : -Infinity,
    high: (heights[nth + 1] ?? Infinity) - HEIGHT_TOLERANCE,
  }));
});

export const holds = ({ low, high }: Storey, height: number) => low <= height && height < high;

/** Returns whether a wall or an object stands on a storey, or rises into it from below. */
export const reaches = (storey: Storey, [foot, top]: Span) =>
  holds(storey, foot) || (foot < storey.low && top > storey.elevation + HEIGHT_TOLERANCE);

export const storeyAt = (storeys: Storey[], height: number) =>
  storeys.find((storey) => holds(storey, height))!;

/** Returns the height of the surface that a storey shows in a hex: its own, or the first below. */
export const surfaceOn = (land: Land, { high }: Storey, hex: Hex) =>
  surfacesAt(land, hex).find((height) => height < high) ?? groundAt(land, hex);
