/** Canvas helpers that every painter shares. Lengths are in hexes. */
import type { Point } from "../../wire";
import { type Box, overlaps, TAU } from "../geometry/points";

export type Ctx = CanvasRenderingContext2D;
export type Random = () => number;

/** The area being painted. `scale` is in pixels per hex, and decides how much detail is drawn. */
export interface PaintView {
  ctx: Ctx;
  box: Box;
  scale: number;
}

export const INK = "#0b0d12";
export const DETAIL_SCALE = 14;

/** Which way shadows fall. */
export const SHADOW_DIRECTION: Point = [0.55, 0.83];

/**
 * Returns a repeatable random number in [0, 1) for a position, so that neighbouring tiles agree.
 */
export function noise(x: number, y: number, salt = 0): number {
  let h =
    Math.imul(x * 64, 0x27d4eb2d) ^ Math.imul(y * 64, 0x165667b1) ^ Math.imul(salt, 0x9e3779b1);
  h = Math.imul(h ^ (h >>> 15), 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
  return ((h ^ (h >>> 16)) >>> 0) / 2 ** 32;
}

export function seeded(seed: string): Random {
  let salt = 7;
  for (let i = 0; i < seed.length; i++) salt = Math.imul(salt, 31) + seed.charCodeAt(i);
  let count = 0;
  return () => noise(count++, 1, salt);
}

const channels = (colour: string) =>
  [1, 3, 5].map((i) => parseInt(colour.slice(i, i + 2), 16) || 0);

export function mix(a: string, b: string, share: number): string {
  const to = channels(b);
  const mixed = channels(a).map((from, i) => Math.round(from + (to[i]! - from) * share));
  return "#" + mixed.map((value) => value.toString(16).padStart(2, "0")).join("");
}

/** Returns a colour made lighter if `by` is positive, or else darker and slightly blue. */
export const tone = (colour: string, by: number) =>
  mix(colour, by > 0 ? "#f4f1e8" : "#080b14", Math.abs(by));

export const withAlpha = (colour: string, alpha: number) =>
  `rgba(${channels(colour).join()},${alpha})`;

export const inView = <T extends { box: Box }>(view: PaintView, items: T[]) =>
  items.filter((item) => overlaps(item.box, view.box));

export function trace(path: CanvasPath, points: Point[]): void {
  points.forEach(([x, y], i) => (i ? path.lineTo(x, y) : path.moveTo(x, y)));
}

export function fillBox(ctx: Ctx, [[left, top], [right, bottom]]: Box, fill: Ctx["fillStyle"]) {
  ctx.fillStyle = fill;
  ctx.fillRect(left, top, right - left, bottom - top);
}

export function stroke(ctx: Ctx, colour: string, width: number): void {
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.stroke();
}

export function line(ctx: Ctx, points: Point[], colour: string, width: number): void {
  ctx.beginPath();
  trace(ctx, points);
  stroke(ctx, colour, width);
}

/** Draws one straight line. */
export const bar = (
  ctx: Ctx,
  x: number,
  y: number,
  toX: number,
  toY: number,
  colour: string,
  width: number,
) =>
  line(
    ctx,
    [
      [x, y],
      [toX, toY],
    ],
    colour,
    width,
  );

function fillAndStroke(ctx: Ctx, fill: Ctx["fillStyle"], edge?: string): void {
  ctx.fillStyle = fill;
  ctx.fill();
  if (edge) stroke(ctx, edge, 0.022);
}

export function shape(ctx: Ctx, points: Point[], fill: Ctx["fillStyle"], edge?: string): void {
  ctx.beginPath();
  trace(ctx, points);
  ctx.closePath();
  fillAndStroke(ctx, fill, edge);
}

export function disc(
  ctx: Ctx,
  x: number,
  y: number,
  radius: number,
  fill: Ctx["fillStyle"],
  edge?: string,
) {
  ctx.beginPath();
  ctx.arc(x, y, Math.abs(radius), 0, TAU);
  fillAndStroke(ctx, fill, edge);
}

export function ring(
  ctx: Ctx,
  x: number,
  y: number,
  radius: number,
  colour: string,
  width: number,
) {
  ctx.beginPath();
  ctx.arc(x, y, Math.abs(radius), 0, TAU);
  stroke(ctx, colour, width);
}

/** Draws a rectangle, given its centre and size. */
export function rectangle(
  ctx: Ctx,
  x: number,
  y: number,
  w: number,
  h: number,
  fill: Ctx["fillStyle"],
  round = 0,
  edge?: string,
) {
  ctx.beginPath();
  ctx.roundRect(x - w / 2, y - h / 2, w, h, round);
  fillAndStroke(ctx, fill, edge);
}

/** Paints with the origin at a point and x along an angle. */
export function withTransform(ctx: Ctx, [x, y]: Point, angle: number, paint: () => void): void {
  ctx.save();
  ctx.translate(x, y);
  ctx.rotate(angle);
  paint();
  ctx.restore();
}

/** Draws centred text. It is set large and scaled down, because browsers round tiny font sizes. */
export function centredText(
  ctx: Ctx,
  text: string,
  size: number,
  colour: string,
  widest = 100,
): void {
  ctx.save();
  ctx.scale(size / 40, size / 40);
  ctx.font = "700 40px system-ui, sans-serif";
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  ctx.fillStyle = colour;
  ctx.fillText(text, 0, 2, (widest * 40) / size);
  ctx.restore();
}

/** Gathers shapes by colour, so that each colour is one fill. */
export class Batch {
  private paths = new Map<string, Path2D>();

  of(colour: string): Path2D {
    if (!this.paths.has(colour)) this.paths.set(colour, new Path2D());
    return this.paths.get(colour)!;
  }

  fill(ctx: Ctx): void {
    for (const [colour, path] of this.paths) {
      ctx.fillStyle = colour;
      ctx.fill(path);
    }
  }
}

export function blankCanvas(width: number, height = width): Ctx {
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width, height });
  return canvas.getContext("2d")!;
}
