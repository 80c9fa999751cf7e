/** Scenery that is a line or a spot: paint, ironwork and stains. All of it lies flat. */
import type { Point, Scenery } from "../../wire";
import { distance, heading, plus, polar, TAU, between } from "../geometry/points";
import {
  bar,
  type Ctx,
  disc,
  withAlpha,
  line,
  withTransform,
  ring,
  seeded,
  shape,
  rectangle,
  tone,
  centredText,
} from "./canvas";

type Marking = (ctx: Ctx, item: Scenery) => void;

const WHITE = "#c9cdd2";
const YELLOW = "#c9a23a";
const MAX_LENGTH = 200;

/**
 * Makes a marking that runs along x from its first point to its last. A single point has length 1.
 */
const along =
  (paint: (ctx: Ctx, length: number, item: Scenery) => void): Marking =>
  (ctx, item) => {
    const [from, to] = [item.points[0]!, item.points.at(-1)!];
    const length = Math.min(distance(from, to) || 1, MAX_LENGTH);
    withTransform(ctx, between(from, to, 0.5), heading(from, to), () => paint(ctx, length, item));
  };

/** Makes a marking that is centred on its first point, and reaches to its second. */
const around =
  (usual: number, paint: (ctx: Ctx, radius: number, item: Scenery) => void): Marking =>
  (ctx, item) => {
    const [at, rim] = item.points;
    withTransform(ctx, at!, 0, () => paint(ctx, (rim && distance(at!, rim)) || usual, item));
  };

const randomFor = (item: Scenery) => seeded(item.points.join());

function blot(ctx: Ctx, radius: number, item: Scenery, fill: Ctx["fillStyle"]): void {
  const random = randomFor(item);
  const rim = Array.from({ length: 11 }, (_, i) =>
    polar((i * TAU) / 11, radius * (0.6 + random() * 0.55)),
  );
  ctx.save();
  ctx.scale(1, 0.62);
  ctx.beginPath();
  ctx.moveTo(...between(rim.at(-1)!, rim[0]!, 0.5));
  rim.forEach((point, i) =>
    ctx.quadraticCurveTo(...point, ...between(point, rim[(i + 1) % 11]!, 0.5)),
  );
  ctx.fillStyle = fill;
  ctx.fill();
  ctx.restore();
}

export const MARKINGS: Record<string, Marking> = {
  line: (ctx, { points, colour }) => line(ctx, points, withAlpha(colour ?? WHITE, 0.55), 0.06),
  dashes(ctx, { points, colour }) {
    ctx.setLineDash([0.8, 0.7]);
    line(ctx, points, withAlpha(colour ?? WHITE, 0.55), 0.07);
  },
  kerb(ctx, { points, colour }) {
    line(ctx, points, "rgba(0,0,6,0.14)", 0.5);
    line(ctx, points, "rgba(0,0,6,0.45)", 0.2);
    ctx.setLineDash([0.78, 0.02]);
    line(ctx, points, colour ?? "#70747d", 0.12);
  },
  cable(ctx, { points, colour }) {
    line(ctx, points, "rgba(0,0,6,0.35)", 0.11);
    line(ctx, points, colour ?? "#69707b", 0.05);
    ctx.setLineDash([0.05, 0.8]);
    line(ctx, points, "#23272f", 0.13);
  },
  crack(ctx, item) {
    const random = randomFor(item);
    const jitter = (point: Point) => plus(point, polar(random() * TAU, 0.08));
    const path = item.points.flatMap((to, i) =>
      i
        ? [0, 0.2, 0.4, 0.6, 0.8].map((share) => jitter(between(item.points[i - 1]!, to, share)))
        : [],
    );
    line(ctx, path, "rgba(3,4,9,0.5)", 0.025);
    for (const from of path.filter(() => random() < 0.35))
      line(ctx, [from, jitter(plus(from, polar(random() * TAU, 0.2)))], "rgba(3,4,9,0.4)", 0.016);
  },
  skid(ctx, { points }) {
    for (const side of [-0.27, 0.27])
      line(
        ctx,
        points.map(([x, y]) => [x, y + side]),
        "rgba(3,4,8,0.24)",
        0.11,
      );
  },
  crossing: along((ctx, length, { colour }) => {
    const count = Math.max(1, Math.round(length / 0.56));
    for (let i = 0; i < count; i++)
      rectangle(
        ctx,
        ((i + 0.5) / count - 0.5) * length,
        0,
        0.3,
        1.6,
        withAlpha(colour ?? WHITE, 0.46),
      );
  }),
  hazard: along((ctx, length, { colour }) => {
    rectangle(ctx, 0, 0, length, 0.2, "rgba(12,13,16,0.75)");
    ctx.clip();
    for (let x = -length / 2 - 0.2; x < length / 2; x += 0.36)
      bar(ctx, x, 0.2, x + 0.4, -0.2, withAlpha(colour ?? YELLOW, 0.75), 0.125);
  }),
  arrow: along((ctx, length, { colour }) => {
    const [tip, neck] = [length / 2, length / 2 - 0.45];
    const half: Point[] = [
      [-tip, 0.05],
      [neck, 0.05],
      [neck, 0.2],
    ];
    const mirrored = half.map(([x, y]): Point => [x, -y]).reverse();
    shape(ctx, [...half, [tip, 0], ...mirrored], withAlpha(colour ?? WHITE, 0.45));
  }),
  text: along((ctx, length, { text, colour }) =>
    centredText(
      ctx,
      text,
      Math.min(1, (length * 1.45) / (text.length || 1)),
      withAlpha(colour ?? WHITE, 0.42),
      length,
    ),
  ),
  sign: along((ctx, length, { text, colour }) => {
    const neon = colour ?? "#ff6f91";
    for (const spread of [0.3, 0.2, 0.1])
      rectangle(ctx, 0, 0, length + spread, 0.42 + spread, withAlpha(neon, 0.07), 0.2);
    rectangle(ctx, 0, 0, length, 0.42, "#14161e", 0.08, neon);
    centredText(ctx, text, 0.28, tone(neon, 0.45), length * 0.9);
  }),
  skylight: along((ctx, length) => {
    rectangle(ctx, 0, 0, length + 0.14, 1.04, "#20242c", 0.03, "#6b7380");
    const count = Math.max(1, Math.round(length / 0.5));
    for (let i = 0; i < count; i++)
      for (const y of [-0.23, 0.23])
        rectangle(
          ctx,
          ((i + 0.5) / count - 0.5) * length,
          y,
          length / count - 0.05,
          0.4,
          y < 0 ? "#7d6b4b" : "#61533d",
        );
  }),
  manhole: around(0.27, (ctx, radius) => {
    disc(ctx, 0, 0, radius * 1.15, "#444852", "#15171d");
    disc(ctx, 0, 0, radius, "#2a2b31", "#121419");
    ctx.clip();
    for (let i = -3; i <= 3; i++) {
      bar(ctx, (i * radius) / 3.5, -radius, (i * radius) / 3.5, radius, "#44454c", 0.018);
      bar(ctx, -radius, (i * radius) / 3.5, radius, (i * radius) / 3.5, "#44454c", 0.018);
    }
  }),
  drain: around(0.24, (ctx, radius) => {
    rectangle(ctx, 0, 0, radius * 2, radius, "#4b4f58", 0.02, "#14161b");
    for (let i = -2; i <= 2; i++)
      rectangle(ctx, (i * radius) / 2.8, 0, radius / 5, radius * 0.7, "#0b0c10");
  }),
  helipad: around(2, (ctx, radius, { colour }) => {
    disc(ctx, 0, 0, radius, "rgba(14,26,32,0.55)");
    ring(ctx, 0, 0, radius, withAlpha(WHITE, 0.4), 0.05);
    ring(ctx, 0, 0, radius * 0.76, withAlpha(colour ?? YELLOW, 0.62), radius * 0.08);
    for (const side of [-1, 1])
      rectangle(ctx, side * radius * 0.25, 0, radius * 0.12, radius * 0.8, "#767d84");
    rectangle(ctx, 0, 0, radius * 0.5, radius * 0.12, "#767d84");
    for (let i = 0; i < 12; i++) {
      const [x, y] = polar((i * TAU) / 12, radius);
      disc(ctx, x, y, 0.13, "rgba(110,240,170,0.16)");
      disc(ctx, x, y, 0.045, "#a5f5c8");
    }
  }),
  puddle: around(0.7, (ctx, radius, item) => {
    const sky = ctx.createLinearGradient(-radius, -radius, radius, radius);
    sky.addColorStop(0.2, withAlpha(item.colour ?? "#6f8fba", 0.24));
    sky.addColorStop(0.8, "rgba(24,38,64,0.3)");
    blot(ctx, radius * 1.2, item, "rgba(3,6,14,0.14)");
    blot(ctx, radius, item, sky);
  }),
  stain: around(0.5, (ctx, radius, item) => {
    for (const share of [1.1, 0.85, 0.5])
      blot(ctx, radius * share, item, withAlpha(item.colour ?? "#04050a", 0.15));
  }),
  litter: around(0.8, (ctx, radius, item) => {
    const random = randomFor(item);
    for (let i = 0; i < 14; i++)
      withTransform(ctx, polar(random() * TAU, random() * radius), random() * TAU, () =>
        rectangle(
          ctx,
          0,
          0,
          0.07 + random() * 0.08,
          0.07,
          withAlpha(item.colour ?? "#a9a595", 0.3 + random() * 0.4),
        ),
      );
  }),
};
