/** Chooses what the camera shows before the user moves it. Boxes are in the rotated plane. */
import { table } from "../state/view";
import { clamp } from "../ui/clamp";
import type { Point, TokenView } from "../wire";
import { type CellMask, CELL_SIZE, BLOCK_SIDE, blocksOf } from "./geometry/cellMask";
import { boardExtent, rotationOf } from "./art/grid";
import {
  type Box,
  boxAround,
  boxOf,
  middleOf,
  plus,
  intersection,
  sizeOf,
  rotated,
} from "./geometry/points";
import { centre } from "./geometry/hexes";
import { shownBoard } from "./playback";

/** The least pixels per hex at which tokens are legible. */
const MIN_LEGIBLE_ZOOM = 20;
/** The least pixels per hex at which a finger can pick a token. */
const MIN_TOUCH_ZOOM = 34;
const MARGIN = 7;
const MIN_VIEW_SIZE: Point = [18, 12];

const toRotatedPlane = (point: Point) => rotated(point, rotationOf(shownBoard.peek()));

function zoomToFit(box: Box, [width, height]: Point): number {
  const [across, down] = sizeOf(box);
  return Math.min(width / across, height / down);
}

/** Yields both ends of each run of eight cells in which any is explored. */
function* exploredPoints(area: CellMask): Generator<Point> {
  for (const square of blocksOf(area))
    for (const [index, byte] of [...square.bytes].entries()) {
      const [x, y] = [
        square.x + ((index * 8) % BLOCK_SIDE),
        square.y + Math.floor((index * 8) / BLOCK_SIDE),
      ];
      if (byte !== "\0") for (const end of [x, x + 7]) yield [end * CELL_SIZE[0], y * CELL_SIZE[1]];
    }
}

/** Returns the bounds of the part of the map that this seat knows. */
export function knownArea(): Box {
  const whole = boardExtent(shownBoard.peek());
  const points = [...exploredPoints(table.peek().explored ?? {})].map(toRotatedPlane);
  if (!points.length) return whole;
  const seen = boxOf(points, 1);
  const size = sizeOf(seen).map((side, axis) => Math.max(side, MIN_VIEW_SIZE[axis]!)) as Point;
  return intersection(boxAround(middleOf(seen), size), whole);
}

/**
 * Returns the whole known map if tokens would be legible at that zoom, or else the area round the
 * tokens.
 */
export function initialArea(pane: Point): Box {
  const whole = knownArea();
  const { tokens, seat, clock } = table.peek();
  const all = Object.values(tokens);
  if (zoomToFit(whole, pane) >= MIN_LEGIBLE_ZOOM || !all.length) return whole;
  const placesOf = (some: TokenView[]) => some.map(({ at }) => toRotatedPlane(centre(at)));
  const own = all.filter(({ owner }) => seat !== null && owner === seat);
  const wide = intersection(boxOf(placesOf(own.length ? own : all), MARGIN), whole);
  const isPhone = pane[0] < 2 * MARGIN * MIN_TOUCH_ZOOM;
  if (zoomToFit(wide, pane) >= MIN_TOUCH_ZOOM || !(own.length || isPhone)) return wide;

  const size = plus([0, 0], pane, 1 / MIN_TOUCH_ZOOM);
  const party = own.length ? own : all.filter(({ owner }) => owner);
  const group = boxOf(placesOf(party.length ? party : all), 1);
  const first = party.find(({ id }) => id === clock?.acting) ?? party[0] ?? all[0]!;
  const middle = zoomToFit(group, pane) >= MIN_TOUCH_ZOOM ? middleOf(group) : placesOf([first])[0]!;
  // Shift the view to show as little as possible beyond the map's edge.
  const kept = middle.map((at, axis) => {
    const low = whole[0][axis]! + size[axis]! / 2;
    const high = whole[1][axis]! - size[axis]! / 2;
    return low > high ? (low + high) / 2 : clamp(at, low, high);
  });
  return boxAround(kept as Point, size);
}
