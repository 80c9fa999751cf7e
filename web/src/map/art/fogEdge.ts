/** Fades a picture out at the edge of what is explored, just as the server does in a whole tile. */
import type { Point } from "../../wire";
import {
  type CellMask,
  type Level,
  BLOCK_SIDE,
  CELL_SIZE,
  blocksOf,
  forEachCell,
} from "../geometry/cellMask";
import { boxOf, transformBox, transformed } from "../geometry/points";
import { cornerOf, SQUARE, TILE } from "./tileSquares";

/** The server shows a pixel only if all is explored within this many pixels of it. */
export const BLEED_PIXELS = 2;

/** Returns a function that counts the explored cells in a box. It knows those under one tile. */
function cellCounter(explored: CellMask, level: Level, toCells: DOMMatrix) {
  const [low, high] = transformBox(
    toCells,
    boxOf(
      [
        [0, 0],
        [TILE, TILE],
      ],
      BLEED_PIXELS,
    ),
    2,
  );
  const near = blocksOf(explored).filter(
    ({ x, y, level: its }) =>
      its === level &&
      x < high[0] &&
      y < high[1] &&
      x + BLOCK_SIDE > low[0] &&
      y + BLOCK_SIDE > low[1],
  );
  const places = near.map(({ x, y }): Point => [x, y]);
  const [[left, top], [right, bottom]] = boxOf(near.length ? places : [[0, 0]]);
  const [width, height] = [right - left + BLOCK_SIDE + 1, bottom - top + BLOCK_SIDE + 1];
  // A summed-area table: each entry counts the cells above it and to its left.
  const sums = new Int32Array(width * height);
  for (const block of near)
    forEachCell(block, (x, y) => (sums[(y - top + 1) * width + x - left + 1] = 1));
  for (let at = width; at < sums.length; at++)
    if (at % width) sums[at]! += sums[at - 1]! + sums[at - width]! - sums[at - width - 1]!;
  const clamp = (index: number, size: number) => Math.max(0, Math.min(size - 1, index));
  const sum = (x: number, y: number) =>
    sums[clamp(y - top, height) * width + clamp(x - left, width)]!;
  return (x1: number, y1: number, x2 = x1, y2 = y1) =>
    sum(x2 + 1, y2 + 1) - sum(x1, y2 + 1) - sum(x2 + 1, y1) + sum(x1, y1);
}

/** Cell n spans n to n + 1. */
const pixelsToCells = (toPixels: DOMMatrix) =>
  toPixels
    .scale(...CELL_SIZE)
    .translate(-0.5, -0.5)
    .inverse();

/** Returns whether the fog is nowhere near a tile. */
export function isAllExplored(explored: CellMask, level: Level, toPixels: DOMMatrix, size: Point) {
  const toCells = pixelsToCells(toPixels);
  const box = transformBox(toCells, boxOf([[0, 0], size], BLEED_PIXELS), 0.5);
  const [x1, y1, x2, y2] = box.flat().map(Math.floor) as [number, number, number, number];
  return cellCounter(explored, level, toCells)(x1, y1, x2, y2) === (x2 + 1 - x1) * (y2 + 1 - y1);
}

/** Returns a tile's opacity in some of its squares, and those of them in which anything shows. */
export function opacityIn(
  squares: number[],
  explored: CellMask,
  level: Level,
  toPixels: DOMMatrix,
) {
  const toCells = pixelsToCells(toPixels);
  const { a, b, c, d, e, f } = toCells;
  const count = cellCounter(explored, level, toCells);
  const [wide, tall] = [Math.abs(a) + Math.abs(c), Math.abs(b) + Math.abs(d)];
  /** Returns the explored share of the cells within some pixels, and some cells more, of a spot. */
  const shareAround = (x: number, y: number, pixels: number, cells = 0) => {
    const [across, down] = [pixels * wide + cells, pixels * tall + cells];
    const [x1, x2] = [Math.floor(x - across), Math.floor(x + across)];
    const [y1, y2] = [Math.floor(y - down), Math.floor(y + down)];
    return count(x1, y1, x2, y2) / ((x2 + 1 - x1) * (y2 + 1 - y1));
  };
  const opacityAt = (x: number, y: number) => {
    if (shareAround(x, y, 0.5 + BLEED_PIXELS) < 1) return 0;
    const [column, row] = [Math.floor(x - 0.5), Math.floor(y - 0.5)];
    const [across, down] = [x - 0.5 - column, y - 0.5 - row];
    const along = (y: number) => count(column, y) * (1 - across) + count(column + 1, y) * across;
    const smooth = 255 * (along(row) * (1 - down) + along(row + 1) * down);
    return 51 * Math.floor((smooth - 115) / 26);
  };

  const opacity = new ImageData(TILE, TILE);
  const showing = squares.filter((square) => {
    const [left, top] = cornerOf(square);
    const middle = transformed(toCells, [left + SQUARE / 2, top + SQUARE / 2]);
    const share = shareAround(...middle, SQUARE / 2 + BLEED_PIXELS, 0.5);
    if (!share) return false;
    let shows = false;
    for (let y = top + 0.5; y < top + SQUARE; y++)
      for (let x = left + 0.5; x < left + SQUARE; x++) {
        const value = share === 1 ? 255 : opacityAt(a * x + c * y + e, b * x + d * y + f);
        opacity.data[((y - 0.5) * TILE + x - 0.5) * 4 + 3] = value;
        shows ||= value > 0;
      }
    return shows;
  });
  return { opacity, showing };
}
