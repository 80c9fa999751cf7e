/**
 * Loads and paints a map's picture, in tiles at several sizes. Under fog the server sends only the
 * explored part of a tile. Of such a tile, only the squares that are painted are fetched, and again
 * when more of them is explored.
 */
import { computed, effect, untracked } from "@preact/signals";
import { headersFor } from "../../state/api";
import { tableOrNull } from "../../state/view";
import { seatKey } from "../../state/connection";
import type { Picture, Point } from "../../wire";
import {
  type CellMask,
  type Level,
  BLOCK_SIDE,
  CELL_SIZE,
  blocksOf,
  changedCells,
  forEachCell,
} from "../geometry/cellMask";
import {
  type Box,
  boxOf,
  minus,
  overlaps,
  plus,
  sizeOf,
  transformBox,
  transformed,
} from "../geometry/points";
import type { PaintView } from "./canvas";
import { BLEED_PIXELS, isAllExplored, opacityIn } from "./fogEdge";
import { fetchSquares, patched, type TileAddress, type TileImage, unpacked } from "./tilePatches";
import { type Squares, squaresIn, TILE } from "./tileSquares";
import { dependOn } from "../../ui/dependOn";

const MAX_CACHED_TILES = 256;
const RETRY_MS = 3000;
/** A scaled image takes colour from this far outside the area that is painted. */
const SMOOTHING_PIXELS = 4;

interface Tile {
  /** The tile's bounds in the plane. */
  box: Box;
  /** From the plane to the tile's pixels. */
  toPixels: DOMMatrix;
  size: Point;
  /** The level whose explored cells it shows. */
  base: Level;
  /** The image, or null if there is nothing to show. */
  bitmap: TileImage | null;
  /** Whether it is still to be fetched in one piece, as it is if no fog lies on it. */
  needsWhole: boolean;
  /** Unless the tile is whole: the squares that are missing, or whose explored cells have changed. */
  stale?: Squares;
  /** The stale squares that have been painted, and so are to be fetched. */
  wanted: Squares;
  isBusy: boolean;
}

/** The cached tiles, by picture and address, least recently painted first. */
const tiles = new Map<string, Tile>();
type Listener = (area: Box) => void;
const listeners = new Set<Listener>();

function onChange(area: Box): void {
  for (const listener of listeners) listener(area);
}

const explored = computed(() => tableOrNull.value?.explored);
/** The level of each picture that the map has, by the picture's JSON. */
const bases = computed(() => {
  const { picture, storey_pictures = [] } = tableOrNull.value?.map ?? {};
  const all = picture ? [...storey_pictures, { base: null, picture }] : storey_pictures;
  return new Map<string, Level>(all.map((each) => [JSON.stringify(each.picture), each.base]));
});
/** The query string that selects the viewpoint. The server honours it only for the GM. */
const viewQuery = computed(() => {
  const { seat, map_id = "" } = tableOrNull.value ?? {};
  return String(new URLSearchParams(seat ? { as: seat } : { map: map_id }));
});

const toPlane = ({ width, height, top_left, top_right, bottom_left }: Picture) => {
  const [across, down] = [minus(top_right, top_left), minus(bottom_left, top_left)];
  return new DOMMatrix([
    ...across.map((d) => d / width),
    ...down.map((d) => d / height),
    ...top_left,
  ]);
};

function forget(isUnwanted: (key: string, tile: Tile) => boolean): void {
  for (const [key, tile] of [...tiles].filter((each) => isUnwanted(...each))) {
    tiles.delete(key);
    untracked(() => onChange(tile.box));
  }
}

effect(() => {
  dependOn(viewQuery);
  forget(() => true);
});

effect(() => {
  const kept = bases.value;
  forget((key, { base }) => kept.get(key.slice(key.indexOf(" ") + 1)) !== base);
});

let wasExplored: CellMask | null | undefined;
effect(() => {
  const [was, now] = [wasExplored, explored.value];
  wasExplored = now;
  if (!was || !now) return forget((_, tile) => Boolean(was && tile.stale));
  const changed = blocksOf(changedCells(was, now));
  for (const tile of [...tiles.values()]) {
    const before = tile.stale?.size;
    for (const block of changed) if (block.level === tile.base) markStale(tile, block);
    if (tile.stale?.size !== before) untracked(() => onChange(tile.box));
  }
});

/** Marks the squares whose look depends on a block's cells: the edge fades over a cell each way. */
function markStale(
  { stale, box, size, toPixels }: Tile,
  block: ReturnType<typeof blocksOf>[0],
): void {
  const inPlane = (x: number, y: number): Point => [x * CELL_SIZE[0], y * CELL_SIZE[1]];
  const { x, y } = block;
  const around = boxOf(
    [inPlane(x, y), inPlane(x + BLOCK_SIDE, y + BLOCK_SIDE)],
    1 + (BLEED_PIXELS + 1) / Math.hypot(toPixels.a, toPixels.b),
  );
  if (!stale || !overlaps(box, around)) return;
  const reach = sizeOf(transformBox(toPixels, [[0, 0], CELL_SIZE])).map((cell) =>
    Math.max(cell, cell / 2 + BLEED_PIXELS + 1),
  ) as Point;
  forEachCell(block, (column, row) => {
    const middle = transformed(toPixels, inPlane(column, row));
    for (const square of squaresIn([minus(middle, reach), plus(middle, reach)], size))
      stale.add(square);
  });
}

/**
 * Calls `listener` with each area whose picture needs repainting. Returns a function that stops it.
 */
export function onPictureChange(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const routeTo = (picture: Picture, part: string) =>
  `tiles/${encodeURIComponent(picture.id)}/${part}?${viewQuery.peek()}`;

async function fetchWhole(tile: Tile, picture: Picture, place: TileAddress): Promise<void> {
  const headers = headersFor(seatKey.peek());
  const response = await fetch(`/api/${routeTo(picture, place.join("/"))}`, { headers });
  if (response.status >= 429) throw new Error(response.statusText);
  tile.bitmap = response.status === 200 ? await createImageBitmap(await response.blob()) : null;
  if (!response.headers.has("Hexfall-Partial")) tile.stale = undefined;
  tile.needsWhole = false;
}

async function fetchChanged(
  tile: Tile,
  picture: Picture,
  place: TileAddress,
  changed: number[],
): Promise<void> {
  const { opacity, showing } = opacityIn(changed, explored.peek() ?? {}, tile.base, tile.toPixels);
  const packed = showing.length
    ? await fetchSquares(routeTo(picture, "squares"), place, showing)
    : undefined;
  const patch = packed && unpacked(packed, opacity);
  tile.bitmap = patched(tile.bitmap, tile.size, changed, patch);
}

async function fetchInto(tile: Tile, picture: Picture, place: TileAddress): Promise<void> {
  tile.isBusy = true;
  await Promise.resolve(); // so that the rest of this frame can want its squares too
  const changed = [...tile.wanted].sort((a, b) => a - b);
  tile.wanted.clear();
  try {
    if (tile.needsWhole) await fetchWhole(tile, picture, place);
    else await fetchChanged(tile, picture, place, changed);
  } catch {
    for (const square of changed) tile.stale?.add(square);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  tile.isBusy = false;
  onChange(tile.box);
}

const keyOf = (picture: Picture, place: TileAddress) =>
  `${place.join()} ${JSON.stringify(picture)}`;

function newTile(picture: Picture, [level, column, row]: TileAddress): Tile {
  const side = TILE << level;
  const pixels: Box = [
    [column * side, row * side],
    [Math.min(picture.width, (column + 1) * side), Math.min(picture.height, (row + 1) * side)],
  ];
  const toPixels = toPlane(picture)
    .translate(...pixels[0])
    .scale(1 << level)
    .inverse();
  const size = sizeOf(pixels).map((length) => Math.ceil(length / (1 << level))) as Point;
  const [base, cells] = [bases.peek().get(JSON.stringify(picture)) ?? null, explored.peek()];
  const needsWhole = !cells || isAllExplored(cells, base, toPixels, size);
  return {
    box: transformBox(toPlane(picture), pixels, 0.05),
    toPixels,
    size,
    base,
    bitmap: null,
    needsWhole,
    stale: new Set(needsWhole ? [] : squaresIn([[0, 0], size], size)),
    wanted: new Set(),
    isBusy: false,
  };
}

/** Returns a tile, and fetches what it lacks in an area of the plane, or else anywhere. */
function tileAt(picture: Picture, place: TileAddress, area?: Box): Tile {
  const key = keyOf(picture, place);
  const tile = tiles.get(key) ?? newTile(picture, place);
  tiles.delete(key);
  tiles.set(key, tile);
  if (tiles.size > MAX_CACHED_TILES) forgetOldest();
  if (tile.stale?.size && !tile.needsWhole) {
    const pixels = transformBox(tile.toPixels, area ?? tile.box, SMOOTHING_PIXELS);
    for (const square of squaresIn(pixels, tile.size))
      if (tile.stale.delete(square)) tile.wanted.add(square);
  }
  if (!tile.isBusy && (tile.needsWhole || tile.wanted.size)) void fetchInto(tile, picture, place);
  return tile;
}

/**
 * Evicts the oldest tile. A partly fogged one is also repainted, since it is no longer checked for
 * changes.
 */
function forgetOldest(): void {
  const [key, { box, stale }] = tiles.entries().next().value!;
  tiles.delete(key);
  if (stale) onChange(box);
}

function addressesOver({ width, height }: Picture, level: number, box: Box): TileAddress[] {
  const [[[left, top], [right, bottom]], side] = [box, TILE << level];
  const places: TileAddress[] = [];
  for (let row = Math.max(0, Math.floor(top / side)); row * side < Math.min(bottom, height); row++)
    for (let n = Math.max(0, Math.floor(left / side)); n * side < Math.min(right, width); n++)
      places.push([level, n, row]);
  return places;
}

export function paintPicture({ ctx, box }: PaintView, picture: Picture): void {
  // The map is painted a moment behind the table, which may have moved on to another.
  if (!bases.peek().has(JSON.stringify(picture))) return;
  const matrix = toPlane(picture);
  const pixels = transformBox(matrix.inverse(), box);
  ctx.save();
  ctx.setTransform(ctx.getTransform().multiply(matrix));
  const { a, b } = ctx.getTransform();
  const pixel = 1 / Math.hypot(a, b);
  const top = Math.max(0, Math.ceil(Math.log2(Math.max(picture.width, picture.height) / TILE)));
  const level = Math.max(0, Math.min(top, Math.floor(Math.log2(pixel) + 0.3)));

  const draw = ([at, column, row]: TileAddress, bitmap?: TileImage | null) => {
    if (!bitmap) return;
    // Overlap the tiles slightly, so that no seams show.
    const [width, height] = [
      (bitmap.width << at) + pixel * 0.7,
      (bitmap.height << at) + pixel * 0.7,
    ];
    ctx.drawImage(bitmap, (column * TILE) << at, (row * TILE) << at, width, height);
  };
  const wanted = addressesOver(picture, level, pixels).map(
    (at) => [at, tileAt(picture, at, box)] as const,
  );
  if (wanted.some(([, { isBusy }]) => isBusy)) {
    if (!tiles.has(keyOf(picture, [top, 0, 0]))) tileAt(picture, [top, 0, 0]);
    for (let coarser = top; coarser > level; coarser--)
      for (const at of addressesOver(picture, coarser, pixels))
        draw(at, tiles.get(keyOf(picture, at))?.bitmap);
  }
  for (const [at, { bitmap }] of wanted) draw(at, bitmap);
  ctx.restore();
}
