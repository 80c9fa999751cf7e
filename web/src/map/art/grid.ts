/** The map's outline and its hexes. */
import type { Board, Hex, Point } from "../../wire";
import { type Box, boxOf, cornersOf, contains, polar, TAU, rotated } from "../geometry/points";
import { centre, ROW_HEIGHT, stepsBetween } from "../geometry/hexes";
import { stroke, trace, type PaintView } from "./canvas";

const MIN_HEX_PIXELS = 9;
const SIDE = 1 / Math.sqrt(3);

/**
 * Returns the plane's rotation in degrees. The rules use pointy-topped hexes, so a flat-topped map
 * is rotated.
 */
export const rotationOf = ({ flat_topped }: Pick<Board, "flat_topped">) => (flat_topped ? 30 : 0);

export function isOnMap(map: Pick<Board, "radius" | "corners" | "flat_topped">, hex: Hex): boolean {
  if (stepsBetween([0, 0], hex) > map.radius) return false;
  return !map.corners || contains(boxOf(map.corners, 1e-6), rotated(centre(hex), rotationOf(map)));
}

export function outlineOf(board: Board): Point[] {
  const { corners, radius } = board;
  if (corners)
    return cornersOf(boxOf(corners, 0.5)).map((each) => rotated(each, -rotationOf(board)));
  return Array.from({ length: 6 }, (_, n) => polar((n * TAU) / 6, radius + 2 / 3));
}

/** Returns the map's bounding box in the rotated plane, like its `corners`. */
export const boardExtent = (board: Board): Box =>
  boxOf(outlineOf(board).map((each) => rotated(each, rotationOf(board))));

export function paintGrid({ ctx, box, scale }: PaintView, isOverPicture: boolean): void {
  if (scale < MIN_HEX_PIXELS) return;
  const [[left, top], [right, bottom]] = box;
  const strength = Math.min(1, scale / 33);
  // A picture may be light or dark, so draw both a dark and a light line over it.
  const inks: [colour: string, offset: number][] = isOverPicture
    ? [
        [`rgba(0,0,0,${0.34 * strength})`, 0.8 / scale],
        [`rgba(255,255,255,${0.3 * strength})`, 0],
      ]
    : [[`rgba(205,220,245,${0.11 * strength})`, 0]];
  for (const [colour, offset] of inks)
    for (let r = Math.floor(top / ROW_HEIGHT) - 1; r * ROW_HEIGHT < bottom + 1; r++) {
      const y = r * ROW_HEIGHT + offset;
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
