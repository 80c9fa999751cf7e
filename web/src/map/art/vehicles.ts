import { bar, type Ctx, disc, INK, withTransform, shape, rectangle, tone } from "./canvas";
import type { Look, PaintArgs } from "./look";
import { chips, shards } from "./rubble";

const SIDES = [-1, 1];

/** Returns a gradient for bodywork that darkens at the sides. */
function gloss(ctx: Ctx, colour: string, h: number): CanvasGradient {
  const paint = ctx.createLinearGradient(0, -h / 2, 0, h / 2);
  paint.addColorStop(0, tone(colour, -0.25));
  paint.addColorStop(0.25, tone(colour, 0.12));
  paint.addColorStop(0.7, colour);
  paint.addColorStop(1, tone(colour, -0.45));
  return paint;
}

function chassis({ ctx, colour, w, h }: PaintArgs, round: number): void {
  for (const side of SIDES)
    for (const end of SIDES)
      rectangle(ctx, end * w * 0.3, side * h * 0.47, 0.32, 0.13, "#0c0d11", 0.04);
  rectangle(ctx, 0, 0, w, h, gloss(ctx, colour, h), round, INK);
  for (const side of SIDES) {
    rectangle(ctx, w / 2 - 0.06, side * h * 0.28, 0.07, 0.17, "#f5ecc8", 0.03);
    rectangle(ctx, 0.04 - w / 2, side * h * 0.28, 0.05, 0.17, "#e0453c", 0.02);
  }
}

function glazing(ctx: Ctx, x: number, w: number, h: number): void {
  const glass = ctx.createLinearGradient(x - w / 2, -h / 2, x + w / 2, h / 2);
  glass.addColorStop(0, "#35506a");
  glass.addColorStop(0.55, "#101823");
  glass.addColorStop(1, "#456682");
  rectangle(ctx, x, 0, w, h, glass, Math.min(0.19, w / 3), INK);
}

function car(args: PaintArgs): void {
  const { ctx, colour, w, h } = args;
  chassis(args, 0.22);
  glazing(ctx, -w * 0.06, w * 0.6, h * 0.82);
  for (const side of SIDES) {
    bar(ctx, w * 0.05, side * h * 0.28, w * 0.19, side * h * 0.39, colour, 0.035);
    bar(ctx, -w * 0.22, side * h * 0.28, -w * 0.32, side * h * 0.39, colour, 0.045);
    bar(ctx, w * 0.27, side * h * 0.24, w * 0.44, side * h * 0.16, tone(colour, -0.25), 0.016);
    rectangle(ctx, w * 0.15, side * h * 0.55, 0.07, 0.1, colour, 0.03, INK);
  }
  rectangle(ctx, -w * 0.085, 0, w * 0.33, h * 0.65, gloss(ctx, tone(colour, 0.08), h * 0.9), 0.08);
}

function van(args: PaintArgs): void {
  const { ctx, colour, w, h } = args;
  chassis(args, 0.14);
  glazing(ctx, w / 2 - 0.46, 0.4, h * 0.84);
  const length = Math.max(0.2, w - 0.6);
  rectangle(
    ctx,
    -0.22,
    0,
    length,
    h * 0.86,
    gloss(ctx, tone(colour, 0.1), h * 1.2),
    0.06,
    tone(colour, -0.5),
  );
  for (const y of [-0.27, -0.09, 0.09, 0.27])
    bar(ctx, -0.1 - length / 2, y * h, length / 2 - 0.55, y * h, tone(colour, -0.2), 0.03);
  rectangle(ctx, length / 2 - 0.4, 0, 0.16, 0.3, tone(colour, -0.35), 0.03);
  for (const side of SIDES)
    rectangle(ctx, w / 2 - 0.42, side * h * 0.55, 0.07, 0.12, "#20232a", 0.02);
}

function wreck({ ctx, colour, w, h, random }: PaintArgs): void {
  rectangle(ctx, 0, 0, w, h, "rgba(6,6,9,0.4)", 0.3);
  for (const side of SIDES)
    bar(ctx, -w * 0.4, side * h * 0.2, w * 0.38, side * h * 0.26, "#43464d", 0.05);
  for (const end of SIDES)
    withTransform(ctx, [end * w * 0.33, (random() - 0.5) * h * 1.2], random() * 3, () => {
      shape(
        ctx,
        [
          [-0.26, -0.15],
          [0.2, -0.2],
          [0.28, 0.1],
          [0, 0.09],
          [-0.2, 0.2],
        ],
        tone(colour, -0.35),
        INK,
      );
      disc(ctx, 0.3, 0.25, 0.14, "#111217");
      disc(ctx, 0.3, 0.25, 0.06, "#6c7078");
    });
  shards(ctx, random, "#8fd3ee", 14, w * 0.6, h * 0.7, 0.05);
}

const CAR: Look = {
  colour: "#8f3a38",
  size: [0.92, 0.86],
  spans: "long",
  debris: chips,
  paint: car,
  wreck,
};

export const VEHICLES: Record<string, Look> = {
  car: CAR,
  taxi: {
    ...CAR,
    colour: "#c4982d",
    paint(args) {
      car(args);
      rectangle(args.ctx, -args.w * 0.08, 0, 0.12, 0.32, "#f7efd2", 0.03, INK);
    },
  },
  van: { ...CAR, colour: "#9299a1", size: [1, 0.96], paint: van },
  forklift: {
    ...CAR,
    colour: "#c48f24",
    size: [0.95, 0.7],
    paint({ ctx, colour, w, h }) {
      for (const side of SIDES) {
        rectangle(ctx, w * 0.32, side * h * 0.24, w * 0.4, 0.08, "#a3aab3", 0.02, INK);
        for (const x of [-0.34, 0])
          rectangle(ctx, x * w, side * h * 0.5, w * 0.16, 0.15, "#0c0d11", 0.04);
      }
      rectangle(ctx, -w * 0.19, 0, w * 0.62, h, gloss(ctx, colour, h), 0.13, INK);
      rectangle(ctx, w * 0.14, 0, 0.11, h * 1.05, "#30343c", 0.02, INK);
      rectangle(ctx, -w * 0.11, 0, w * 0.32, h * 0.76, "#181b21", 0.04);
      for (const x of [-0.24, -0.155, -0.07, 0.02])
        bar(ctx, x * w, -h * 0.38, x * w, h * 0.38, "#666c76", 0.035);
      disc(ctx, -w * 0.38, 0, 0.06, "#ff8a3c", INK);
    },
  },
  boat: {
    ...CAR,
    colour: "#9aa3a8",
    size: [1, 0.92],
    wreck: undefined,
    paint({ ctx, colour, w, h }) {
      for (const [share, fill] of [
        [1, colour],
        [0.84, "#5b4632"],
      ] as const) {
        const [x, y] = [w / 2 - (1 - share) * 0.6, (h / 2) * share];
        ctx.beginPath();
        ctx.moveTo(-x, -y * 0.85);
        ctx.bezierCurveTo(0, -y * 1.1, x * 0.6, -y * 1.1, x, 0);
        ctx.bezierCurveTo(x * 0.6, y * 1.1, 0, y * 1.1, -x, y * 0.85);
        ctx.fillStyle = fill;
        ctx.fill();
      }
      glazing(ctx, w * 0.07, w * 0.24, h * 0.66);
      rectangle(ctx, 0, 0, w * 0.24, h * 0.66, colour, 0.05, INK);
      rectangle(ctx, -w / 2, 0, 0.24, 0.24, "#22252c", 0.06, INK);
    },
  },
};
