/** Paints debris. It is small and casts no shadow, so that it looks walkable. */
import type { Point } from "../../wire";
import { plus, polar, TAU } from "../geometry/points";
import {
  type Ctx,
  disc,
  withAlpha,
  line,
  withTransform,
  type Random,
  shape,
  rectangle,
  tone,
} from "./canvas";

/** Scatters pieces about the origin, out to `w` along x and `h` along y. */
export type Debris = (
  ctx: Ctx,
  random: Random,
  colour: string,
  count: number,
  w: number,
  h: number,
  size?: number,
) => void;

const scattered =
  (piece: (ctx: Ctx, random: Random, colour: string, size: number) => void): Debris =>
  (ctx, random, colour, count, w, h, size = 0.08) => {
    for (let i = 0; i < count; i++) {
      const out = random() ** 0.7;
      const [x, y] = polar(random() * TAU, out);
      // Small pieces fly furthest.
      withTransform(ctx, [x * w, y * h], random() * TAU, () =>
        piece(
          ctx,
          random,
          tone(colour, random() * 0.5 - 0.3),
          size * (1.25 - out * 0.6) * (0.6 + random() * 0.7),
        ),
      );
    }
  };

const jagged = (random: Random, sides: number, size: number): Point[] =>
  Array.from({ length: sides }, (_, i) =>
    polar(((i + random() * 0.6) * TAU) / sides, size * (0.7 + random() * 0.5)),
  );

export const chips = scattered((ctx, random, colour, size) =>
  shape(ctx, jagged(random, 5, size), colour, "rgba(6,7,12,0.45)"),
);

export const bricks = scattered((ctx, _, colour, size) =>
  rectangle(ctx, 0, 0, size * 2.1, size * 1.15, colour, 0, "rgba(6,7,12,0.45)"),
);

export const shards = scattered((ctx, random, colour, size) =>
  shape(ctx, jagged(random, 3, size * 1.1), withAlpha(tone(colour, 0.3), 0.45 + random() * 0.5)),
);

export const splinters = scattered((ctx, _, colour, size) =>
  shape(
    ctx,
    [
      [-size * 2.4, -size * 0.3],
      [size * 2.6, -size * 0.2],
      [size * 1.3, size * 0.35],
      [-size * 2, size * 0.4],
    ],
    colour,
  ),
);

export const leaves = scattered((ctx, _, colour, size) => {
  ctx.scale(1, 0.55);
  disc(ctx, 0, 0, size * 1.2, colour);
});

export function dust(ctx: Ctx, colour: string, w: number, h: number): void {
  ctx.save();
  ctx.scale(w, h);
  const cloud = ctx.createRadialGradient(0, 0, 0, 0, 0, 1);
  cloud.addColorStop(0, withAlpha(colour, 0.36));
  cloud.addColorStop(1, withAlpha(colour, 0));
  disc(ctx, 0, 0, 1, cloud);
  ctx.restore();
}

/** Paints cracks across a strip of x, from `start` to `end`. */
export function cracks(
  ctx: Ctx,
  random: Random,
  start: number,
  end: number,
  half: number,
  colour: string,
) {
  const count = Math.min(60, Math.ceil((end - start) * 5));
  for (let i = 0; i < count; i++) {
    const x = start + ((i + 0.5) / count) * (end - start);
    const path = [-1, -0.35, 0.3, 1].map((y) => plus([x, y * half], [random() - 0.5, 0], 0.17));
    line(ctx, path, colour, 0.028);
  }
}
