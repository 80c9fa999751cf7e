/** Paints a passable wall as a wavy line, as a floor plan shows a curtain. */
import type { Point } from "../../wire";
import { type Ctx, INK, stroke, trace } from "./canvas";

const FOLD = 0.3;
const DEPTH = 0.06;
const POINTS_TO_A_FOLD = 8;
const MAX_FOLDS = 500;

/** Draws along x, from `start` to `end`. */
export function paintCurtain(ctx: Ctx, start: number, end: number, colour: string): void {
  const folds = Math.min(MAX_FOLDS, Math.ceil((end - start) / FOLD));
  const count = folds * POINTS_TO_A_FOLD;
  const wave = Array.from({ length: count + 1 }, (_, n): Point => [
    start + ((end - start) * n) / count,
    DEPTH * Math.sin((2 * Math.PI * n) / POINTS_TO_A_FOLD),
  ]);
  ctx.beginPath();
  trace(ctx, wave);
  stroke(ctx, INK, 0.11);
  stroke(ctx, colour, 0.06);
}
