/**
 * Paints the light of a dim or dark map, to be blended over it with "hard-light": a colour darker
 * than middle grey shades the map, and a lighter one brightens it. The server says what is lit.
 */
import type { Board, Point, TableView } from "../wire";
import { blankCanvas, type Ctx, mix, withAlpha } from "./art/canvas";
import { clipToFloor } from "./art/floors";
import { floorShapeOf } from "./art/floorShapes";
import {
  blocksOf,
  boxAround,
  CELL_SIZE,
  type CellBox,
  type CellMask,
  forEachCell,
} from "./geometry/cellMask";
import { groundAt, heightOf, isGlass } from "./geometry/floorIndex";
import { centre } from "./geometry/hexes";
import type { Storey } from "./storeys";

const DUSK = "#615f74";
const NIGHT = "#252e48";
const READABLE_NIGHT = "#434f73";
/** The edge of a pool of light. It is far from the night's colour, so that the edge is plain. */
const LIT = "#827a6c";
const LAMPLIGHT = "#ffc978";
const GLOW = 0.3;
const PIXELS_PER_CELL = 3;
const MAX_PIXELS = 6_000_000;

interface Glow {
  at: Point;
  foot: number;
  radius: number;
  colour: string | null;
}

function glowsOf({ map, objects, tokens }: TableView): Glow[] {
  const lamps = Object.values(map.lights);
  const things = Object.values(objects)
    .filter(({ light, broken }) => light && !broken)
    .map(({ at, base, light }) => ({ at, base, radius: light, colour: null }));
  const carried = Object.values(tokens)
    .filter(({ shines, hidden }) => shines && !hidden)
    .map((each) => ({ at: each.at, base: heightOf(map, each), radius: each.shines, colour: null }));
  return [...lamps, ...things, ...carried].map(({ at, base, radius, colour }) => ({
    at: centre(at),
    foot: base ?? groundAt(map, at),
    radius: radius + 0.5,
    colour,
  }));
}

function boundsOf(masks: CellMask[]): CellBox | null {
  const blocks = masks.flatMap(blocksOf);
  return blocks.length ? boxAround(blocks) : null;
}

/** Returns a clear canvas over some cells, on which one unit is one hex. */
function canvasOver([left, top, width, height]: CellBox, detail: number): Ctx {
  const ctx = blankCanvas(width * detail, height * detail);
  const [across, down] = CELL_SIZE;
  const [x, y] = [(0.5 - left) * detail, (0.5 - top) * detail];
  ctx.setTransform(detail / across, 0, 0, detail / down, x, y);
  return ctx;
}

function drawOver(ctx: Ctx, image: HTMLCanvasElement, [left, top, width, height]: CellBox): void {
  const [across, down] = CELL_SIZE;
  ctx.drawImage(image, (left - 0.5) * across, (top - 0.5) * down, width * across, height * down);
}

/** Returns an image of one surface's lit cells, brighter near each light. */
function poolsOf(mask: CellMask, bounds: CellBox, detail: number, glows: Glow[]) {
  const [left, top, width, height] = bounds;
  const cells = blankCanvas(width, height);
  const image = new ImageData(width, height);
  for (const block of blocksOf(mask))
    forEachCell(block, (x, y) => (image.data[((y - top) * width + x - left) * 4 + 3] = 255));
  cells.putImageData(image, 0, 0);
  const ctx = canvasOver(bounds, detail);
  ctx.filter = `blur(${detail * 0.6}px)`;
  drawOver(ctx, cells.canvas, bounds);
  Object.assign(ctx, { filter: "none", globalCompositeOperation: "source-atop" });
  fillAll(ctx, LIT);
  for (const { at, radius, colour } of glows) {
    const tint = mix(colour ?? LAMPLIGHT, "#ffffff", 0.1);
    const glow = ctx.createRadialGradient(...at, 0, ...at, radius);
    for (let step = 0; step <= 5; step++)
      glow.addColorStop(step / 5, withAlpha(tint, GLOW * (1 - step / 5) ** 1.5));
    ctx.fillStyle = glow;
    ctx.fillRect(at[0] - radius, at[1] - radius, 2 * radius, 2 * radius);
  }
  return ctx.canvas;
}

function fillAll(ctx: Ctx, colour: string): void {
  ctx.save();
  ctx.resetTransform();
  ctx.fillStyle = colour;
  ctx.fillRect(0, 0, ctx.canvas.width, ctx.canvas.height);
  ctx.restore();
}

/** Returns an image of all the light that shows from a storey. Each floor hides what is under it. */
function lightFrom(view: TableView, storey: Storey) {
  const board: Board = { ...view.map, objects: view.objects };
  const masks = new Map(
    Object.entries(view.lit).map(([key, mask]) => [key === "ground" ? null : Number(key), mask]),
  );
  const bounds = boundsOf([...masks.values()]);
  if (!bounds) return null;
  const detail = Math.min(PIXELS_PER_CELL, Math.sqrt(MAX_PIXELS / (bounds[2] * bounds[3])));
  const ctx = canvasOver(bounds, detail);
  const glows = glowsOf(view);
  const floors = Object.values(board.floors).filter(({ elevation }) => elevation < storey.high);
  const levels = [...new Set(floors.map(({ elevation }) => elevation))].sort((a, b) => a - b);
  for (const level of [null, ...levels]) {
    const mask = masks.get(level && Number(level.toFixed(6))) ?? {};
    const own = boundsOf([mask]);
    const near = glows.filter(({ foot }) =>
      level === null ? !levels.includes(foot) : Math.abs(foot - level) < 1,
    );
    const pools = own && poolsOf(mask, own, detail, near);
    if (level === null && pools) drawOver(ctx, pools, own);
    for (const floor of floors.filter(({ elevation }) => elevation === level)) {
      const shape = floorShapeOf(board, floor);
      const [[left, top], [right, bottom]] = shape.box;
      ctx.save();
      clipToFloor(ctx, shape);
      if (!isGlass(floor)) ctx.clearRect(left, top, right - left, bottom - top);
      if (pools) drawOver(ctx, pools, own);
      ctx.restore();
    }
  }
  return { image: ctx.canvas, bounds };
}

let cached: { from: unknown[]; light: ReturnType<typeof lightFrom> } = { from: [], light: null };

/** Paints the light on a clear canvas that is scaled to the plane. */
export function paintNightAlone(ctx: Ctx, view: TableView, storey: Storey): void {
  const isDark = view.map.light === "dark";
  // Line-of-sight fog leaves unlit ground in view only for those who see in the dark.
  const seesUnlit = view.seat === null || view.map.fog === "sight";
  fillAll(ctx, !isDark ? DUSK : seesUnlit ? READABLE_NIGHT : NIGHT);
  if (!isDark) return;
  const from = [view.lit, view.map, view.objects, storey.high];
  if (from.some((each, index) => each !== cached.from[index]))
    cached = { from, light: lightFrom(view, storey) };
  if (cached.light) drawOver(ctx, cached.light.image, cached.light.bounds);
}

/** Paints the light over a map that is already on the canvas. */
export function paintNight(ctx: Ctx, view: TableView, storey: Storey): void {
  if (view.map.light === "day") return;
  const layer = blankCanvas(ctx.canvas.width, ctx.canvas.height);
  layer.setTransform(ctx.getTransform());
  paintNightAlone(layer, view, storey);
  ctx.save();
  ctx.resetTransform();
  // Only where there is a map, since blending with nothing would leave the layer's own colour.
  layer.resetTransform();
  layer.globalCompositeOperation = "destination-in";
  layer.drawImage(ctx.canvas, 0, 0);
  ctx.globalCompositeOperation = "hard-light";
  ctx.drawImage(layer.canvas, 0, 0);
  ctx.restore();
}
