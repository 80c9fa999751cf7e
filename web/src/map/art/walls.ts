/** Walls and windows, with their cracks and holes. */
import type { Point, Wall } from "../../wire";
import { between, type Box, boxOf, distance, heading, plus } from "../geometry/points";
import { paintCurtain } from "./curtains";
import { paintDoor } from "./doors";
import {
  type Ctx,
  DETAIL_SCALE,
  INK,
  withTransform,
  seeded,
  SHADOW_DIRECTION,
  shape,
  rectangle,
  stroke,
  tone,
  trace,
  type PaintView,
} from "./canvas";
import { GLASS, isSeeThrough, type Material, materialOf } from "./materials";
import { cracks, dust } from "./rubble";

const LOW_WALL = 0.5;

/** A part of a wall that still stands, and how far along the wall it starts and ends. */
export interface WallPiece {
  from: Point;
  to: Point;
  start: number;
  end: number;
}

export interface WallShape {
  wall: Wall;
  length: number;
  material: Material;
  thickness: number;
  /** The parts that still stand. An open door has none. */
  pieces: WallPiece[];
  box: Box;
}

export function wallShapeOf(wall: Wall): WallShape {
  const length = distance(wall.from, wall.to);
  const pieces: WallPiece[] = [];
  const at = (along: number) => between(wall.from, wall.to, along / length);
  let start = 0;
  for (const [end, next, body] of [...wall.worn, [length, length, 0] as const]) {
    if (body) continue;
    if (end > start + 1e-3) pieces.push({ from: at(start), to: at(end), start, end });
    start = next;
  }
  const material = materialOf(wall);
  const isDoor = wall.kind === "door";
  return {
    wall,
    length,
    material,
    thickness: material.thickness * (wall.height <= LOW_WALL ? 0.72 : 1),
    pieces: isDoor && wall.state === "open" ? [] : pieces,
    box: boxOf([wall.from, wall.to], isDoor ? 1.6 : 1.2),
  };
}

export const alongWall = (ctx: Ctx, { wall }: WallShape, paint: () => void) =>
  withTransform(ctx, wall.from, heading(wall.from, wall.to), paint);

export function paintWallShadows({ ctx, scale }: PaintView, runs: WallShape[]): void {
  if (scale < DETAIL_SCALE) return;
  ctx.fillStyle = "rgba(2,4,12,0.17)";
  for (const share of [0.45, 0.72, 1]) {
    ctx.beginPath();
    for (const { wall, pieces, thickness } of runs) {
      if (isSeeThrough(wall)) continue;
      const reach = thickness / 2 + share * Math.min(0.7, 0.04 + wall.height * 0.19);
      for (const { from, to } of pieces) {
        // All the quads must wind the same way, or they would cancel where they overlap.
        const turned =
          (to[0] - from[0]) * SHADOW_DIRECTION[1] < (to[1] - from[1]) * SHADOW_DIRECTION[0];
        const [a, b] = turned ? [to, from] : [from, to];
        trace(ctx, [a, b, plus(b, SHADOW_DIRECTION, reach), plus(a, SHADOW_DIRECTION, reach)]);
      }
    }
    ctx.fill();
  }
}

export function paintWallRubble({ ctx }: PaintView, run: WallShape): void {
  const { colour, debris } = run.material;
  for (const [start, end, body] of run.wall.worn) {
    const random = seeded(`${run.wall.id} ${start}`);
    const width = end - start;
    alongWall(ctx, run, () => {
      ctx.translate((start + end) / 2, 0);
      if (!body) dust(ctx, tone(colour, 0.2), width / 2 + 0.4, 0.85);
      const count = Math.min(200, width * (body ? 7 : 34));
      debris(
        ctx,
        random,
        colour,
        count,
        width / 2 + (body ? 0 : 0.25),
        body ? 0.36 : 0.85,
        body ? 0.04 : 0.075,
      );
    });
  }
}

/** Returns a piece's outline, along x: square at a wall's end, and ragged at a hole. */
function outline({ wall, length, thickness }: WallShape, { start, end }: WallPiece): Point[] {
  const half = thickness / 2;
  const random = seeded(`${wall.id} ${start}`);
  const overhang = wall.kind === "window" ? 0 : half;
  const tip = (x: number, way: number, whole: boolean): Point[] =>
    whole
      ? [
          [x + way * overhang, -way * half],
          [x + way * overhang, way * half],
        ]
      : [-1, -0.5, 0, 0.5, 1].map((y, i) => [
          x + way * (i % 2 ? 0.07 : -0.08) * (0.3 + random()),
          way * y * half,
        ]);
  return [...tip(end, 1, end > length - 1e-3), ...tip(start, -1, start < 1e-3)];
}

function paintCourses(
  ctx: Ctx,
  { material, thickness }: WallShape,
  { start, end }: WallPiece,
): void {
  const [size, courses] = material.joints ?? [0, 0];
  const depth = thickness / courses;
  for (let course = 0; course < courses; course++) {
    const y = course * depth - thickness / 2;
    const random = seeded(`${course}`);
    const last = Math.min(end - 0.06, start + 400);
    for (let x = (Math.floor(start / size) + course / 2) * size; x < last; x += size) {
      const [left, right] = [Math.max(x, start + 0.06), Math.min(x + size, last)];
      ctx.fillStyle = `rgba(20,8,8,${random() * 0.22})`;
      if (right > left) ctx.fillRect(left, y, right - left, depth);
      ctx.fillStyle = "rgba(14,10,12,0.45)";
      if (x === left) ctx.fillRect(x, y, 0.02, depth);
    }
    ctx.fillStyle = "rgba(14,10,12,0.45)";
    if (course) ctx.fillRect(start, y - 0.009, end - start, 0.018);
  }
}

function paintGlass(ctx: Ctx, run: WallShape, piece: WallPiece): void {
  const { start, end } = piece;
  const middle = (start + end) / 2;
  rectangle(ctx, middle, 0, end - start, 0.34, "rgba(120,205,240,0.12)");
  shape(ctx, outline(run, piece), "#3f89ad", "#c4ecfa");
  const panes = Math.min(200, Math.max(1, Math.round(run.length / 1.2)));
  for (let i = 0; i <= panes; i++) {
    const x = (i * run.length) / panes;
    if (x > start - 0.01 && x < end + 0.01) rectangle(ctx, x, 0, 0.06, 0.19, "#d5dde5", 0, INK);
    for (const glint of [x + 0.3, x + 0.45])
      if (glint > start + 0.1 && glint < end - 0.2)
        shape(
          ctx,
          [
            [glint, 0.05],
            [glint + 0.07, -0.05],
            [glint + 0.13, -0.05],
            [glint + 0.06, 0.05],
          ],
          "#c4ecfa",
        );
  }
}

export function paintIfCurtain(ctx: Ctx, run: WallShape): void {
  if (!run.wall.passable || run.wall.kind === "door") return;
  alongWall(ctx, run, () => {
    for (const { start, end } of run.pieces) paintCurtain(ctx, start, end, run.material.colour);
  });
}

export function paintCracks(ctx: Ctx, { wall, thickness, material }: WallShape): void {
  for (const [start, end, body] of wall.worn) {
    if (!body || (wall.kind === "door" && wall.state === "open")) continue;
    rectangle(ctx, (start + end) / 2, 0, end - start, thickness, "rgba(10,8,10,0.22)");
    cracks(ctx, seeded(wall.id), start, end, thickness * 0.6, material === GLASS ? "#ffffff" : INK);
  }
}

/** Paints walls as plain lines when zoomed out, with one stroke for each material. */
function paintDistant({ ctx, scale }: PaintView, runs: WallShape[]): void {
  for (const material of new Set(runs.map((run) => run.material))) {
    ctx.beginPath();
    for (const run of runs)
      if (run.material === material) for (const { from, to } of run.pieces) trace(ctx, [from, to]);
    stroke(ctx, material.colour, Math.max(material.thickness, 1 / scale));
  }
}

export function paintWalls(view: PaintView, runs: WallShape[]): void {
  const { ctx } = view;
  if (view.scale < DETAIL_SCALE) return paintDistant(view, runs);
  const each = (kind: Wall["kind"], paint: (run: WallShape, piece: WallPiece) => void) => {
    for (const run of runs)
      if (run.wall.kind === kind && !run.wall.passable)
        alongWall(ctx, run, () => run.pieces.forEach((piece) => paint(run, piece)));
  };
  // Every outline goes under every fill, so that joined walls merge.
  each("wall", (run, piece) => {
    ctx.beginPath();
    trace(ctx, outline(run, piece));
    ctx.closePath();
    stroke(ctx, INK, run.wall.height <= LOW_WALL ? 0.035 : 0.075);
  });
  each("wall", (run, piece) => {
    const isLow = run.wall.height <= LOW_WALL;
    shape(ctx, outline(run, piece), tone(run.material.colour, isLow ? -0.14 : 0));
    if (view.scale > 24) paintCourses(ctx, run, piece);
  });
  each("window", (run, piece) => paintGlass(ctx, run, piece));
  for (const run of runs) {
    paintIfCurtain(ctx, run);
    if (run.wall.kind === "door")
      alongWall(ctx, run, () => paintDoor(ctx, run.wall, run.material, run.length));
    if (run.wall.worn.length) alongWall(ctx, run, () => paintCracks(ctx, run));
  }
}
