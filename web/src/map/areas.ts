/** The server's way of saying what has been explored: squares of cells, one bit a cell. */
import type { Point } from "../wire";
import { ROW } from "./hexes";

/** Each square's bits in base 64, by "column,row". */
export type Area = Record<string, string>;

/** A square has this many cells each way. */
export const SIDE = 32;
/** A cell's size in the plane. */
export const CELL: Point = [1 / 4, ROW / 4];

/** `x` and `y` are those of a square's first cell. */
export const squaresOf = (area: Area) =>
  Object.entries(area).map(([key, bits]) => {
    const [column, row] = key.split(",").map(Number) as Point;
    return { x: column * SIDE, y: row * SIDE, bytes: atob(bits) };
  });
