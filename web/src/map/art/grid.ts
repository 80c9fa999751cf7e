/** The map's outline and its hexes. */
import type { Board, Point } from "../../wire";
import { ROW } from "../hexes";
import { type Box, boxOf, polar, TAU, trace, type View } from "./kit";
import { polygonOf } from "./surfaces";

const SMALLEST_HEX = 9;
const SIDE = 1 / Math.sqrt(3);

export function outlineOf({ corners, radius }: Board): Point[] {
  if (corners) return polygonOf(boxOf(corners, 0.5));
  return Array.from({ length: 6 }, (_, n) => polar((n * TAU) / 6, radius + 2 / 3));
}

export const boardExtent = (board: Board): Box => boxOf(outlineOf(board));

export function paintGrid({ ctx, box, scale }: View): void {
  if (scale < SMALLEST_HEX) return;
  const [[left, top], [right, bottom]] = box;
  ctx.strokeStyle = `rgba(205,220,245,${Math.min(0.11, scale / 300)})`;
  // Lines no wider than a pixel take the rasteriser's fast path.
  ctx.lineWidth = 1 / scale;
  for (let r = Math.floor(top / ROW) - 1; r * ROW < bottom + 1; r++) {
    const y = r * ROW;
    ctx.beginPath();
    for (let x = Math.floor(left) - 1 + (r & 1) / 2; x < right + 1; x++)
      trace(ctx, [
        [x - 0.5, y + SIDE / 2],
        [x - 0.5, y - SIDE / 2],
        [x, y - SIDE],
        [x + 0.5, y - SIDE / 2],
      ]);
    ctx.stroke();
  }
}
