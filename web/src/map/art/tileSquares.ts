/** The squares into which a picture's tile is divided, so that only some need be fetched. */
import type { Point } from "../../wire";
import type { Box } from "../geometry/points";

export const TILE = 512;
export const SQUARE = 8;
const ACROSS = TILE / SQUARE;
const MAX_RUN = 255;

/** Squares are numbered by rows. */
export type Squares = Set<number>;

/** Returns a square's top left pixel. */
export const cornerOf = (square: number): Point => [
  (square % ACROSS) * SQUARE,
  Math.floor(square / ACROSS) * SQUARE,
];

/** Yields the squares that a box of pixels touches, in a tile of this size. */
export function* squaresIn(box: Box, [width, height]: Point): Generator<number> {
  const [[left, top], [right, bottom]] = box;
  const first = (pixel: number) => Math.max(0, Math.floor(pixel / SQUARE));
  for (let row = first(top); row * SQUARE < Math.min(bottom, height); row++)
    for (let column = first(left); column * SQUARE < Math.min(right, width); column++)
      yield row * ACROSS + column;
}

/** Returns how many squares to skip and to take in turn, a byte each, in base 64. */
export function runsOf(ascending: number[]): string {
  const runs = [0, 0];
  let next = 0;
  for (const square of ascending) {
    let skipped = square - next;
    for (; skipped > MAX_RUN; skipped -= MAX_RUN) runs.push(MAX_RUN, 0);
    if (skipped || runs.at(-1) === MAX_RUN) runs.push(skipped, 1);
    else runs[runs.length - 1]!++;
    next = square + 1;
  }
  return btoa(String.fromCharCode(...runs));
}
