/** Scenery that covers an area: a colour, a grain and a pattern of joints or marks. */
import type { Point } from "../../wire";
import { type Box, boxOf, intersection } from "../geometry/points";
import {
  Batch,
  DETAIL_SCALE,
  type Ctx,
  fillBox,
  noise,
  stroke,
  trace,
  type PaintView,
} from "./canvas";
import { GRAINS } from "./textures";

type Detail = (ctx: Ctx, box: Box) => void;

export interface Surface {
  colour: string;
  grain?: keyof typeof GRAINS;
  detail?: Detail;
  /** What a raised surface is. Its cliff edge follows its own outline instead of the hexes. */
  raised?: "building" | "platform";
}

type Visit = (x: number, y: number, chance: number, parity: number) => void;

function forEachCell(
  [[left, top], [right, bottom]]: Box,
  w: number,
  h: number,
  stagger: number,
  visit: Visit,
) {
  for (let row = Math.floor(top / h) - 1; row * h < bottom + h; row++) {
    const shift = (row * stagger) % 1;
    for (let column = Math.floor(left / w - shift) - 1; (column + shift) * w < right + w; column++)
      visit((column + shift) * w, row * h, noise(column, row, 3), (column + row) & 1);
  }
}

const tiled =
  (w: number, h: number, stagger: number, variety: number, joint: number): Detail =>
  (ctx, box) => {
    const tints = [
      `rgba(0,0,6,${variety * 1.8})`,
      `rgba(0,0,6,${variety})`,
      `rgba(255,245,230,${variety / 2})`,
    ];
    forEachCell(box, w, h, stagger, (x, y, chance) => {
      const tint = tints[Math.floor(chance * 5)];
      if (tint) {
        ctx.fillStyle = tint;
        ctx.fillRect(x, y, w, h);
      }
    });
    ctx.fillStyle = `rgba(4,6,12,${joint})`;
    forEachCell(box, w, h, stagger, (x, y) => {
      ctx.fillRect(x, y, w, 0.018);
      ctx.fillRect(x, y, 0.018, h);
    });
  };

const chequered: Detail = (ctx, box) => {
  ctx.fillStyle = "rgba(8,12,20,0.3)";
  forEachCell(box, 0.36, 0.36, 0, (x, y, _, parity) => parity && ctx.fillRect(x, y, 0.36, 0.36));
};

/** Ridges `step` apart, lit on one side. */
const ribbed =
  (step: number, depth: number, axis: "x" | "y"): Detail =>
  (ctx, [[left, top], [right, bottom]]) => {
    const [from, to] = axis === "x" ? [left, right] : [top, bottom];
    const band = (at: number, width: number, colour: string) => {
      ctx.fillStyle = colour;
      if (axis === "x") ctx.fillRect(at, top, width, bottom - top);
      else ctx.fillRect(left, at, right - left, width);
    };
    for (let i = Math.floor(from / step); i * step < to; i++) {
      band(i * step, step * 0.3, `rgba(0,2,10,${depth})`);
      band((i + 0.3) * step, step * 0.16, `rgba(255,255,255,${depth / 4})`);
    }
  };

const meshed: Detail = (ctx, box) => {
  ribbed(0.13, 0.4, "x")(ctx, box);
  ribbed(0.13, 0.4, "y")(ctx, box);
};

export const ripples: Detail = (ctx, box) => {
  const swell = new Batch();
  forEachCell(box, 0.7, 0.17, 0.37, (x, y, chance) => {
    const half = 0.12 + noise(x, y) * 0.3;
    const path = swell.of(chance < 0.35 ? "rgba(130,195,225,0.17)" : "rgba(0,8,22,0.2)");
    const middle = x + chance * 0.4;
    path.moveTo(middle - half, y);
    path.quadraticCurveTo(middle, y - 0.09, middle + half, y);
    path.quadraticCurveTo(middle, y + 0.01, middle - half, y);
  });
  swell.fill(ctx);
};

const tufts: Detail = (ctx, box) => {
  ctx.beginPath();
  forEachCell(box, 0.27, 0.23, 0.41, (x, y, chance) => {
    const [u, v] = [x + chance * 0.2, y + noise(x, y) * 0.2];
    trace(ctx, [
      [u - 0.04, v - 0.07],
      [u, v],
      [u + 0.03, v - 0.09],
    ]);
  });
  stroke(ctx, "rgba(150,200,120,0.2)", 0.018);
};

export const WATER = "#16405a";

export const SURFACES: Record<string, Surface> = {
  asphalt: { colour: "#292e39", grain: "fine" },
  pavement: { colour: "#4c505b", grain: "fine", detail: tiled(0.66, 0.65, 0, 0.05, 0.32) },
  cobbles: { colour: "#383a44", detail: tiled(0.3, 0.19, 0.5, 0.1, 0.42) },
  concrete: { colour: "#43474e", grain: "fine", detail: tiled(3, 2.598, 0, 0.035, 0.4) },
  tiles: { colour: "#4b5759", detail: tiled(0.4, 0.4, 0, 0.04, 0.25) },
  marble: { colour: "#595a5c", detail: tiled(0.87, 0.87, 0.5, 0.06, 0.22) },
  chequer: { colour: "#5a6064", detail: chequered },
  planks: { colour: "#574231", detail: tiled(1.5, 0.17, 0.37, 0.09, 0.36) },
  carpet: { colour: "#4a2c35", grain: "fine" },
  grass: { colour: "#28422e", grain: "coarse", detail: tufts },
  dirt: { colour: "#3a3029", grain: "coarse" },
  gravel: { colour: "#4a4a4d", grain: "coarse" },
  water: { colour: WATER, detail: ripples },
  roof: {
    colour: "#434956",
    grain: "fine",
    detail: tiled(4.2, 0.8, 0.43, 0.05, 0.34),
    raised: "building",
  },
  shingles: { colour: "#66403a", detail: tiled(0.34, 0.26, 0.5, 0.1, 0.5), raised: "building" },
  gravel_roof: { colour: "#524f4f", grain: "coarse", raised: "building" },
  tin_roof: { colour: "#3f5254", detail: ribbed(0.26, 0.24, "x"), raised: "building" },
  dock: {
    colour: "#55565a",
    grain: "fine",
    detail: tiled(1.5, 1.299, 0, 0.04, 0.3),
    raised: "platform",
  },
  deck: { colour: "#755a3c", detail: tiled(2.6, 0.2, 0.37, 0.11, 0.6), raised: "platform" },
  grating: { colour: "#586370", detail: meshed, raised: "platform" },
  steps_across: { colour: "#5f6670", detail: ribbed(0.25, 0.5, "x"), raised: "platform" },
  steps_down: { colour: "#5f6670", detail: ribbed(0.2165, 0.5, "y"), raised: "platform" },
};

/** Returns a surface's polygon. Two points mean the rectangle between them. */
export function polygonOf(points: Point[]): Point[] {
  const [a, b] = points;
  return a && b && points.length === 2 ? [a, [b[0], a[1]], b, [a[0], b[1]]] : points;
}

export function fillSurface(view: PaintView, surface: Surface, box: Box, colour: string | null) {
  const { ctx } = view;
  fillBox(ctx, box, colour ?? surface.colour);
  if (view.scale < DETAIL_SCALE) return;
  if (surface.grain) fillBox(ctx, box, GRAINS[surface.grain]());
  surface.detail?.(ctx, box);
}

export function paintSurface(
  view: PaintView,
  surface: Surface,
  polygon: Point[],
  colour: string | null,
) {
  const { ctx } = view;
  const box = intersection(view.box, boxOf(polygon, 0.05));
  ctx.save();
  ctx.beginPath();
  trace(ctx, polygon);
  ctx.clip();
  fillSurface(view, surface, box, colour);
  ctx.restore();
}
