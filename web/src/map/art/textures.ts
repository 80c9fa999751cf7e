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

/** Adds smooth noise to a square of values. It has `cells` bumps a side, and repeats at the edges. */
function addCloud(values: Float32Array, side: number, cells: number, strength: number): void {
  const steps = Array.from({ length: side }, (_, pixel) => {
    const at = (pixel * cells) / side;
    const t = at % 1;
    return { from: Math.floor(at), to: (Math.floor(at) + 1) % cells, share: t * t * (3 - 2 * t) };
  });
  const rows = Array.from({ length: cells }, (_, y) => {
    const bumps = Array.from({ length: cells }, (_, x) => (noise(x, y, cells) - 0.5) * strength);
    return steps.map(({ from, to, share }) => bumps[from]! * (1 - share) + bumps[to]! * share);
  });
  steps.forEach(({ from, to, share }, y) => {
    const [above, below] = [rows[from]!, rows[to]!];
    for (let x = 0; x < side; x++)
      values[y * side + x]! += above[x]! * (1 - share) + below[x]! * share;
  });
}

/** Stains and wear, over every surface at once. */
const grime = lazyPattern(256, 19, (ctx, pixels) => {
  const dirt = new Float32Array(pixels * pixels);
  addCloud(dirt, pixels, 6, 1);
  addCloud(dirt, pixels, 17, 0.7);
  addCloud(dirt, pixels, 43, 0.45);
  addCloud(dirt, pixels, 110, 0.3);
  const image = ctx.createImageData(pixels, pixels);
  const { data } = image;
  for (let i = 0; i < dirt.length; i++) {
    data[4 * i] = 6;
    data[4 * i + 1] = 9;
    data[4 * i + 2] = 18;
    data[4 * i + 3] = 26 + dirt[i]! * 42;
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
