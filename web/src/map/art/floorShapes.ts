/** Outlines floors. A floor is a set of hexes, but its edge is drawn along any wall that it meets. */
import type { Board, Floor, Hex, Point, Wall } from "../../wire";
import { floorsAt, isHole, spanOf, surfacesAt } from "../geometry/floorIndex";
import { centre, corner, DIRECTIONS, keyOf } from "../geometry/hexes";
import { between, type Box, boxOf, cross, distance, minus, plus } from "../geometry/points";
import { wallsNear } from "../geometry/spatialIndex";
import { isTread } from "../storeys";
import { noise } from "./canvas";

/** The furthest that an edge goes beyond its hexes to reach the corner where two walls meet. */
const CORNER_REACH = 1.3;

/** One side of a hex, by the direction that it faces. */
type Side = [hex: Hex, direction: number];
type Line = [Point, Point];

export interface FloorShape {
  floor: Floor;
  hexes: Hex[];
  /** Closed outlines. One inside another is a gap, such as a stairwell. Each names a hex on it. */
  loops: { hex: Hex; points: Point[] }[];
  /** The edges with a drop beyond them and no wall along them. */
  lips: Line[];
  /** The ragged outlines of its holes. */
  holes: Point[][];
  isTread: boolean;
  box: Box;
}

const beyond = ([hex, direction]: Side): Hex => plus(hex, DIRECTIONS[direction]!);
const endsOf = ([hex, direction]: Side): Line => [
  corner(hex, direction),
  corner(hex, direction + 1),
];

/** Returns the outer sides of a set of hexes, as loops that go clockwise round it. */
function sideLoops(hexes: Hex[]): Side[][] {
  const inside = new Set(hexes.map(keyOf));
  const isOuter = (side: Side) => !inside.has(keyOf(beyond(side)));
  const visited = new Set<string>();
  const loops: Side[][] = [];
  for (const start of hexes.flatMap((hex) => DIRECTIONS.map((_, n): Side => [hex, n]))) {
    if (!isOuter(start)) continue;
    const loop: Side[] = [];
    for (let side = start; !visited.has(String(side));) {
      visited.add(String(side));
      loop.push(side);
      const next: Side = [side[0], (side[1] + 1) % 6];
      side = isOuter(next) ? next : [beyond(next), (side[1] + 5) % 6];
    }
    if (loop.length) loops.push(loop);
  }
  return loops;
}

/** Returns how far along each of two lines they meet. Both are not finite if they are parallel. */
function meeting([a, b]: Line, [c, d]: Line): [number, number] {
  const [first, second, gap] = [minus(b, a), minus(d, c), minus(c, a)];
  return [cross(gap, second) / cross(first, second), cross(gap, first) / cross(first, second)];
}

interface WallCrossing {
  line: Line;
  at: Point;
}

/** Returns the wall, on a floor or holding it up, between a side's hex and the next. */
function wallAcross(board: Board, { elevation }: Floor, side: Side): WallCrossing | undefined {
  const step: Line = [centre(side[0]), centre(beyond(side))];
  const touchesFloor = (wall: Wall) => {
    const [foot, top] = spanOf(board, wall);
    return foot <= elevation && top > elevation - 1;
  };
  for (const wall of wallsNear(board.walls, between(...step, 0.5), 0.51).filter(touchesFloor)) {
    const line: Line = [wall.from, wall.to];
    const shares = meeting(step, line);
    if (shares.every((share) => Math.abs(share - 0.5) < 0.501))
      return { line, at: between(...step, shares[0]) };
  }
}

function cornerBetween(one: WallCrossing, other?: WallCrossing): Point[] {
  if (!other) return [];
  const at = between(...one.line, meeting(one.line, other.line)[0]);
  return Math.max(distance(at, one.at), distance(at, other.at)) < CORNER_REACH ? [at] : [];
}

function raggedEdge(side: Side): Point[] {
  const middle = centre(side[0]);
  return [0.08, 0.3, 0.52, 0.76].map((share, nth) => {
    const point = between(...endsOf(side), share);
    return between(middle, point, (nth % 2 ? 0.7 : 0.9) + noise(...point) * 0.16);
  });
}

export const holeOutlines = (hexes: Hex[]) =>
  sideLoops(hexes).map((loop) => loop.flatMap(raggedEdge));

export function floorShapeOf(board: Board, floor: Floor): FloorShape {
  const hexes = floor.hexes.filter((hex) => floorsAt(board, hex).includes(floor));
  const lips: Line[] = [];
  const isDrop = (side: Side) =>
    !floorsAt(board, beyond(side)).some(({ elevation }) => elevation === floor.elevation) &&
    surfacesAt(board, beyond(side)).every((height) => Math.abs(height - floor.elevation) >= 1);
  const loops = sideLoops(hexes).map((loop) => {
    const walls = loop.map((side) => wallAcross(board, floor, side));
    const points = loop.flatMap((side, nth) => {
      const wall = walls[nth];
      if (wall) return [wall.at, ...cornerBetween(wall, walls[(nth + 1) % loop.length])];
      if (isDrop(side)) lips.push(endsOf(side));
      return endsOf(side);
    });
    return { hex: loop[0]![0], points };
  });
  return {
    floor,
    hexes,
    loops,
    lips,
    holes: holeOutlines(hexes.filter((hex) => isHole(floor, hex))),
    isTread: isTread(board, floor),
    box: boxOf(
      loops.flatMap(({ points }) => points),
      1,
    ),
  };
}
