/** Places each object's look on its hexes. */
import { lookUp } from "../../ui/lookUp";
import type { MapObject, Point } from "../../wire";
import { type Box, boxOf, dot, heading, minus, plus, polar, TAU } from "../geometry/points";
import { centre } from "../geometry/hexes";
import { block, INDOORS } from "./indoors";
import {
  DETAIL_SCALE,
  disc,
  INK,
  withTransform,
  seeded,
  SHADOW_DIRECTION,
  rectangle,
  type PaintView,
} from "./canvas";
import type { Look, PaintArgs } from "./look";
import { MATERIALS } from "./materials";
import { dome, OUTDOORS } from "./outdoors";
import { chips, dust } from "./rubble";
import { LADDER } from "./stairs";
import { VEHICLES } from "./vehicles";

const LOOKS: Record<string, Look> = { ...VEHICLES, ...OUTDOORS, ...INDOORS, ladder: LADDER };

/** One drawing of an object. A stack of crates over three hexes has three. */
export interface Prop {
  thing: MapObject;
  look: Look;
  at: Point;
  angle: number;
  w: number;
  h: number;
  seed: string;
  box: Box;
}

const post = ({ ctx, colour, w }: PaintArgs) =>
  disc(ctx, 0, 0, w / 2, dome(ctx, colour, w / 2), INK);

export function lookOf({ look, material, sharp, width, ladder }: MapObject): Look {
  const known =
    lookUp(LOOKS, look) ?? (ladder ? LADDER : lookUp(LOOKS, sharp ? "spikes" : material));
  if (known) return known;
  const { colour, debris } = lookUp(MATERIALS, material) ?? { colour: "#737b88", debris: chips };
  const side = Math.max(0.24, width * 0.82);
  const round = width < 0.6;
  return { colour, debris, size: [side, side], round, paint: round ? post : block };
}

export function propsOf(thing: MapObject): Prop[] {
  const look = lookOf(thing);
  const centres = [thing.at, ...thing.also].map(centre);
  const facing = (thing.facing * TAU) / 6;
  const prop = (at: Point, angle: number, [w, h]: [number, number], part = 0): Prop => {
    return {
      thing,
      look,
      at,
      angle,
      w,
      h,
      seed: `${thing.id} ${part}`,
      box: boxOf([at], Math.max(w, h) * 0.75 + 1.1),
    };
  };
  const [first, second] = centres as [Point, Point?];
  const middle = centres.reduce((sum, at) => plus(sum, at, 1 / centres.length), [0, 0]);
  if (second && look.spans === "big") {
    const side = Math.sqrt(centres.length) * 1.1;
    return [prop(middle, 0, [side, side])];
  }
  if (second && look.spans === "long") {
    // The hexes give the object's axis. Its facing only says which end is the front.
    const lie = heading(first, second);
    const fits = (at: Point) =>
      Math.abs(dot(minus(at, middle), polar(lie + TAU / 4))) < 0.01 &&
      Math.abs(dot(minus(at, middle), polar(lie))) < centres.length / 2;
    const angle = Math.cos(lie - facing) < 0 ? lie + TAU / 2 : lie;
    if (centres.every(fits))
      return [prop(middle, angle, [look.size[0] + centres.length - 1, look.size[1]])];
  }
  return centres.map((at, part) => prop(at, facing, look.size, part));
}

const paintArgsOf = ({ ctx }: PaintView, { thing, look, w, h, seed }: Prop): PaintArgs => ({
  ctx,
  w,
  h,
  colour: thing.colour ?? look.colour,
  random: seeded(seed),
});

function silhouette(
  { ctx }: PaintView,
  { look, at, angle, w, h }: Prop,
  shift: number,
  grow: number,
  fill: string,
) {
  const [x, y] = plus(at, SHADOW_DIRECTION, shift);
  if (look.round) disc(ctx, x, y, (w + grow) / 2, fill);
  else
    withTransform(ctx, [x, y], angle, () => rectangle(ctx, 0, 0, w + grow, h + grow, fill, 0.14));
}

/** Paints the shadow of a whole object, or the remains of a broken one. */
export function paintShadowOrWreck(view: PaintView, prop: Prop): void {
  if (view.scale < DETAIL_SCALE) return;
  const { thing, look, w, h } = prop;
  if (thing.broken) {
    const args = paintArgsOf(view, prop);
    const [x, y] = [Math.max(0.45, w * 0.56), Math.max(0.45, h * 0.56)];
    withTransform(view.ctx, prop.at, prop.angle, () => {
      dust(view.ctx, INK, x * 1.3, y * 1.3);
      look.wreck?.(args);
      (look.debris ?? chips)(
        view.ctx,
        args.random,
        args.colour,
        Math.min(120, 8 + w * h * 16),
        x,
        y,
        0.07,
      );
    });
    return;
  }
  const reach = Math.min(0.45, 0.06 + thing.height * 0.15);
  for (const share of [0.15, 0.55, 1])
    silhouette(view, prop, reach * share, 0.08, "rgba(2,4,12,0.19)");
}

export function paintProp(view: PaintView, prop: Prop): void {
  if (prop.thing.broken) return;
  const args = paintArgsOf(view, prop);
  if (view.scale < DETAIL_SCALE) silhouette(view, prop, 0, 0, args.colour);
  else withTransform(view.ctx, prop.at, prop.angle, () => prop.look.paint(args));
}
