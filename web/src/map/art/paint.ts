/**
 * Paints the map. The picture is kept in tiles, so a pan only copies pixels, and a zoom
 * stretches the tiles it has until they are too far from the size on screen.
 */
import type { Board, Point } from "../../wire";
import { boardExtent } from "./grid";
import { blankCanvas, type Box, type Ctx, shared } from "./kit";
import { paintScene, type Scene, sceneOf } from "./scene";

export { boardExtent };

const TILE = 256;
const SPARE_TILES = 60;
/** Frames closer together than this are one gesture. */
const GESTURE_MS = 160;
const MOST_STRETCH = 1.6;

interface Picture {
  board: Board;
  fingerprint: string;
  scene: Scene;
  /** Device pixels per hex in the tiles. */
  scale: number;
  /** Least recently shown first. */
  tiles: Map<string, HTMLCanvasElement>;
  shownAt: number;
  timer?: number;
}

const pictures = new WeakMap<Ctx, Picture>();

/** An update may bring a new board that looks the same, and that must not cost a repaint. */
function pictureOf(ctx: Ctx, board: Board): Picture {
  let picture = pictures.get(ctx);
  if (picture?.board === board) return picture;
  clearTimeout(picture?.timer);
  const fingerprint = JSON.stringify(board);
  if (picture?.fingerprint === fingerprint) picture.board = board;
  else
    picture = { board, fingerprint, scene: sceneOf(board), scale: 0, tiles: new Map(), shownAt: 0 };
  pictures.set(ctx, picture);
  return picture;
}

function paintTile({ scene, scale }: Picture, column: number, row: number, density: number) {
  const ctx = blankCanvas(TILE);
  const side = TILE / scale;
  const box: Box = [
    [column * side, row * side],
    [(column + 1) * side, (row + 1) * side],
  ];
  ctx.setTransform(scale, 0, 0, scale, -column * TILE, -row * TILE);
  paintScene({ ctx, box, scale: scale / density }, scene);
  return ctx.canvas;
}

/**
 * `ctx` is cleared, and scaled so that one unit is one hex. If a zoom leaves the picture
 * stretched, `repaint` is called once it has settled, and painting again then makes it sharp.
 */
export function paintBoard(
  ctx: CanvasRenderingContext2D,
  board: Board,
  visible: [Point, Point],
  pixelsPerHex: number,
  repaint?: () => void,
): void {
  const { a: scale, e: originX, f: originY } = ctx.getTransform();
  if (!(scale > 0 && pixelsPerHex > 0)) return;
  const picture = pictureOf(ctx, board);
  const { tiles } = picture;
  const stretch = Math.max(scale / picture.scale, picture.scale / scale);
  const inGesture = performance.now() - picture.shownAt < GESTURE_MS;
  if (stretch > (repaint && inGesture ? MOST_STRETCH : 1)) {
    tiles.clear();
    picture.scale = scale;
  }
  clearTimeout(picture.timer);
  if (repaint && picture.scale !== scale)
    picture.timer = window.setTimeout(repaint, GESTURE_MS + 20);

  const side = TILE / picture.scale;
  const [[left, top], [right, bottom]] = shared(visible, boardExtent(board));
  // Tiles meet on whole pixels, or their seams would show.
  const edge = (origin: number, index: number) =>
    Math.round(origin) + Math.round(index * side * scale);
  let shown = 0;
  ctx.save();
  ctx.resetTransform();
  for (let row = Math.floor(top / side); row * side < bottom; row++)
    for (let column = Math.floor(left / side); column * side < right; column++, shown++) {
      const key = `${column},${row}`;
      const tile = tiles.get(key) ?? paintTile(picture, column, row, scale / pixelsPerHex);
      tiles.delete(key);
      tiles.set(key, tile);
      const [x, y] = [edge(originX, column), edge(originY, row)];
      ctx.drawImage(tile, x, y, edge(originX, column + 1) - x, edge(originY, row + 1) - y);
    }
  ctx.restore();
  for (const key of tiles.keys()) if (tiles.size > shown + SPARE_TILES) tiles.delete(key);
  picture.shownAt = performance.now();
}
