/** The squares of a picture's tile that must be fetched again, and how they are painted in. */
import type { Box } from "../geometry/points";
import { blankCanvas } from "./canvas";

export const TILE = 512;
const SQUARE = 8;
const ACROSS = TILE / SQUARE;

export type TileImage = ImageBitmap | HTMLCanvasElement;

export class Squares {
  /** One bit for each square, by rows. */
  private bits = new Uint8Array((ACROSS * ACROSS) / 8);

  /** Adds the squares that a box of the tile's pixels touches. */
  add([[left, top], [right, bottom]]: Box): void {
    const first = (pixel: number) => Math.max(0, Math.floor(pixel / SQUARE));
    for (let row = first(top); row < ACROSS && row * SQUARE < bottom; row++)
      for (let column = first(left); column < ACROSS && column * SQUARE < right; column++)
        this.bits[(row * ACROSS + column) >> 3]! |= 0x80 >> (column & 7);
  }

  addAll(other: Squares): void {
    other.bits.forEach((byte, at) => (this.bits[at]! |= byte));
  }

  get isEmpty(): boolean {
    return !this.bits.some(Boolean);
  }

  /** Returns the squares as the server takes them: in base 64 for URLs. */
  toString(): string {
    return btoa(String.fromCharCode(...this.bits))
      .replaceAll("+", "-")
      .replaceAll("/", "_");
  }

  /** Returns a tile's image with these squares taken from `part`, whose corner is at `offset`. */
  paintedInto(
    old: TileImage | null | undefined,
    [width, height]: [number, number],
    part: ImageBitmap | null,
    [left = 0, top = 0]: number[],
  ): TileImage {
    const ctx = blankCanvas(width, height);
    if (old) ctx.drawImage(old, 0, 0);
    for (let bit = 0; bit < ACROSS * ACROSS; bit++)
      if (this.bits[bit >> 3]! & (0x80 >> (bit & 7)))
        ctx.rect((bit % ACROSS) * SQUARE, Math.floor(bit / ACROSS) * SQUARE, SQUARE, SQUARE);
    ctx.clip();
    ctx.clearRect(0, 0, width, height);
    if (part) ctx.drawImage(part, left, top);
    return ctx.canvas;
  }
}
