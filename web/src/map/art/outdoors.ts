/** The painters of street and rooftop objects. */
import { polar, TAU } from "../geometry/points";
import {
  bar,
  type Ctx,
  disc,
  withAlpha,
  INK,
  withTransform,
  ring,
  shape,
  rectangle,
  tone,
} from "./canvas";
import type { Look, PaintArgs } from "./look";
import { chips, leaves, splinters } from "./rubble";

/** How far along its facing a lamp hangs from its post. */
export const LAMP_REACH = 0.42;

/** Returns the gradient for a round top, lit from the upper left. */
export function dome(ctx: Ctx, colour: string, radius: number): CanvasGradient {
  const light = ctx.createRadialGradient(-radius * 0.3, -radius * 0.4, 0, 0, 0, radius * 1.1);
  light.addColorStop(0, tone(colour, 0.22));
  light.addColorStop(1, tone(colour, -0.35));
  return light;
}

function spokes(
  ctx: Ctx,
  count: number,
  inner: number,
  outer: number,
  colour: string,
  width: number,
) {
  for (let i = 0; i < count; i++)
    bar(ctx, ...polar((i * TAU) / count, inner), ...polar((i * TAU) / count, outer), colour, width);
}

function foliage({ ctx, colour, w, random }: PaintArgs): void {
  // Smaller, lighter layers, each nudged toward the light, build up a crown.
  [-0.55, -0.3, -0.05, 0.1, 0.22].forEach((light, layer) => {
    const reach = w * (0.4 - layer * 0.045);
    const fill = tone(colour, light);
    if (!layer) disc(ctx, 0, 0, reach, fill);
    for (let i = 0; i < 24; i++) {
      const [x, y] = polar(
        ((i + random()) * TAU) / 24,
        reach * (layer ? Math.sqrt(random()) : 0.95),
      );
      disc(
        ctx,
        x - layer * w * 0.02,
        y - layer * w * 0.028,
        w * (0.125 - layer * 0.022) * (0.7 + random() * 0.6),
        fill,
      );
    }
  });
}

export const OUTDOORS: Record<string, Look> = {
  lamp_post: {
    colour: "#6f7a88",
    size: [0.3, 0.3],
    round: true,
    debris: splinters,
    paint({ ctx, colour }) {
      disc(ctx, 0, 0, 0.17, "#1d2129", tone(colour, 0.1));
      bar(ctx, 0, 0, LAMP_REACH, 0, INK, 0.11);
      bar(ctx, 0, 0, LAMP_REACH, 0, colour, 0.06);
      disc(ctx, 0, 0, 0.09, dome(ctx, tone(colour, 0.2), 0.09), INK);
      for (const radius of [0.34, 0.26, 0.19])
        disc(ctx, LAMP_REACH, 0, radius, "rgba(255,214,140,0.15)");
      rectangle(ctx, LAMP_REACH, 0, 0.3, 0.17, "#fff1c6", 0.08, "#8b7342");
    },
    wreck({ ctx, colour }) {
      disc(ctx, 0, 0, 0.13, "#1d2129", colour);
      bar(ctx, 0.12, 0.1, 0.6, 0.42, tone(colour, -0.15), 0.06);
      bar(ctx, 0.6, 0.42, 0.95, 0.36, tone(colour, -0.15), 0.05);
      rectangle(ctx, 1.02, 0.35, 0.24, 0.14, "#4b4a45", 0.06, INK);
    },
  },
  tree: {
    colour: "#3d7045",
    size: [1.55, 1.55],
    round: true,
    debris: leaves,
    paint: foliage,
    wreck({ ctx, random }) {
      splinters(ctx, random, "#7a5a3a", 8, 0.6, 0.6, 0.11);
      disc(ctx, 0, 0, 0.16, "#a8865a", "#3c2b1c");
      ring(ctx, 0, 0, 0.08, "#7a5a3a", 0.02);
    },
  },
  bush: { colour: "#467a48", size: [0.8, 0.8], round: true, debris: leaves, paint: foliage },
  boulder: {
    colour: "#77767a",
    size: [0.95, 0.95],
    round: true,
    spans: "big",
    paint({ ctx, colour, w, random }) {
      const rim = Array.from({ length: 9 }, (_, i) =>
        polar((i * TAU) / 9, w * (0.42 + random() * 0.1)),
      );
      shape(ctx, rim, dome(ctx, tone(colour, -0.15), w / 2), INK);
      shape(
        ctx,
        rim.map(([x, y]) => [x * 0.6 - w * 0.06, y * 0.55 - w * 0.08]),
        tone(colour, 0.1),
      );
    },
  },
  hydrant: {
    colour: "#c8433a",
    size: [0.36, 0.36],
    round: true,
    paint({ ctx, colour }) {
      rectangle(ctx, 0, 0, 0.13, 0.48, tone(colour, -0.2), 0.03, INK);
      rectangle(ctx, 0.1, 0, 0.3, 0.14, tone(colour, -0.2), 0.03, INK);
      disc(ctx, 0, 0, 0.16, dome(ctx, colour, 0.16), INK);
      disc(ctx, 0, 0, 0.05, "#e5d6b8", INK);
    },
    wreck({ ctx }) {
      for (const radius of [0.6, 0.42, 0.22]) disc(ctx, 0, 0, radius, "rgba(110,175,220,0.18)");
    },
  },
  bollard: {
    colour: "#8a8f98",
    size: [0.36, 0.36],
    round: true,
    paint({ ctx, colour }) {
      disc(ctx, 0, 0, 0.2, tone(colour, -0.55), INK);
      disc(ctx, 0, 0, 0.13, dome(ctx, colour, 0.13), INK);
    },
  },
  dumpster: {
    colour: "#37705a",
    size: [0.94, 0.68],
    spans: "long",
    paint({ ctx, colour, w, h }) {
      rectangle(ctx, 0, 0, w, h, colour, 0.04, INK);
      for (const side of [-1, 1]) {
        rectangle(ctx, side * w * 0.23, 0, w * 0.42, h * 0.8, tone(colour, -0.4), 0.03, INK);
        for (const rib of [0.12, 0.23, 0.34])
          bar(ctx, side * w * rib, -h * 0.3, side * w * rib, h * 0.3, tone(colour, -0.1), 0.03);
      }
    },
  },
  bench: {
    colour: "#94693f",
    size: [0.92, 0.42],
    spans: "long",
    debris: splinters,
    paint({ ctx, colour, w }) {
      for (const side of [-1, 1]) rectangle(ctx, side * (w / 2 - 0.1), 0, 0.07, 0.46, "#1d2129");
      [-0.15, -0.03, 0.07, 0.17].forEach((y, i) =>
        rectangle(ctx, 0, y, w, 0.085, tone(colour, i ? -0.1 : 0.1), 0.02, INK),
      );
    },
  },
  air_conditioner: {
    colour: "#87909a",
    size: [0.88, 0.76],
    spans: "long",
    paint({ ctx, colour, w, h, random }) {
      rectangle(ctx, 0, 0, w, h, tone(colour, -0.25), 0.04, INK);
      rectangle(ctx, -0.01, -0.015, w - 0.08, h - 0.09, colour, 0.03);
      const fans = Math.max(1, Math.round(w));
      for (let i = 0; i < fans; i++)
        withTransform(ctx, [((i + 0.5) / fans - 0.5) * w, 0], random() * TAU, () => {
          disc(ctx, 0, 0, 0.28, "#171a21", tone(colour, 0.3));
          spokes(ctx, 5, 0.04, 0.23, tone(colour, -0.4), 0.1);
          ring(ctx, 0, 0, 0.17, withAlpha(colour, 0.7), 0.014);
          disc(ctx, 0, 0, 0.06, colour);
        });
    },
  },
  vent: {
    colour: "#8d959e",
    size: [0.56, 0.56],
    paint({ ctx, colour }) {
      rectangle(ctx, 0, 0, 0.56, 0.56, tone(colour, -0.45), 0.03, INK);
      disc(ctx, 0, 0, 0.23, dome(ctx, colour, 0.23), INK);
      spokes(ctx, 12, 0.08, 0.22, tone(colour, -0.45), 0.018);
    },
  },
  chimney: {
    colour: "#96533f",
    size: [0.8, 0.56],
    spans: "long",
    paint({ ctx, colour, w, h }) {
      rectangle(ctx, 0, 0, w, h, colour, 0.02, INK);
      rectangle(ctx, 0, 0, w - 0.14, h - 0.14, "#7d7a76", 0.02, tone(colour, -0.4));
      for (const side of [-1, 1]) {
        disc(ctx, side * w * 0.2, 0, 0.135, "#b9714b", INK);
        disc(ctx, side * w * 0.2, 0, 0.085, INK);
      }
    },
  },
  water_tank: {
    colour: "#8a6646",
    size: [1, 1],
    round: true,
    spans: "big",
    debris: splinters,
    paint({ ctx, colour, w }) {
      disc(ctx, 0, 0, w / 2, "#2b2e36", INK);
      const radius = w * 0.46;
      for (let i = 0; i < 20; i++) {
        const angle = (i * TAU) / 20;
        const light = -0.14 - Math.cos(angle - 0.85) * 0.27;
        shape(
          ctx,
          [[0, 0], polar(angle, radius), polar(angle + TAU / 20, radius)],
          tone(colour, light),
          "rgba(20,12,8,0.4)",
        );
      }
      ring(ctx, 0, 0, radius * 0.62, "rgba(20,12,8,0.3)", 0.02);
      disc(ctx, 0, 0, w * 0.06, dome(ctx, "#9aa1aa", w * 0.06), INK);
    },
  },
  antenna: {
    colour: "#aab2bd",
    size: [0.3, 0.3],
    round: true,
    debris: splinters,
    paint({ ctx, colour }) {
      spokes(ctx, 3, 0, 0.45, tone(colour, -0.45), 0.05);
      disc(ctx, 0, 0, 0.15, "#2b2e36", INK);
      bar(ctx, -0.42, 0, 0.42, 0, colour, 0.035);
      for (const x of [-0.36, -0.18, 0.18, 0.36])
        bar(ctx, x, x * 0.25 - 0.22, x, 0.22 - x * 0.25, colour, 0.024);
      disc(ctx, 0, 0, 0.17, "rgba(255,70,60,0.28)");
      disc(ctx, 0, 0, 0.06, "#ff7a6c");
    },
  },
  dish: {
    colour: "#a9afb6",
    size: [0.8, 0.8],
    round: true,
    paint({ ctx, colour }) {
      rectangle(ctx, -0.2, 0, 0.4, 0.3, "#30343c", 0.03, INK);
      ctx.scale(0.75, 1);
      disc(ctx, 0, 0, 0.42, dome(ctx, colour, 0.42), INK);
      ring(ctx, 0, 0, 0.35, tone(colour, -0.3), 0.015);
      for (const y of [-0.33, 0, 0.33]) bar(ctx, y ? 0 : -0.3, y, 0.5, 0, "#30343c", 0.025);
      disc(ctx, 0.5, 0, 0.06, "#d5dae0", INK);
    },
  },
  spikes: {
    colour: "#8c5a3c",
    size: [0.7, 0.7],
    round: true,
    debris: splinters,
    paint({ ctx, colour, random }) {
      disc(ctx, 0, 0, 0.3, "#23201f");
      for (let i = 0; i < 11; i++)
        withTransform(ctx, [0, 0], ((i + random() * 0.7) * TAU) / 11, () => {
          const tip = 0.42 + random() * 0.14;
          shape(
            ctx,
            [
              [0.05, -0.075],
              [tip, 0],
              [0.05, 0.075],
            ],
            "#c8ced6",
            INK,
          );
          shape(
            ctx,
            [
              [0.05, 0],
              [tip, 0],
              [0.05, 0.07],
            ],
            "#737b87",
          );
        });
      chips(ctx, random, colour, 9, 0.17, 0.17, 0.12);
    },
  },
};
