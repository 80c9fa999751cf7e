/** Caches the painted map at one scale, in square tiles that are painted on first use. */
import { type Box, overlaps, TAU, rotatedBox } from "../geometry/points";
import { rotationOf } from "./grid";
import { blankCanvas, type Ctx } from "./canvas";
import { paintScene, type Scene } from "./scene";

const TILE = 256;

export interface Tile {
  key: string;
  /** The tile's bounds in the rotated plane, so that it is square to the screen. */
  box: Box;
}

export class TileSet {
  /** The painted tiles, least recently shown first. */
  private painted = new Map<string, Tile & { canvas: HTMLCanvasElement }>();

  /** `scale` is in device pixels per hex, and `pixelsPerHex` in the page's. */
  constructor(
    readonly scale: number,
    private readonly pixelsPerHex: number,
  ) {}

  over([[left, top], [right, bottom]]: Box): Tile[] {
    const side = TILE / this.scale;
    const tiles: Tile[] = [];
    for (let row = Math.floor(top / side); row * side < bottom; row++)
      for (let column = Math.floor(left / side); column * side < right; column++) {
        const box: Box = [
          [column * side, row * side],
          [(column + 1) * side, (row + 1) * side],
        ];
        tiles.push({ key: `${column},${row}`, box });
      }
    return tiles;
  }

  has = ({ key }: Tile) => this.painted.has(key);

  paint({ key, box }: Tile, scene: Scene): void {
    const ctx = blankCanvas(TILE);
    ctx.scale(this.scale, this.scale);
    ctx.translate(-box[0][0], -box[0][1]);
    const turn = rotationOf(scene.board);
    ctx.rotate((turn * TAU) / 360);
    paintScene({ ctx, box: rotatedBox(box, -turn), scale: this.pixelsPerHex }, scene);
    this.painted.set(key, { key, box, canvas: ctx.canvas });
  }

  /** Copies a painted tile to a context that has no transform. */
  show(ctx: Ctx, camera: DOMMatrix, { key }: Tile): void {
    const tile = this.painted.get(key)!;
    this.painted.delete(key);
    this.painted.set(key, tile);
    ctx.drawImage(tile.canvas, ...onScreen(camera, tile.box));
  }

  forget(areas: Box[]): void {
    for (const { key, box } of this.painted.values())
      if (areas.some((area) => overlaps(area, box))) this.painted.delete(key);
  }

  keepOnly(count: number): void {
    for (const key of this.painted.keys()) if (this.painted.size > count) this.painted.delete(key);
  }
}

/** Returns a box's rectangle on the canvas, rounded to whole pixels so that no seams show. */
export function onScreen(camera: DOMMatrix, box: Box): [number, number, number, number] {
  const pixel = (origin: number, at: number) => Math.round(origin) + Math.round(at * camera.a);
  const [x, y] = [pixel(camera.e, box[0][0]), pixel(camera.f, box[0][1])];
  return [x, y, pixel(camera.e, box[1][0]) - x, pixel(camera.f, box[1][1]) - y];
}
