/** What the camera shows before anybody has moved it. Boxes are in the plane as turned. */
import { table } from "../state/view";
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

/** Pixels to a hex: at which tokens can still be made out, and at which a finger can pick one. */
const [MIN_LEGIBLE_ZOOM, MIN_TOUCH_ZOOM] = [20, 34];
const MARGIN = 7;
const MIN_VIEW_SIZE: Point = [18, 12];

const toRotatedPlane = (point: Point) => rotated(point, rotationOf(shownBoard.peek()));

function zoomToFit(box: Box, [width, height]: Point): number {
  const [across, down] = sizeOf(box);
  return Math.min(width / across, height / down);
}

/** Both ends of each run of eight cells that has any explored. */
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

/** All of the map that this seat knows. */
export function knownArea(): Box {
  const whole = boardExtent(shownBoard.peek());
  const points = [...exploredPoints(table.peek().explored ?? {})].map(toRotatedPlane);
  if (!points.length) return whole;
  const seen = boxOf(points, 1);
  const size = sizeOf(seen).map((side, axis) => Math.max(side, MIN_VIEW_SIZE[axis]!)) as Point;
  return intersection(boxAround(middleOf(seen), size), whole);
}

/** All that is known if its tokens could be made out that way, or else the part that they are in. */
export function initialArea(pane: Point): Box {
  const [whole, { tokens, seat, clock }] = [knownArea(), table.peek()];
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
  // As little as can be of what lies beyond the map.
  const kept = middle.map((at, axis) => {
    const [low, high] = [whole[0][axis]! + size[axis]! / 2, whole[1][axis]! - size[axis]! / 2];
    return low > high ? (low + high) / 2 : Math.max(low, Math.min(high, at));
  });
  return boxAround(kept as Point, size);
}
