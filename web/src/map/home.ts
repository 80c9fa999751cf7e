/** What the camera shows before anybody has moved it. Boxes are in the plane as turned. */
import { table } from "../table/connection";
import type { Point, TokenView } from "../wire";
import { type Area, CELL, SIDE, squaresOf } from "./areas";
import { boardExtent, turnOf } from "./art/grid";
import { type Box, boxAround, boxOf, middleOf, plus, shared, sizeOf, turned } from "./geometry";
import { centre } from "./hexes";
import { stagedBoard } from "./playback";

/** Pixels to a hex: at which tokens can still be made out, and at which a finger can pick one. */
const [LEGIBLE, USABLE] = [20, 34];
const MARGIN = 7;
const LEAST_EXPLORED: Point = [18, 12];

const shown = (point: Point) => turned(point, turnOf(stagedBoard.peek()));

function zoomToFit(box: Box, [width, height]: Point): number {
  const [across, down] = sizeOf(box);
  return Math.min(width / across, height / down);
}

/** Both ends of each run of eight cells that has any explored. */
function* outposts(area: Area): Generator<Point> {
  for (const square of squaresOf(area))
    for (const [index, byte] of [...square.bytes].entries()) {
      const [x, y] = [square.x + ((index * 8) % SIDE), square.y + Math.floor((index * 8) / SIDE)];
      if (byte !== "\0") for (const end of [x, x + 7]) yield [end * CELL[0], y * CELL[1]];
    }
}

/** All of the map that this seat knows. */
export function known(): Box {
  const whole = boardExtent(stagedBoard.peek());
  const points = [...outposts(table.peek().explored ?? {})].map(shown);
  if (!points.length) return whole;
  const seen = boxOf(points, 1);
  const size = sizeOf(seen).map((side, axis) => Math.max(side, LEAST_EXPLORED[axis]!)) as Point;
  return shared(boxAround(middleOf(seen), size), whole);
}

/** All that is known if its tokens could be made out that way, or else the part that they are in. */
export function home(pane: Point): Box {
  const [whole, { tokens, seat, clock }] = [known(), table.peek()];
  const all = Object.values(tokens);
  if (zoomToFit(whole, pane) >= LEGIBLE || !all.length) return whole;
  const placesOf = (some: TokenView[]) => some.map(({ at }) => shown(centre(at)));
  const own = all.filter(({ owner }) => seat !== null && owner === seat);
  const wide = shared(boxOf(placesOf(own.length ? own : all), MARGIN), whole);
  const isPhone = pane[0] < 2 * MARGIN * USABLE;
  if (zoomToFit(wide, pane) >= USABLE || !(own.length || isPhone)) return wide;

  const size = plus([0, 0], pane, 1 / USABLE);
  const party = own.length ? own : all.filter(({ owner }) => owner);
  const group = boxOf(placesOf(party.length ? party : all), 1);
  const first = party.find(({ id }) => id === clock?.acting) ?? party[0] ?? all[0]!;
  const middle = zoomToFit(group, pane) >= USABLE ? middleOf(group) : placesOf([first])[0]!;
  // As little as can be of what lies beyond the map.
  const kept = middle.map((at, axis) => {
    const [low, high] = [whole[0][axis]! + size[axis]! / 2, whole[1][axis]! - size[axis]! / 2];
    return low > high ? (low + high) / 2 : Math.max(low, Math.min(high, at));
  });
  return boxAround(kept as Point, size);
}
