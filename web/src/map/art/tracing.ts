/**
 * Paints walls over a picture. The picture shows them already, so they are thin lines, and holes
 * are painted over it.
 */
import type { Point } from "../../wire";
import { paintDoor } from "./doors";
import { DETAIL_SCALE, INK, seeded, shape, stroke, trace, type PaintView } from "./canvas";
import { alongWall, paintCracks, paintIfCurtain, type WallShape } from "./walls";

export const TRACES = { wall: "#f4efe2", window: "#6fd6ff", door: "#ffb224" };
/** Half of the thickest wall that a picture is likely to show. */
const BREACH = 0.27;

/** Paints a dark patch over each hole, because the picture still shows a wall there. */
export function paintBreaches({ ctx }: PaintView, runs: WallShape[]): void {
  for (const run of runs)
    for (const [start, end, body] of run.wall.worn) {
      if (body) continue;
      const random = seeded(`${run.wall.id} ${start}`);
      const teeth = Math.min(60, Math.ceil((end - start) / 0.14));
      const edge = (side: number) =>
        Array.from({ length: teeth + 1 }, (_, n): Point => {
          const x = start + ((end - start) * (side > 0 ? n : teeth - n)) / teeth;
          return [x + (random() - 0.5) * 0.08, side * BREACH * (0.85 + random() * 0.5)];
        });
      alongWall(ctx, run, () => shape(ctx, [...edge(1), ...edge(-1)], "#332e2bf2", "#15120f"));
    }
}

export function traceWalls({ ctx, scale }: PaintView, runs: WallShape[]): void {
  const isNear = scale >= DETAIL_SCALE;
  const width = Math.max(1.2 / scale, Math.min(0.07, 3.5 / scale));
  const traceAll = (some: WallShape[], colour: string, thickness: number) => {
    ctx.beginPath();
    for (const { pieces } of some) for (const { from, to } of pieces) trace(ctx, [from, to]);
    stroke(ctx, colour, thickness);
  };
  const lines = runs.filter(({ wall }) => !isNear || (wall.kind !== "door" && !wall.passable));
  ctx.lineCap = "round";
  traceAll(lines, `${INK}cc`, width + 3 / scale);
  for (const [kind, colour] of Object.entries(TRACES)) {
    // Glass is dashed, so that it is not told from a wall by its colour alone.
    ctx.setLineDash(kind === "window" && isNear ? [0.1, 0.1] : []);
    const ofKind = lines.filter(({ wall }) => wall.kind === kind);
    traceAll(ofKind, kind === "wall" ? `${colour}c0` : colour, width * (kind === "wall" ? 1 : 1.5));
  }
  ctx.lineCap = "butt";
  for (const run of isNear ? runs : []) {
    paintIfCurtain(ctx, run);
    if (run.wall.kind === "door")
      alongWall(ctx, run, () => {
        if (run.wall.state === "open") paintThreshold(ctx, run.length);
        paintDoor(ctx, run.wall, run.material, run.length);
      });
    if (run.wall.worn.length) alongWall(ctx, run, () => paintCracks(ctx, run));
  }
}

/** Paints over a door that is open, since the picture shows it shut. */
function paintThreshold(ctx: PaintView["ctx"], length: number): void {
  ctx.fillStyle = "#3a3632e6";
  ctx.fillRect(0, -0.13, length, 0.26);
}
