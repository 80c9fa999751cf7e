/** The server's way of saying what has been explored: squares of cells, one bit a cell. */
import type { Point } from "../../wire";
import { ROW_HEIGHT } from "./hexes";

/** Each square's bits in base 64, by "column,row". */
export type CellMask = Record<string, string>;

/** A square has this many cells each way. */
export const BLOCK_SIDE = 32;
/** A cell's size in the plane. */
export const CELL_SIZE: Point = [1 / 4, ROW_HEIGHT / 4];

/** `x` and `y` are those of a square's first cell. */
export const blocksOf = (area: CellMask) =>
  Object.entries(area).map(([key, bits]) => {
    const [column, row] = key.split(",").map(Number) as Point;
    return { x: column * BLOCK_SIDE, y: row * BLOCK_SIDE, bytes: atob(bits) };
  });
