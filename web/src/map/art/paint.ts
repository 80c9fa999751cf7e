/**
 * Paints the map. The painting is kept in tiles, so a pan only copies pixels and a broken wall
 * repaints only its surroundings. A zoom stretches the tiles it has, and sharp ones replace them
 * a few to a frame.
 */
import type { Board, Point } from "../../wire";
import { type Box, shared, turnedBox } from "../geometry";
import { boardExtent, turnOf } from "./grid";
import type { Ctx } from "./kit";
import { changedAreas, type Scene, sceneOf } from "./scene";
import { onScreen, Sheet, type Tile } from "./tiles";

export { boardExtent };

const SPARE_TILES = 48;
const TILES_PER_FRAME = 2;
const OLD_SHEETS = 3;
const MOST_STRETCH = 1.6;
/** A zoom is over once the scale has held for this long. */
const SETTLE_MS = 120;

interface Painting {
  scene: Scene;
  /** Newest first. The older ones stand in for its missing tiles. */
  sheets: Sheet[];
  scale: number;
  scaledAt: number;
  timer?: number;
}

const paintings = new WeakMap<Ctx, Painting>();

function paintingOf(ctx: Ctx, board: Board): Painting {
  const painting = paintings.get(ctx) ?? {
    scene: sceneOf(board),
    sheets: [],
    scale: 0,
    scaledAt: 0,
  };
  paintings.set(ctx, painting);
  if (painting.scene.board !== board) {
    const scene = sceneOf(board);
    const areas = changedAreas(painting.scene, scene)?.map((box) => turnedBox(box, turnOf(board)));
    if (areas) for (const sheet of painting.sheets) sheet.forget(areas);
    else painting.sheets = [];
    painting.scene = scene;
  }
  return painting;
}

/** Has a part of the plane painted afresh, the next time that the board is. */
export function smudge(ctx: Ctx, area: Box): void {
  const painting = paintings.get(ctx);
  for (const sheet of painting?.sheets ?? [])
    sheet.forget([turnedBox(area, turnOf(painting!.scene.board))]);
}

function sheetFor(painting: Painting, scale: number, pixelsPerHex: number): Sheet {
  const now = performance.now();
  if (scale !== painting.scale) Object.assign(painting, { scale, scaledAt: now });
  const [newest] = painting.sheets;
  const allowed = now - painting.scaledAt < SETTLE_MS ? MOST_STRETCH : 1;
  if (newest && Math.max(scale / newest.scale, newest.scale / scale) <= allowed) return newest;
  const sheet = new Sheet(scale, pixelsPerHex);
  painting.sheets = [sheet, ...painting.sheets.slice(0, OLD_SHEETS)];
  return sheet;
}

/** Fills an area from an older sheet, if one has all of it. */
function standIn(ctx: Ctx, camera: DOMMatrix, sheets: Sheet[], area: Box): boolean {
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
function showTiles(ctx: Ctx, camera: DOMMatrix, { scene, sheets }: Painting, area: Box): boolean {
  const [sheet, ...older] = sheets as [Sheet, ...Sheet[]];
  const tiles = sheet.over(area);
  let allowance = TILES_PER_FRAME;
  const putOff = (tile: Tile) =>
    allowance-- <= 0 && standIn(ctx, camera, older, shared(tile.box, area));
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
  const isStretched = sheetFor(painting, camera.a, pixelsPerHex).scale !== camera.a;
  ctx.save();
  ctx.resetTransform();
  const isComplete = showTiles(ctx, camera, painting, shared(visible, boardExtent(board)));
  ctx.restore();

  function paintAgain() {
    ctx.reset();
    ctx.setTransform(camera);
    paintBoard(ctx, board, visible, pixelsPerHex);
  }
  clearTimeout(painting.timer);
  if (isComplete && !isStretched) painting.sheets.length = 1;
  else painting.timer = window.setTimeout(repaint ?? paintAgain, isStretched ? SETTLE_MS : 8);
}
