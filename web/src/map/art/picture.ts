/**
 * Loads and paints a map's picture, in tiles at several sizes. Under fog the server sends only the
 * explored part of a tile. When more is explored, only the squares that changed are fetched again.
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
  cornersOf,
  minus,
  overlaps,
  plus,
  sizeOf,
  transformed,
} from "../geometry/points";
import type { PaintView } from "./canvas";
import { Squares, TILE, type TileImage } from "./tileSquares";
import { dependOn } from "../../ui/dependOn";

const MAX_CACHED_TILES = 256;
const RETRY_MS = 3000;
/** The server shows a pixel only if all is explored within this many pixels of it. */
const BLEED_PIXELS = 3;

type TileAddress = [level: number, column: number, row: number];

interface Tile {
  /** The tile's bounds in the plane. */
  box: Box;
  /** From the plane to the tile's pixels. */
  toPixels: DOMMatrix;
  size: Point;
  /** The level whose explored cells it shows. */
  base: Level;
  /** The image: undefined until it is loaded, and null if there is nothing to show. */
  bitmap?: TileImage | null;
  /** Unless the tile is whole: where the explored cells have changed since it was requested. */
  stale?: Squares;
  state: "wanted" | "coming" | "here";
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

const transformBox = (matrix: DOMMatrix, box: Box, margin = 0) =>
  boxOf(
    cornersOf(box).map((corner) => transformed(matrix, corner)),
    margin,
  );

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
    for (const block of changed) if (block.level === tile.base) markStale(tile, block);
    if (isStale(tile)) untracked(() => markWanted(tile));
  }
});

/** Marks the squares whose look depends on a block's cells: the edge fades over a cell each way. */
function markStale({ stale, box, toPixels }: Tile, block: ReturnType<typeof blocksOf>[0]): void {
  const inPlane = (x: number, y: number): Point => [x * CELL_SIZE[0], y * CELL_SIZE[1]];
  const { x, y } = block;
  const around = boxOf(
    [inPlane(x, y), inPlane(x + BLOCK_SIDE, y + BLOCK_SIDE)],
    1 + BLEED_PIXELS / Math.hypot(toPixels.a, toPixels.b),
  );
  if (!stale || !overlaps(box, around)) return;
  const reach = sizeOf(transformBox(toPixels, [[0, 0], CELL_SIZE])).map((cell) =>
    Math.max(cell, cell / 2 + BLEED_PIXELS),
  ) as Point;
  forEachCell(block, (column, row) => {
    const middle = transformed(toPixels, inPlane(column, row));
    stale.add([minus(middle, reach), plus(middle, reach)]);
  });
}

/**
 * Calls `listener` with each area whose picture needs repainting. Returns a function that stops it.
 */
export function onPictureChange(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const isStale = ({ state, stale }: Tile) => state === "here" && stale?.isEmpty === false;

/** Marks a tile to be fetched when it is next painted. */
function markWanted(tile: Tile): void {
  tile.state = "wanted";
  onChange(tile.box);
}

async function fetchInto(tile: Tile, picture: Picture, place: TileAddress): Promise<void> {
  tile.state = "coming";
  const squares = tile.bitmap === undefined ? undefined : tile.stale;
  tile.stale = new Squares();
  try {
    const query = viewQuery.peek() + (squares ? `&squares=${squares.toString()}` : "");
    const route = `tiles/${encodeURIComponent(picture.id)}/${place.join("/")}?${query}`;
    const response = await fetch(`/api/${route}`, { headers: headersFor(seatKey.peek()) });
    if (response.status >= 429) throw new Error(response.statusText);
    const part = response.status === 200 ? await createImageBitmap(await response.blob()) : null;
    const isPartial = response.headers.has("Hexfall-Partial");
    const offset = response.headers.get("Hexfall-Offset")?.split(",").map(Number) ?? [];
    tile.bitmap =
      squares && isPartial ? squares.paintedInto(tile.bitmap, tile.size, part, offset) : part;
    if (!isPartial) tile.stale = undefined;
    tile.state = "here";
    if (isStale(tile)) markWanted(tile);
    else onChange(tile.box);
  } catch {
    if (squares) tile.stale?.addAll(squares);
    setTimeout(() => markWanted(tile), RETRY_MS);
  }
}

const keyOf = (picture: Picture, place: TileAddress) =>
  `${place.join()} ${JSON.stringify(picture)}`;

function tileAt(picture: Picture, place: TileAddress): Tile {
  const [level, column, row] = place;
  const [key, side] = [keyOf(picture, place), TILE << level];
  const pixels: Box = [
    [column * side, row * side],
    [Math.min(picture.width, (column + 1) * side), Math.min(picture.height, (row + 1) * side)],
  ];
  const tile = tiles.get(key) ?? {
    box: transformBox(toPlane(picture), pixels, 0.05),
    toPixels: toPlane(picture)
      .translate(...pixels[0])
      .scale(1 << level)
      .inverse(),
    size: sizeOf(pixels).map((length) => Math.ceil(length / (1 << level))) as Point,
    base: bases.peek().get(JSON.stringify(picture)) ?? null,
    state: "wanted",
  };
  tiles.delete(key);
  tiles.set(key, tile);
  if (tiles.size > MAX_CACHED_TILES) forgetOldest();
  if (tile.state === "wanted") void fetchInto(tile, picture, place);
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
    (at) => [at, tileAt(picture, at)] as const,
  );
  if (wanted.some(([, { bitmap }]) => bitmap === undefined)) {
    if (!tiles.has(keyOf(picture, [top, 0, 0]))) tileAt(picture, [top, 0, 0]);
    for (let coarser = top; coarser > level; coarser--)
      for (const at of addressesOver(picture, coarser, pixels))
        draw(at, tiles.get(keyOf(picture, at))?.bitmap);
  }
  for (const [at, { bitmap }] of wanted) draw(at, bitmap);
  ctx.restore();
}
