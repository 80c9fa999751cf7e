/** Paints the fog. It hides no secrets, because the server never sends what is under it. */
import type { TableView } from "../wire";
import { type CellMask, CELL_SIZE, BLOCK_SIDE, blocksOf } from "./geometry/cellMask";
import { blankCanvas, type Ctx } from "./art/canvas";

const DARK = "#090b0f";
/** How much fog is removed over remembered and visible ground, out of 255. */
const REMEMBERED = 115;
const CLEAR = 255;
const GM_HAZE = 0.5;
/** The factor by which cells are enlarged before blurring, to smooth slanting edges. */
const SMOOTHING = 3;
const MAX_SMOOTHED_CELLS = 1_000_000;

interface Mask {
  canvas: HTMLCanvasElement;
  /** The mask's bounds, in cells. */
  box: [left: number, top: number, width: number, height: number];
}

/** Returns an image of where the fog is removed. Later layers override earlier ones. */
function maskOf(layers: [CellMask, number][]): Mask | null {
  const squares = layers.flatMap(([area, alpha]) =>
    blocksOf(area).map((square) => ({ ...square, alpha })),
  );
  if (!squares.length) return null;
  const span = (all: number[]) => {
    const least = all.reduce((a, b) => Math.min(a, b)) - 2;
    return [least, all.reduce((a, b) => Math.max(a, b)) + BLOCK_SIDE + 2 - least] as const;
  };
  const [left, width] = span(squares.map(({ x }) => x));
  const [top, height] = span(squares.map(({ y }) => y));
  const image = new ImageData(width, height);
  for (const { x, y, bytes, alpha } of squares)
    for (let bit = 0; bit < BLOCK_SIDE * BLOCK_SIDE; bit++)
      if (bytes.charCodeAt(bit >> 3) & (0x80 >> (bit & 7)))
        image.data[
          ((y - top + Math.floor(bit / BLOCK_SIDE)) * width + x - left + (bit % BLOCK_SIDE)) * 4 + 3
        ] = alpha;
  const cells = blankCanvas(width, height);
  cells.putImageData(image, 0, 0);
  const box: Mask["box"] = [left, top, width, height];
  if (width * height > MAX_SMOOTHED_CELLS) return { canvas: cells.canvas, box };
  const smooth = blankCanvas(width * SMOOTHING, height * SMOOTHING);
  smooth.filter = `blur(${SMOOTHING / 2}px)`;
  smooth.drawImage(cells.canvas, 0, 0, width * SMOOTHING, height * SMOOTHING);
  return { canvas: smooth.canvas, box };
}

let cachedMask: { from: unknown[]; mask: Mask | null } = { from: [], mask: null };

function maskFor({ explored, in_sight, explored_by }: TableView): Mask | null {
  const from = [explored, in_sight, explored_by];
  if (from.some((each, index) => each !== cachedMask.from[index])) {
    const layers: [CellMask, number][] = explored
      ? [
          [explored, REMEMBERED],
          [in_sight, CLEAR],
        ]
      : Object.values(explored_by).map((area) => [area, CLEAR]);
    cachedMask = { from, mask: maskOf(layers) };
  }
  return cachedMask.mask;
}

/**
 * Paints the fog on a clear canvas that is scaled to the plane. The GM sees a haze over unexplored
 * ground.
 */
export function paintFogAlone(ctx: Ctx, view: TableView): void {
  if (view.map.fog === "off") return;
  const mask = maskFor(view);
  ctx.save();
  const plane = ctx.getTransform();
  ctx.resetTransform();
  Object.assign(ctx, { fillStyle: DARK, globalAlpha: view.explored ? 1 : GM_HAZE });
  ctx.fillRect(0, 0, ctx.canvas.width, ctx.canvas.height);
  if (mask) {
    const [left, top, width, height] = mask.box;
    Object.assign(ctx, { globalCompositeOperation: "destination-out", globalAlpha: 1 });
    ctx.setTransform(plane.scale(...CELL_SIZE));
    ctx.drawImage(mask.canvas, left - 0.5, top - 0.5, width, height);
  }
  ctx.restore();
}

/** Paints the fog over a map that is already on the canvas. */
export function paintFog(ctx: Ctx, view: TableView): void {
  const layer = blankCanvas(ctx.canvas.width, ctx.canvas.height);
  layer.setTransform(ctx.getTransform());
  paintFogAlone(layer, view);
  ctx.save();
  ctx.resetTransform();
  ctx.drawImage(layer.canvas, 0, 0);
  ctx.restore();
}
