/**
 * Paints the map. The painting is kept in tiles, so a pan only copies pixels and a broken wall
 * repaints only its surroundings. A zoom stretches the tiles it has, and sharp ones replace them
 * a few to a frame.
 */
import type { Board, Point } from "../../wire";
import { type Box, intersection, rotatedBox } from "../geometry/points";
import { boardExtent, rotationOf } from "./grid";
import type { Ctx } from "./canvas";
import { changedAreas, type Scene, sceneOf } from "./scene";
import { onScreen, TileSet, type Tile } from "./tiles";

const SPARE_TILES = 48;
const TILES_PER_FRAME = 2;
const MAX_OLD_TILE_SETS = 3;
const MAX_STRETCH = 1.6;
/** A zoom is over once the scale has held for this long. */
const SETTLE_MS = 120;

interface Painting {
  scene: Scene;
  /** The tile sets, newest first. Older ones fill in for tiles that the newest lacks. */
  tileSets: TileSet[];
  scale: number;
  scaledAt: number;
  timer?: number;
}

const paintings = new WeakMap<Ctx, Painting>();

function paintingOf(ctx: Ctx, board: Board, height: number): Painting {
  const painting = paintings.get(ctx) ?? {
    scene: sceneOf(board, height),
    tileSets: [],
    scale: 0,
    scaledAt: 0,
  };
  paintings.set(ctx, painting);
  if (painting.scene.board !== board || painting.scene.height !== height) {
    const scene = sceneOf(board, height);
    const areas = changedAreas(painting.scene, scene)?.map((box) =>
      rotatedBox(box, rotationOf(board)),
    );
    if (areas) for (const tileSet of painting.tileSets) tileSet.forget(areas);
    else painting.tileSets = [];
    painting.scene = scene;
  }
  return painting;
}

/** Discards the cached tiles over an area, so that they are repainted. */
export function invalidateArea(ctx: Ctx, area: Box): void {
  const painting = paintings.get(ctx);
  for (const tileSet of painting?.tileSets ?? [])
    tileSet.forget([rotatedBox(area, rotationOf(painting!.scene.board))]);
}

function tileSetFor(painting: Painting, scale: number, pixelsPerHex: number): TileSet {
  const now = performance.now();
  if (scale !== painting.scale) Object.assign(painting, { scale, scaledAt: now });
  const [newest] = painting.tileSets;
  const allowed = now - painting.scaledAt < SETTLE_MS ? MAX_STRETCH : 1;
  if (newest && Math.max(scale / newest.scale, newest.scale / scale) <= allowed) return newest;
  const tileSet = new TileSet(scale, pixelsPerHex);
  painting.tileSets = [tileSet, ...painting.tileSets.slice(0, MAX_OLD_TILE_SETS)];
  return tileSet;
}

/** Fills an area from an older tile set that covers all of it. Returns whether there was one. */
function fillFromOlderTiles(ctx: Ctx, camera: DOMMatrix, tileSets: TileSet[], area: Box): boolean {
  const alike = tileSets.filter(({ scale }) => scale < camera.a * 8);
  const tileSet = alike.find((old) => old.over(area).every(old.has));
  if (!tileSet) return false;
  ctx.save();
  ctx.beginPath();
  ctx.rect(...onScreen(camera, area));
  ctx.clip();
  for (const tile of tileSet.over(area)) tileSet.show(ctx, camera, tile);
  ctx.restore();
  return true;
}

/** Draws every tile in an area. Returns whether all of them came from the newest tile set. */
function showTiles(ctx: Ctx, camera: DOMMatrix, { scene, tileSets }: Painting, area: Box): boolean {
  const [tileSet, ...older] = tileSets as [TileSet, ...TileSet[]];
  const tiles = tileSet.over(area);
  let allowance = TILES_PER_FRAME;
  const putOff = (tile: Tile) =>
    allowance-- <= 0 && fillFromOlderTiles(ctx, camera, older, intersection(tile.box, area));
  for (const tile of tiles) {
    if (!tileSet.has(tile)) {
      if (putOff(tile)) continue;
      tileSet.paint(tile, scene);
    }
    tileSet.show(ctx, camera, tile);
  }
  tileSet.keepOnly(tiles.length + SPARE_TILES);
  return tiles.every(tileSet.has);
}

/**
 * Paints the visible part of a board. `ctx` must be clear, and scaled to one unit per hex in the
 * rotated plane. After a zoom the canvas is cleared and repainted over a few frames, so a caller
 * that draws anything else on it must pass its own `repaint`. `height` picks the storey.
 */
export function paintBoard(
  ctx: CanvasRenderingContext2D,
  board: Board,
  visible: [Point, Point],
  pixelsPerHex: number,
  { repaint, height = 0 }: { repaint?: () => void; height?: number } = {},
): void {
  const camera = ctx.getTransform();
  if (!(camera.a > 0 && pixelsPerHex > 0)) return;
  const painting = paintingOf(ctx, board, height);
  const isStretched = tileSetFor(painting, camera.a, pixelsPerHex).scale !== camera.a;
  ctx.save();
  ctx.resetTransform();
  const isComplete = showTiles(ctx, camera, painting, intersection(visible, boardExtent(board)));
  ctx.restore();

  function paintAgain() {
    ctx.reset();
    ctx.setTransform(camera);
    paintBoard(ctx, board, visible, pixelsPerHex, { height });
  }
  clearTimeout(painting.timer);
  if (isComplete && !isStretched) painting.tileSets.length = 1;
  else painting.timer = window.setTimeout(repaint ?? paintAgain, isStretched ? SETTLE_MS : 8);
}
