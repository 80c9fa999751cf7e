/** Paints floors: their surfaces, edges, cracks and holes, and what falls from them. */
import { lookUp } from "../../ui/lookUp";
import type { Board, Floor, Hex, Point } from "../../wire";
import { isGlass } from "../geometry/floorIndex";
import { centre, fromKey } from "../geometry/hexes";
import { type Box, boxOf, cornersOf, intersection, plus, polar, TAU } from "../geometry/points";
import {
  type Ctx,
  DETAIL_SCALE,
  fillBox,
  INK,
  line,
  type PaintView,
  seeded,
  SHADOW_DIRECTION,
  stroke,
  tone,
  trace,
  withTransform,
} from "./canvas";
import { type FloorShape, holeOutlines } from "./floorShapes";
import { GLASS, MATERIALS } from "./materials";
import { chips, dust } from "./rubble";
import { paintSteps } from "./stairs";
import { fillSurface, type Surface, SURFACES } from "./surfaces";

const SURFACE_BY_MATERIAL: Record<string, string> = {
  wood: "planks",
  furniture: "planks",
  brick: "cobbles",
  inside_wall: "tiles",
  cloth: "carpet",
  metal_door: "grating",
  armoured_wall: "dock",
};

const surfaceOf = ({ look, material }: Floor): Surface =>
  lookUp(SURFACES, look) ?? SURFACES[lookUp(SURFACE_BY_MATERIAL, material) ?? "concrete"]!;

function traceLoops(ctx: Ctx, loops: Point[][]): void {
  for (const loop of loops) {
    trace(ctx, loop);
    ctx.closePath();
  }
}

const rimOf = ({ loops }: FloorShape) => loops.map(({ points }) => points);

/** Clips to a floor, less its holes. The caller restores the context. */
export function clipToFloor(ctx: Ctx, shape: FloorShape): void {
  const { holes, box } = shape;
  const rim = rimOf(shape);
  for (const outlines of holes.length ? [rim, [cornersOf(box), ...holes]] : [rim]) {
    ctx.beginPath();
    traceLoops(ctx, outlines);
    ctx.clip("evenodd");
  }
}

/** Paints the shadow that a floor casts on what is below it. */
export function paintFloorShadow({ ctx }: PaintView, shape: FloorShape): void {
  if (isGlass(shape.floor)) return;
  for (const reach of shape.isTread ? [0.12] : [0.14, 0.3]) {
    ctx.save();
    ctx.translate(...plus([0, 0], SHADOW_DIRECTION, reach));
    clipToFloor(ctx, shape);
    fillBox(ctx, shape.box, "rgba(2,4,12,0.24)");
    ctx.restore();
  }
}

function paintPanes(ctx: Ctx, { hexes }: FloorShape, box: Box): void {
  fillBox(ctx, box, "rgba(120,205,240,0.26)");
  ctx.beginPath();
  for (const middle of hexes.map(centre))
    for (const [aside, half] of [
      [-0.1, 0.24],
      [0.04, 0.14],
    ] as const) {
      const at = plus(middle, [aside, aside]);
      trace(ctx, [plus(at, [-half, half]), plus(at, [half, -half])]);
    }
  stroke(ctx, "rgba(220,244,255,0.45)", 0.04);
}

/** Paints a floor's surface. `decorate` paints whatever lies on it, and is clipped to it. */
export function paintFloor(view: PaintView, board: Board, shape: FloorShape, decorate: () => void) {
  const { ctx } = view;
  const { floor } = shape;
  const box = intersection(view.box, shape.box);
  ctx.save();
  clipToFloor(ctx, shape);
  if (isGlass(floor)) paintPanes(ctx, shape, box);
  else if (shape.isTread) paintSteps(ctx, board, shape, floor.colour ?? surfaceOf(floor).colour);
  else {
    fillSurface(view, surfaceOf(floor), box, floor.colour);
    decorate();
  }
  ctx.restore();
}

const materialOf = ({ material }: Floor) =>
  lookUp(MATERIALS, material) ?? { colour: "#8d929c", debris: chips };

function paintCracks(ctx: Ctx, floor: Floor, hex: Hex): void {
  const random = seeded(`${floor.id} ${hex.join()}`);
  for (let n = 0; n < 6; n++) {
    const points = [0.03, 0.2, 0.34, 0.5].map((out) =>
      plus(centre(hex), polar(((n + random() * 0.7) * TAU) / 6, out)),
    );
    line(ctx, points, isGlass(floor) ? "#ffffffcc" : INK, 0.026);
  }
}

/** Paints a floor's rim, the lips over its drops, the edges of its holes, and its cracks. */
export function paintFloorEdges({ ctx, scale }: PaintView, shape: FloorShape): void {
  const { floor, lips, holes } = shape;
  const pale = isGlass(floor) ? "#d5dde5" : tone(floor.colour ?? surfaceOf(floor).colour, 0.36);
  const outline = (dark: number, light: number) => {
    stroke(ctx, INK, dark);
    stroke(ctx, pale, light);
  };
  ctx.beginPath();
  traceLoops(ctx, rimOf(shape));
  if (isGlass(floor)) outline(0.12, 0.06);
  else stroke(ctx, `${INK}b0`, 0.04);
  ctx.beginPath();
  for (const lip of shape.isTread ? [] : lips) trace(ctx, lip);
  ctx.lineCap = "round";
  outline(0.14, 0.075);
  ctx.lineCap = "butt";
  ctx.beginPath();
  traceLoops(ctx, holes);
  outline(0.1, 0.035);
  if (scale < DETAIL_SCALE) return;
  for (const [key, body] of Object.entries(floor.worn))
    if (body) paintCracks(ctx, floor, fromKey(key));
}

/** The pieces of a floor, on the surface under one of its holes. */
export interface Fall {
  floor: Floor;
  hex: Hex;
  box: Box;
}

export const fallOf = (floor: Floor, hex: Hex): Fall => ({
  floor,
  hex,
  box: boxOf([centre(hex)], 1.2),
});

/** Paints the debris under a hole, and a dashed line where the hole is overhead. */
export function paintFall({ ctx, scale }: PaintView, { floor, hex }: Fall): void {
  if (scale < DETAIL_SCALE) return;
  const { colour, debris } = isGlass(floor) ? GLASS : materialOf(floor);
  withTransform(ctx, centre(hex), 0, () => {
    dust(ctx, tone(colour, 0.2), 0.95, 0.95);
    debris(ctx, seeded(`${floor.id} ${hex.join()}`), colour, 30, 0.8, 0.8, 0.075);
  });
  ctx.beginPath();
  traceLoops(ctx, holeOutlines([hex]));
  ctx.setLineDash([0.07, 0.07]);
  stroke(ctx, "#f4f1e8a0", 0.03);
  ctx.setLineDash([]);
}
