/**
 * Decodes the server's masks of explored ground: square blocks of cells, with one bit for each
 * cell.
 */
import type { Point } from "../../wire";
import { ROW_HEIGHT } from "./hexes";

/** Each block's bits in base 64, by "column,row". */
export type CellMask = Record<string, string>;

/** The number of cells along a block's side. */
export const BLOCK_SIDE = 32;
/** A cell's size in the plane. */
export const CELL_SIZE: Point = [1 / 4, ROW_HEIGHT / 4];

/** Returns a mask's blocks. `x` and `y` are those of a block's first cell. */
export const blocksOf = (area: CellMask) =>
  Object.entries(area).map(([key, bits]) => {
    const [column, row] = key.split(",").map(Number) as Point;
    return { x: column * BLOCK_SIDE, y: row * BLOCK_SIDE, bytes: atob(bits) };
  });
