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
  /** Newest first. The older ones stand in for its missing tiles. */
  tileSets: TileSet[];
  scale: number;
  scaledAt: number;
  timer?: number;
}

const paintings = new WeakMap<Ctx, Painting>();

function paintingOf(ctx: Ctx, board: Board): Painting {
  const painting = paintings.get(ctx) ?? {
    scene: sceneOf(board),
    tileSets: [],
    scale: 0,
    scaledAt: 0,
  };
  paintings.set(ctx, painting);
  if (painting.scene.board !== board) {
    const scene = sceneOf(board);
    const areas = changedAreas(painting.scene, scene)?.map((box) =>
      rotatedBox(box, rotationOf(board)),
    );
    if (areas) for (const sheet of painting.tileSets) sheet.forget(areas);
    else painting.tileSets = [];
    painting.scene = scene;
  }
  return painting;
}

/** Has a part of the plane painted afresh, the next time that the board is. */
export function invalidateArea(ctx: Ctx, area: Box): void {
  const painting = paintings.get(ctx);
  for (const sheet of painting?.tileSets ?? [])
    sheet.forget([rotatedBox(area, rotationOf(painting!.scene.board))]);
}

function tileSetFor(painting: Painting, scale: number, pixelsPerHex: number): TileSet {
  const now = performance.now();
  if (scale !== painting.scale) Object.assign(painting, { scale, scaledAt: now });
  const [newest] = painting.tileSets;
  const allowed = now - painting.scaledAt < SETTLE_MS ? MAX_STRETCH : 1;
  if (newest && Math.max(scale / newest.scale, newest.scale / scale) <= allowed) return newest;
  const sheet = new TileSet(scale, pixelsPerHex);
  painting.tileSets = [sheet, ...painting.tileSets.slice(0, MAX_OLD_TILE_SETS)];
  return sheet;
}

/** Fills an area from an older sheet, if one has all of it. */
function fillFromOlderTiles(ctx: Ctx, camera: DOMMatrix, sheets: TileSet[], area: Box): boolean {
  const alike = sheets.filter(({ scale }) => scale < camera.a * 8);
  const sheet = alike.find((old) => old.over(area).every(old.has));
  if (!sheet) return false;
  ctx.save();
  ctx.beginPath();
  ctx.rect(...onScreen(camera, area));
  ctx.clip();
  for (const tile of sheet.over(area)) sheet.show(ctx, camera, tile);
  ctx.restore();
  return true;
}

/** Shows every tile in an area, and says whether all of them were the newest sheet's own. */
function showTiles(
  ctx: Ctx,
  camera: DOMMatrix,
  { scene, tileSets: sheets }: Painting,
  area: Box,
): boolean {
  const [sheet, ...older] = sheets as [TileSet, ...TileSet[]];
  const tiles = sheet.over(area);
  let allowance = TILES_PER_FRAME;
  const putOff = (tile: Tile) =>
    allowance-- <= 0 && fillFromOlderTiles(ctx, camera, older, intersection(tile.box, area));
  for (const tile of tiles) {
    if (!sheet.has(tile)) {
      if (putOff(tile)) continue;
      sheet.paint(tile, scene);
    }
    sheet.show(ctx, camera, tile);
  }
  sheet.keepOnly(tiles.length + SPARE_TILES);
  return tiles.every(sheet.has);
}

/**
 * `ctx` is cleared, and scaled so that one unit is one hex; it and `visible` are in the plane as
 * turned. After a zoom the painting sharpens
 * over a few frames, by clearing the canvas and painting it again; a caller that draws anything
 * else there passes its own `repaint`.
 */
export function paintBoard(
  ctx: CanvasRenderingContext2D,
  board: Board,
  visible: [Point, Point],
  pixelsPerHex: number,
  repaint?: () => void,
): void {
  const camera = ctx.getTransform();
  if (!(camera.a > 0 && pixelsPerHex > 0)) return;
  const painting = paintingOf(ctx, board);
  const isStretched = tileSetFor(painting, camera.a, pixelsPerHex).scale !== camera.a;
  ctx.save();
  ctx.resetTransform();
  const isComplete = showTiles(ctx, camera, painting, intersection(visible, boardExtent(board)));
  ctx.restore();

  function paintAgain() {
    ctx.reset();
    ctx.setTransform(camera);
    paintBoard(ctx, board, visible, pixelsPerHex);
  }
  clearTimeout(painting.timer);
  if (isComplete && !isStretched) painting.tileSets.length = 1;
  else painting.timer = window.setTimeout(repaint ?? paintAgain, isStretched ? SETTLE_MS : 8);
}
