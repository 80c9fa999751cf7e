/** Fetches the changed squares of several tiles in one image, and paints them into each tile. */
import { request } from "../../state/api";
import { seatKey } from "../../state/connection";
import type { Point } from "../../wire";
import { blankCanvas } from "./canvas";
import { cornerOf, runsOf, SQUARE } from "./tileSquares";

const MAX_TILES_AT_ONCE = 16;
/** The map is painted over a few frames, and each of them may want more tiles. */
const GATHER_MS = 40;

export type TileAddress = [level: number, column: number, row: number];
export type TileImage = ImageBitmap | HTMLCanvasElement;

/** An image with a strip of each tile, and how far down in it one tile's top would lie. */
interface Packed {
  image: ImageBitmap;
  offset: number;
}

interface Batch {
  tiles: { column: number; row: number; runs: string }[];
  height: number;
  image: Promise<ImageBitmap>;
}

/** The requests that have not been sent yet, by level and route. */
const batches = new Map<string, Batch>();

function newBatch(key: string, route: string, level: number): Batch {
  const tiles: Batch["tiles"] = [];
  const send = async () => {
    await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
    if (batches.get(key)?.tiles === tiles) batches.delete(key);
    return createImageBitmap(await (await request(seatKey.peek(), route, { level, tiles })).blob());
  };
  return { tiles, height: 0, image: send() };
}

/** Fetches some of a tile's squares, given in ascending order. */
export async function fetchSquares(
  route: string,
  [level, column, row]: TileAddress,
  squares: number[],
): Promise<Packed> {
  const key = `${level} ${route}`;
  const batch = batches.get(key) ?? newBatch(key, route, level);
  // A strip has one more row of squares above those that are asked for, and one below.
  const [top, bottom] = [
    cornerOf(squares[0]!)[1] - SQUARE,
    cornerOf(squares.at(-1)!)[1] + 2 * SQUARE,
  ];
  const offset = batch.height - top;
  batch.height += bottom - top;
  batch.tiles.push({ column, row, runs: runsOf(squares) });
  if (batch.tiles.length < MAX_TILES_AT_ONCE) batches.set(key, batch);
  else batches.delete(key);
  return { image: await batch.image, offset };
}

/** Returns an image with the colours of a tile's strip, and this opacity. */
export function unpacked({ image, offset }: Packed, opacity: ImageData): TileImage {
  const ctx = blankCanvas(opacity.width, opacity.height);
  ctx.putImageData(opacity, 0, 0);
  ctx.globalCompositeOperation = "source-atop";
  ctx.drawImage(image, 0, -offset);
  return ctx.canvas;
}

/** Returns a tile's image with some squares cleared, and a patch painted over it. */
export function patched(
  old: TileImage | null,
  size: Point,
  squares: number[],
  patch?: TileImage,
): TileImage {
  const ctx = blankCanvas(...size);
  if (old) ctx.drawImage(old, 0, 0);
  for (const square of squares) ctx.clearRect(...cornerOf(square), SQUARE, SQUARE);
  if (patch) ctx.drawImage(patch, 0, 0);
  return ctx.canvas;
}
