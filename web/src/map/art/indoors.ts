/** Furniture and freight. */
import { polar, TAU } from "../geometry/points";
import { bar, disc, INK, withTransform, ring, rectangle, tone } from "./canvas";
import type { Look, PaintArgs } from "./look";
import { dome } from "./outdoors";
import { splinters } from "./rubble";

const WOOD = "#8d6a44";
const GOODS = ["#a9824f", "#96703f", "#b79663", "#55718a", "#a9824f", "#8a4a42", "#66805c"];

/** Paints a plain top with a lit bevel. */
export function block({ ctx, colour, w, h }: PaintArgs): void {
  rectangle(ctx, 0, 0, w, h, tone(colour, -0.3), 0.04, INK);
  rectangle(
    ctx,
    -w * 0.01,
    -h * 0.015,
    w - Math.min(0.09, w / 4),
    h - Math.min(0.1, h / 4),
    colour,
    0.03,
    tone(colour, 0.15),
  );
}

function crate({ ctx, colour, w, h, random }: PaintArgs): void {
  const wood = tone(colour, random() * 0.2 - 0.15);
  ctx.rotate((random() - 0.5) * 0.16);
  rectangle(ctx, 0, 0, w, h, tone(wood, 0.08), 0.02, INK);
  rectangle(ctx, 0, 0, w * 0.76, h * 0.76, tone(wood, -0.25), 0, tone(wood, -0.55));
  const [x, y] = [w * 0.38, h * 0.38];
  for (const plank of [-0.5, 0, 0.5])
    bar(ctx, -x, plank * y, x, plank * y, tone(wood, -0.55), 0.016);
  const way = random() < 0.5 ? x : -x;
  bar(ctx, -way, -y, way, y, tone(wood, -0.55), 0.13);
  bar(ctx, -way, -y, way, y, tone(wood, 0.08), 0.095);
  for (const u of [-1, 1])
    for (const v of [-1, 1]) rectangle(ctx, u * w * 0.43, v * h * 0.43, 0.09, 0.09, "#3b3d44");
}

function cartons({ ctx, w, h, random }: PaintArgs): void {
  const count = Math.max(1, Math.round(w / 0.36));
  for (let i = 0; i < count; i++)
    for (const side of [-1, 1]) {
      if (random() < 0.14) continue;
      const [x, y] = [((i + 0.5) / count - 0.5) * (w - 0.08), side * h * 0.215];
      const [colour, size] = [GOODS[Math.floor(random() * GOODS.length)]!, 0.23 + random() * 0.08];
      rectangle(ctx, x, y, size, h * 0.36, tone(colour, -0.1), 0.01, INK);
      bar(ctx, x - size / 2, y, x + size / 2, y, tone(colour, 0.2), 0.035);
    }
}

export const INDOORS: Record<string, Look> = {
  crate: { colour: "#9c7747", size: [0.8, 0.78], debris: splinters, paint: crate },
  barrel: {
    colour: "#3f6b96",
    size: [0.66, 0.66],
    round: true,
    paint({ ctx, colour, w, random }) {
      disc(ctx, 0, 0, w / 2, tone(colour, 0.15), INK);
      disc(ctx, 0, 0, w * 0.42, dome(ctx, tone(colour, -0.1), w / 2), tone(colour, -0.5));
      ring(ctx, 0, 0, w * 0.27, tone(colour, -0.3), 0.015);
      disc(ctx, ...polar(random() * TAU, w * 0.27), 0.045, "#c3c7cc", INK);
    },
  },
  pallet: {
    colour: WOOD,
    size: [0.88, 0.8],
    debris: splinters,
    paint(args) {
      const { ctx, colour, w, h } = args;
      for (let i = -2; i <= 2; i++) rectangle(ctx, i * w * 0.21, 0, w * 0.15, h, colour, 0, INK);
      cartons({ ...args, w: w * 0.85, h: h * 0.9 });
    },
  },
  shelving: {
    colour: "#b0622f",
    size: [0.98, 0.74],
    spans: "long",
    debris: splinters,
    paint(args) {
      const { ctx, colour, w, h } = args;
      rectangle(ctx, 0, 0, w, h, "#22252c", 0, INK);
      cartons(args);
      const bays = Math.max(1, Math.round(w));
      for (const side of [-1, 1]) {
        rectangle(ctx, 0, (side * h) / 2, w, 0.06, colour, 0, INK);
        for (let i = 0; i <= bays; i++)
          rectangle(ctx, (i / bays - 0.5) * w, (side * h) / 2, 0.09, 0.1, "#56779e", 0, INK);
      }
    },
  },
  container: {
    colour: "#8d4336",
    size: [1, 1],
    spans: "long",
    paint(args) {
      const { ctx, colour, w, h } = args;
      block(args);
      for (let x = 0.16 - w / 2; x < w / 2 - 0.1; x += 0.15) {
        bar(ctx, x, -h * 0.4, x, h * 0.4, tone(colour, -0.32), 0.05);
        bar(ctx, x + 0.04, -h * 0.4, x + 0.04, h * 0.4, tone(colour, 0.12), 0.018);
      }
    },
  },
  pillar: {
    colour: "#93969a",
    size: [0.6, 0.6],
    paint(args) {
      block(args);
      disc(
        args.ctx,
        0,
        0,
        0.21,
        dome(args.ctx, tone(args.colour, 0.15), 0.21),
        tone(args.colour, -0.5),
      );
    },
  },
  counter: {
    colour: "#8b7a66",
    size: [1, 0.56],
    spans: "long",
    debris: splinters,
    paint(args) {
      const { ctx, w, random } = args;
      block(args);
      for (let x = 0.45 - w / 2; x < w / 2; x += 0.95) {
        rectangle(ctx, x, -0.05, 0.22, 0.17, "#262a32", 0.02, INK);
        rectangle(ctx, x, -0.07, 0.15, 0.06, "#7fc4b4");
        disc(ctx, x + 0.3, random() * 0.2 - 0.06, 0.06, "#d8d3c5");
      }
    },
  },
  desk: {
    colour: "#7b5638",
    size: [0.9, 0.54],
    spans: "long",
    debris: splinters,
    paint(args) {
      const { ctx, w, random } = args;
      rectangle(ctx, 0, 0.33, 0.3, 0.28, "#2b303b", 0.1, INK);
      block(args);
      rectangle(ctx, 0, -0.12, 0.34, 0.07, "#9fd0e8", 0.01, INK);
      rectangle(ctx, 0, 0.07, 0.28, 0.1, "#2b303b", 0.01);
      withTransform(ctx, [w * 0.32, 0], random() - 0.5, () =>
        rectangle(ctx, 0, 0, 0.14, 0.2, "#d8d3c5"),
      );
    },
  },
  table: {
    colour: "#a53f3f",
    size: [0.6, 0.6],
    round: true,
    debris: splinters,
    paint({ ctx, colour }) {
      for (const side of [-1, 1]) rectangle(ctx, side * 0.35, 0, 0.24, 0.32, colour, 0.08, INK);
      disc(ctx, 0, 0, 0.3, dome(ctx, "#aaa595", 0.4), INK);
      for (const side of [-1, 1]) disc(ctx, side * 0.15, 0, 0.07, "#e6e2d6", "#77736a");
    },
  },
  sofa: {
    colour: "#3f6658",
    size: [0.94, 0.54],
    spans: "long",
    debris: splinters,
    paint({ ctx, colour, w, h }) {
      rectangle(ctx, 0, 0, w, h, tone(colour, -0.25), 0.1, INK);
      const seats = Math.max(1, Math.round(w * 2));
      for (let i = 0; i < seats; i++)
        rectangle(
          ctx,
          ((i + 0.5) / seats - 0.5) * (w - 0.2),
          0.06,
          (w - 0.2) / seats,
          h - 0.18,
          colour,
          0.05,
          tone(colour, -0.5),
        );
    },
  },
  stove: {
    colour: "#8d949c",
    size: [0.9, 0.62],
    spans: "long",
    paint(args) {
      const { ctx, w } = args;
      block(args);
      for (let x = 0.25 - w / 2; x < w / 2 - 0.15; x += 0.36)
        for (const y of [-0.13, 0.12])
          disc(ctx, x, y, 0.095, "#1a1c22", x * y > 0 ? "#e2703a" : "#444a54");
    },
  },
  washer: {
    colour: "#a3abb2",
    size: [0.8, 0.72],
    paint(args) {
      const { ctx, colour } = args;
      block(args);
      rectangle(ctx, 0, 0.25, 0.66, 0.1, tone(colour, -0.5), 0.02);
      disc(ctx, 0.22, 0.25, 0.03, "#8fe0b0");
      disc(ctx, 0, -0.07, 0.23, tone(colour, 0.3), INK);
      disc(ctx, 0, -0.07, 0.17, dome(ctx, "#35506a", 0.17), INK);
    },
  },
  safe: {
    colour: "#5d6a76",
    size: [0.74, 0.7],
    paint(args) {
      const { ctx } = args;
      block(args);
      for (const x of [-0.19, 0, 0.19])
        for (const y of [-0.14, 0.12]) rectangle(ctx, x, y, 0.14, 0.22, "#d9b24a", 0.02, "#6b5216");
    },
  },
};
