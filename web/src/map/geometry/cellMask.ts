/**
 * Decodes the server's masks of explored ground: square blocks of cells, with one bit for each
 * cell.
 */
import type { Point } from "../../wire";
import { ROW_HEIGHT } from "./hexes";

/** Each block's bits in base 64, by "column,row" on the ground and "column,row,elevation" above. */
export type CellMask = Record<string, string>;

/** The number of cells along a block's side. */
export const BLOCK_SIDE = 32;
/** A cell's size in the plane. */
export const CELL_SIZE: Point = [1 / 4, ROW_HEIGHT / 4];

/** A floor's elevation, or null for the ground. */
export type Level = number | null;

/** Returns a mask's blocks. `x` and `y` are those of a block's first cell. */
export const blocksOf = (area: CellMask) =>
  Object.entries(area).map(([key, bits]) => {
    const [column, row, level = null] = key.split(",").map(Number) as [number, number, number?];
    return { x: column * BLOCK_SIDE, y: row * BLOCK_SIDE, level, bytes: atob(bits) };
  });

export type CellBox = [left: number, top: number, width: number, height: number];

/** Returns the box of cells around some blocks, with a margin for blurring. */
export function boxAround(blocks: { x: number; y: number }[]): CellBox {
  const span = (all: number[]) => {
    const least = all.reduce((a, b) => Math.min(a, b)) - 2;
    return [least, all.reduce((a, b) => Math.max(a, b)) + BLOCK_SIDE + 2 - least] as const;
  };
  const [left, width] = span(blocks.map(({ x }) => x));
  const [top, height] = span(blocks.map(({ y }) => y));
  return [left, top, width, height];
}

/** Calls `visit` with the column and row of each cell that is set in a block. */
export function forEachCell(
  { x, y, bytes }: { x: number; y: number; bytes: string },
  visit: (column: number, row: number) => void,
): void {
  for (let bit = 0; bit < BLOCK_SIDE * BLOCK_SIDE; bit++)
    if (bytes.charCodeAt(bit >> 3) & (0x80 >> (bit & 7)))
      visit(x + (bit % BLOCK_SIDE), y + Math.floor(bit / BLOCK_SIDE));
}

/** Returns the cells that are in only one of two masks. */
export function changedCells(one: CellMask, other: CellMask): CellMask {
  const changed: CellMask = {};
  for (const key of Object.keys({ ...one, ...other })) {
    const [a, b] = [one[key], other[key]];
    if (a === b) continue;
    if (!a || !b) changed[key] = a ?? b!;
    else {
      const bytes = atob(b);
      const codes = [...atob(a)].map((byte, at) => byte.charCodeAt(0) ^ bytes.charCodeAt(at));
      changed[key] = btoa(String.fromCharCode(...codes));
    }
  }
  return changed;
}

/** Returns whether a mask has the cell at a point. */
export function hasCell(area: CellMask, point: Point, level: Level): boolean {
  const [x, y] = point.map((at, axis) => Math.round(at / CELL_SIZE[axis]!)) as Point;
  const [column, row] = [Math.floor(x / BLOCK_SIDE), Math.floor(y / BLOCK_SIDE)];
  const bytes = atob(area[[column, row, ...(level === null ? [] : [level])].join()] ?? "");
  const bit = (y - row * BLOCK_SIDE) * BLOCK_SIDE + x - column * BLOCK_SIDE;
  return !!(bytes.charCodeAt(bit >> 3) & (0x80 >> (bit & 7)));
}
