/** The map's outline and its hexes. */
import type { Board, Hex, Point } from "../../wire";
import { type Box, boxOf, cornersOf, holds, polar, TAU, turned } from "../geometry";
import { centre, ROW, stepsBetween } from "../hexes";
import { stroke, trace, type View } from "./kit";

const SMALLEST_HEX = 9;
const SIDE = 1 / Math.sqrt(3);

/** The rules know only pointy-topped hexes, so the plane is turned to show flat-topped ones. */
export const turnOf = ({ flat_topped }: Pick<Board, "flat_topped">) => (flat_topped ? 30 : 0);

export function isOnMap(map: Pick<Board, "radius" | "corners" | "flat_topped">, hex: Hex): boolean {
  if (stepsBetween([0, 0], hex) > map.radius) return false;
  return !map.corners || holds(boxOf(map.corners, 1e-6), turned(centre(hex), turnOf(map)));
}

export function outlineOf(board: Board): Point[] {
  const { corners, radius } = board;
  if (corners) return cornersOf(boxOf(corners, 0.5)).map((each) => turned(each, -turnOf(board)));
  return Array.from({ length: 6 }, (_, n) => polar((n * TAU) / 6, radius + 2 / 3));
}

/** In the plane as turned, like a map's `corners`. */
export const boardExtent = (board: Board): Box =>
  boxOf(outlineOf(board).map((each) => turned(each, turnOf(board))));

export function paintGrid({ ctx, box, scale }: View, isOverPicture: boolean): void {
  if (scale < SMALLEST_HEX) return;
  const [[left, top], [right, bottom]] = box;
  const strength = Math.min(1, scale / 33);
  // A picture may be light or dark, so each line there has a dark twin beside it.
  const inks: [colour: string, offset: number][] = isOverPicture
    ? [
        [`rgba(0,0,0,${0.34 * strength})`, 0.8 / scale],
        [`rgba(255,255,255,${0.3 * strength})`, 0],
      ]
    : [[`rgba(205,220,245,${0.11 * strength})`, 0]];
  for (const [colour, offset] of inks)
    for (let r = Math.floor(top / ROW) - 1; r * ROW < bottom + 1; r++) {
      const y = r * ROW + offset;
      ctx.beginPath();
      for (let x = Math.floor(left) - 1 + (r & 1) / 2 + offset; x < right + 1; x++)
        trace(ctx, [
          [x - 0.5, y + SIDE / 2],
          [x - 0.5, y - SIDE / 2],
          [x, y - SIDE],
          [x + 0.5, y - SIDE / 2],
        ]);
      // Lines no wider than a pixel take the rasteriser's fast path.
      stroke(ctx, colour, 1 / scale);
    }
}
