/** Seamless textures, each made once, that add grain to flat colours. */
import { blankCanvas, type Ctx, disc, fillBox, noise, seeded, type PaintView } from "./canvas";

function lazyPattern(pixels: number, hexes: number, paint: (ctx: Ctx, pixels: number) => void) {
  let pattern: CanvasPattern | undefined;
  return () => {
    if (!pattern) {
      const ctx = blankCanvas(pixels);
      paint(ctx, pixels);
      pattern = ctx.createPattern(ctx.canvas, "repeat")!;
      pattern.setTransform(new DOMMatrix().scale(hexes / pixels));
    }
    return pattern;
  };
}

/** Smooth noise in [-0.5, 0.5) that repeats after `cells`. */
function cloud(u: number, v: number, cells: number): number {
  const [x, y] = [Math.floor(u * cells), Math.floor(v * cells)];
  const ease = (t: number) => t * t * (3 - 2 * t);
  const [s, t] = [ease(u * cells - x), ease(v * cells - y)];
  const at = (i: number, j: number) => noise((x + i) % cells, (y + j) % cells, cells);
  const row = (j: number) => at(0, j) * (1 - s) + at(1, j) * s;
  return row(0) * (1 - t) + row(1) * t - 0.5;
}

/** Stains and wear, over every surface at once. */
const grime = lazyPattern(256, 19, (ctx, pixels) => {
  const image = ctx.createImageData(pixels, pixels);
  for (let i = 0; i < pixels * pixels; i++) {
    const [u, v] = [(i % pixels) / pixels, Math.floor(i / pixels) / pixels];
    const dirt =
      cloud(u, v, 6) + cloud(u, v, 17) * 0.7 + cloud(u, v, 43) * 0.45 + cloud(u, v, 110) * 0.3;
    image.data.set([6, 9, 18, 26 + dirt * 42], i * 4);
  }
  ctx.putImageData(image, 0, 0);
});

const specks = (count: number, size: number, strength: number) =>
  lazyPattern(384, 3, (ctx, pixels) => {
    const random = seeded(`specks ${count}`);
    for (let i = 0; i < count; i++) {
      const radius = size * (0.5 + random());
      const [x, y] = [random() * pixels, random() * pixels];
      const colour =
        i % 2
          ? `rgba(235,235,225,${random() * strength})`
          : `rgba(0,0,8,${random() * strength * 2})`;
      // Specks on an edge are repeated on the other, or the seams would show.
      for (const dx of x < 6 ? [0, pixels] : x > pixels - 6 ? [0, -pixels] : [0])
        for (const dy of y < 6 ? [0, pixels] : y > pixels - 6 ? [0, -pixels] : [0])
          disc(ctx, x + dx, y + dy, radius, colour);
    }
  });

export const GRAINS = { fine: specks(5000, 1.1, 0.13), coarse: specks(4200, 2.3, 0.14) };

export const paintGrime = ({ ctx, box }: PaintView) => fillBox(ctx, box, grime());
