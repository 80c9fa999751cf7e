/** Paints the fog. It hides no secrets, because the server never sends what is under it. */
import type { Floor, TableView } from "../wire";
import {
  boxAround,
  type CellBox,
  type CellMask,
  CELL_SIZE,
  blocksOf,
  forEachCell,
} from "./geometry/cellMask";
import { isGlass, isHole } from "./geometry/floorIndex";
import { shownStorey } from "./shownStorey";
import { isTread } from "./storeys";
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
  box: CellBox;
}

/** Calls `visit` with each cell that a floor hides from above. */
function forEachCellUnder(floor: Floor, visit: (column: number, row: number) => void): void {
  for (const [q, r] of floor.hexes)
    if (!isHole(floor, [q, r]))
      for (let y = -2; y < 2; y++) for (let x = -2; x < 2; x++) visit(4 * q + 2 * r + x, 4 * r + y);
}

/**
 * Returns an image of where the fog is removed, looking down from the height `top`. On one level,
 * later layers override earlier ones.
 */
function maskOf(layers: [CellMask, number][], floors: Floor[], top: number): Mask | null {
  const squares = layers
    .flatMap(([area, alpha]) => blocksOf(area).map((square) => ({ ...square, alpha })))
    .filter(({ level }) => level === null || level < top);
  if (!squares.length) return null;
  const box = boxAround(squares);
  const [left, upper, width, height] = box;
  const image = new ImageData(width, height);
  const setter = (alpha: number) => (x: number, y: number) => {
    if (x >= left && x < left + width && y >= upper && y < upper + height)
      image.data[((y - upper) * width + x - left) * 4 + 3] = alpha;
  };
  const heights = [...squares.map(({ level }) => level), ...floors.map((each) => each.elevation)];
  const levels = [...new Set(heights)].filter((each) => each !== null).filter((each) => each < top);
  for (const level of [null, ...levels.sort((a, b) => a - b)]) {
    // A floor that was seen only from below is unexplored, whatever is known under it.
    for (const floor of floors) if (floor.elevation === level) forEachCellUnder(floor, setter(0));
    for (const square of squares)
      if (square.level === level) forEachCell(square, setter(square.alpha));
  }
  const cells = blankCanvas(width, height);
  cells.putImageData(image, 0, 0);
  if (width * height > MAX_SMOOTHED_CELLS) return { canvas: cells.canvas, box };
  const smooth = blankCanvas(width * SMOOTHING, height * SMOOTHING);
  smooth.filter = `blur(${SMOOTHING / 2}px)`;
  smooth.drawImage(cells.canvas, 0, 0, width * SMOOTHING, height * SMOOTHING);
  return { canvas: smooth.canvas, box };
}

let cachedMask: { from: unknown[]; mask: Mask | null } = { from: [], mask: null };

function maskFor({ explored, in_sight, explored_by, map }: TableView): Mask | null {
  const top = shownStorey.peek().high;
  const from = [explored, in_sight, explored_by, map.floors, top];
  if (from.some((each, index) => each !== cachedMask.from[index])) {
    const layers: [CellMask, number][] = explored
      ? [
          [explored, REMEMBERED],
          [in_sight, CLEAR],
        ]
      : Object.values(explored_by).map((area) => [area, CLEAR]);
    const floors = Object.values(map.floors).filter(
      (each) => !isGlass(each) && !isTread(map, each),
    );
    cachedMask = { from, mask: maskOf(layers, floors, top) };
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
