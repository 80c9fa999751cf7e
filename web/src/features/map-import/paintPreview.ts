/** Paints the preview of a map that is being imported. */
import { INK, stroke, trace } from "../../map/art/canvas";
import { MATERIALS } from "../../map/art/materials";
import { TRACES } from "../../map/art/tracing";
import { type Box, boxOf, cornersOf, plus, intersection } from "../../map/geometry/points";
import type { Grid, MapPreview, Point, StoreyPreview } from "../../wire";
import { axial, pointAt } from "./grids";

export type PreviewLayer = Pick<StoreyPreview, "offset" | "segments" | "picture_box"> & {
  bitmap?: ImageBitmap;
};

export interface PreviewScene {
  preview: MapPreview;
  /** The storey shown, or all of a flat map. */
  layer: PreviewLayer;
  /** The storey that it is compared with, whose walls are drawn faintly. */
  other?: PreviewLayer;
  grid: Grid | null;
  /**
   * Whether to draw the grid brightly, to tell it from a printed grid that it is being matched to.
   */
  isBold: boolean;
  shift: Point;
}

/**
 * The preview's zoom: `k` is CSS pixels per unit, and `x` and `y` are the position of its top left.
 */
export interface PreviewTransform {
  x: number;
  y: number;
  k: number;
}

const MIN_HEX_PIXELS = 4;
/** Three sides of a hex, in axial steps from its centre. Its neighbours have the rest. */
const SIDES: Point[] = [
  [2 / 3, -1 / 3],
  [1 / 3, 1 / 3],
  [-1 / 3, 2 / 3],
  [-2 / 3, 1 / 3],
];

export function paintPreview(
  canvas: HTMLCanvasElement,
  sketch: PreviewScene,
  { x, y, k }: PreviewTransform,
): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  const dpr = devicePixelRatio;
  Object.assign(canvas, { width: width * dpr, height: height * dpr });
  const ctx = canvas.getContext("2d")!;
  const { preview, layer, other, grid, isBold, shift } = sketch;
  ctx.setTransform(k * dpr, 0, 0, k * dpr, x * dpr, y * dpr);
  ctx.rect(0, 0, ...preview.size);
  ctx.clip();
  ctx.fillStyle = "#2b313d";
  ctx.fill();
  ctx.imageSmoothingQuality = "medium";
  for (const each of other ? [other, layer] : [layer]) {
    // The other storey shows through, so that the two can be lined up.
    ctx.globalAlpha = other && each === layer ? 0.8 : 1;
    if (each.bitmap) ctx.drawImage(each.bitmap, ...each.picture_box[0], ...each.picture_box[1]);
  }
  ctx.globalAlpha = 1;

  if (grid && Math.hypot(...grid.q) * k >= MIN_HEX_PIXELS) {
    const visible: Box = [
      [-x / k, -y / k],
      [(width - x) / k, (height - y) / k],
    ];
    const corners = cornersOf(intersection(visible, [[0, 0], preview.size]));
    const [low, high] = boxOf(
      corners.map((corner) => axial(grid, corner)),
      1,
    );
    for (let r = Math.floor(low[1]); r <= high[1]; r++) {
      ctx.beginPath();
      for (let q = Math.floor(low[0]); q <= high[0]; q++)
        trace(
          ctx,
          SIDES.map((side) => pointAt(grid, plus([q, r], side))),
        );
      if (!isBold) stroke(ctx, "#00000040", 2 / k);
      stroke(ctx, isBold ? "#ff2fb9" : "#ffffff70", 1 / k);
    }
  }

  ctx.translate(...shift);
  ctx.lineCap = "round";
  if (other) {
    ctx.beginPath();
    for (const [start, end] of other.segments)
      trace(ctx, [plus(start, other.offset), plus(end, other.offset)]);
    stroke(ctx, "#ff2fb980", 8 / k);
  }
  ctx.translate(...layer.offset);
  for (const [kind, colour] of Object.entries({ ...TRACES, curtain: MATERIALS.cloth!.colour })) {
    ctx.beginPath();
    for (const [start, end, its, , , , passable] of layer.segments) {
      const drawnAs = its === "object" ? "wall" : its === "wall" && passable ? "curtain" : its;
      if (drawnAs === kind) trace(ctx, [start, end]);
    }
    const thickness = kind === "door" ? 5 : kind === "window" ? 3 : 2;
    stroke(ctx, INK, (thickness + 2) / k);
    ctx.setLineDash(kind === "window" ? [2 / k, 6 / k] : []);
    stroke(ctx, colour, thickness / k);
    ctx.setLineDash([]);
  }
}
