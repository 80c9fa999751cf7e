/**
 * Loads and paints a map's picture, in tiles at several sizes. Under fog the server sends only the
 * explored part of a tile, so the tile is fetched again when more is explored.
 */
import { computed, effect, untracked } from "@preact/signals";
import { headersFor } from "../../state/api";
import { tableOrNull } from "../../state/view";
import { seatKey } from "../../state/connection";
import type { Picture } from "../../wire";
import { CELL_SIZE, BLOCK_SIDE } from "../geometry/cellMask";
import { type Box, boxOf, cornersOf, minus, transformed } from "../geometry/points";
import type { PaintView } from "./canvas";
import { dependOn } from "../../ui/dependOn";

const TILE = 512;
const MAX_CACHED_TILES = 256;
const RETRY_MS = 3000;

type TileAddress = [level: number, column: number, row: number];

interface Tile {
  /** The tile's bounds in the plane. */
  box: Box;
  /** The image: undefined until it is loaded, and null if there is nothing to show. */
  bitmap?: ImageBitmap | null;
  /** For a partly fogged tile, the explored cells at the time that it was requested. */
  partOf?: string;
  state: "wanted" | "coming" | "here";
}

/** The cached tiles, least recently painted first. */
let tiles = new Map<string, Tile>();
type Listener = (area: Box) => void;
const listeners = new Set<Listener>();

function onChange(area: Box): void {
  for (const listener of listeners) listener(area);
}

const explored = computed(() => tableOrNull.value?.explored);
const pictureJson = computed(() => JSON.stringify(tableOrNull.value?.map.picture ?? null));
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

function exploredIn(box: Box): string {
  const [[left, top], [right, bottom]] = boxOf(box, 1);
  const [width, height] = [BLOCK_SIDE * CELL_SIZE[0], BLOCK_SIDE * CELL_SIZE[1]];
  const area = explored.peek();
  let squares = "";
  for (let row = Math.floor(top / height); area && row * height <= bottom; row++)
    for (let column = Math.floor(left / width); column * width <= right; column++)
      squares += `${area[`${column},${row}`] ?? ""} `;
  return squares;
}

effect(() => {
  dependOn(pictureJson, viewQuery);
  const old = tiles;
  tiles = new Map();
  untracked(() => old.forEach(({ box }) => onChange(box)));
});

effect(() => {
  dependOn(explored);
  untracked(() => tiles.forEach((tile) => isStale(tile) && markWanted(tile)));
});

/**
 * Calls `listener` with each area whose picture needs repainting. Returns a function that stops it.
 */
export function onPictureChange(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const isStale = ({ state, partOf, box }: Tile) =>
  state === "here" && partOf !== undefined && partOf !== exploredIn(box);

/** Marks a tile to be fetched when it is next painted. */
function markWanted(tile: Tile): void {
  tile.state = "wanted";
  onChange(tile.box);
}

async function fetchInto(tile: Tile, picture: Picture, place: TileAddress): Promise<void> {
  tile.state = "coming";
  const partOf = exploredIn(tile.box);
  try {
    const route = `tiles/${encodeURIComponent(picture.id)}/${place.join("/")}?${viewQuery.peek()}`;
    const response = await fetch(`/api/${route}`, { headers: headersFor(seatKey.peek()) });
    if (response.status >= 429) throw new Error(response.statusText);
    tile.bitmap = response.status === 200 ? await createImageBitmap(await response.blob()) : null;
    tile.partOf = response.headers.has("Hexfall-Partial") ? partOf : undefined;
    tile.state = "here";
    if (isStale(tile)) markWanted(tile);
    else onChange(tile.box);
  } catch {
    setTimeout(() => markWanted(tile), RETRY_MS);
  }
}

function tileAt(picture: Picture, place: TileAddress): Tile {
  const [level, column, row] = place;
  const [key, side] = [place.join(), TILE << level];
  const pixels: Box = [
    [column * side, row * side],
    [Math.min(picture.width, (column + 1) * side), Math.min(picture.height, (row + 1) * side)],
  ];
  const tile = tiles.get(key) ?? {
    box: transformBox(toPlane(picture), pixels, 0.05),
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
  const [key, { box, partOf }] = tiles.entries().next().value!;
  tiles.delete(key);
  if (partOf !== undefined) onChange(box);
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
  if (JSON.stringify(picture) !== pictureJson.peek()) return;
  const matrix = toPlane(picture);
  const pixels = transformBox(matrix.inverse(), box);
  ctx.save();
  ctx.setTransform(ctx.getTransform().multiply(matrix));
  const { a, b } = ctx.getTransform();
  const pixel = 1 / Math.hypot(a, b);
  const top = Math.max(0, Math.ceil(Math.log2(Math.max(picture.width, picture.height) / TILE)));
  const level = Math.max(0, Math.min(top, Math.floor(Math.log2(pixel) + 0.3)));

  const draw = ([at, column, row]: TileAddress, bitmap?: ImageBitmap | null) => {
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
    if (!tiles.has(`${top},0,0`)) tileAt(picture, [top, 0, 0]);
    for (let coarser = top; coarser > level; coarser--)
      for (const at of addressesOver(picture, coarser, pixels))
        draw(at, tiles.get(at.join())?.bitmap);
  }
  for (const [at, { bitmap }] of wanted) draw(at, bitmap);
  ctx.restore();
}
