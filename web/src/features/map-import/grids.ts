/** Where hexes lie on a map that is being imported, in the units of its preview. */
import { cross, dot, minus, plus } from "../../map/geometry/points";
import { centre, hexAt, ROW_HEIGHT } from "../../map/geometry/hexes";
import type { Grid, Point } from "../../wire";

/** Three hex centres: 1 and 2 are in one line of hexes, and 3 is some lines further on. */
export interface Marks {
  points: [Point, Point, Point];
  /** The number of hexes from mark 1 to mark 2. */
  along: number;
  /** The number of lines of hexes from mark 1 to mark 3. If null, regular hexes are assumed. */
  lines: number | null;
}

const INSET = 0.1;

const scaled = (step: Point, number: number) => plus([0, 0], step, number);

/**
 * Returns a regular grid, offset by a quarter hex so that no centre lies on a square grid's line.
 */
export const regularGrid = (size: number, flat_topped: boolean): Grid =>
  flat_topped
    ? { origin: [size / 2, size / 4], q: [size * ROW_HEIGHT, size / 2], r: [0, size], flat_topped }
    : { origin: [size / 4, size / 2], q: [size, 0], r: [size / 2, size * ROW_HEIGHT], flat_topped };

export const pointAt = ({ origin, q, r }: Grid, hex: Point) =>
  plus(plus(origin, q, hex[0]), r, hex[1]);

/** Returns a point's fractional axial coordinates on a grid. */
export function axial({ origin, q, r }: Grid, point: Point): Point {
  const offset = minus(point, origin);
  return [cross(offset, r) / cross(q, r), cross(q, offset) / cross(q, r)];
}

export const isValidGrid = ({ q, r }: Grid) => cross(q, r) > 0.3 * Math.max(dot(q, q), dot(r, r));

export function hexesAcross({ q, r, flat_topped }: Grid, [width, height]: Point): Point {
  const [x, y] = flat_topped ? [q[0] / ROW_HEIGHT, r[1]] : [q[0], r[1] / ROW_HEIGHT];
  return [width / Math.abs(x), height / Math.abs(y)];
}

/**
 * Returns marks near three corners of the picture, since distant marks give the most exact spacing.
 */
export function marksOn(grid: Grid, [width, height]: Point): Marks {
  const near = (x: number, y: number) => hexAt(centre(axial(grid, [x * width, y * height])));
  const first = near(INSET, INSET);
  const right = near(1 - INSET, INSET);
  const below = near(INSET, 1 - INSET);
  const [line, other] = grid.flat_topped ? [1, 0] : [0, 1];
  const [far, third] = grid.flat_topped ? [below, right] : [right, below];
  const along = Math.max(1, far[line]! - first[line]!);
  const lines = Math.max(1, third[other]! - first[other]!);
  const step = (inLine: number, across: number): Point =>
    pointAt(grid, plus(first, grid.flat_topped ? [across, inLine] : [inLine, across]));
  return {
    points: [step(0, 0), step(along, 0), step(-Math.floor(lines / 2), lines)],
    along,
    lines,
  };
}

export function linesOf({ points: [first, second, third], along, lines }: Marks): number {
  const step = scaled(minus(second, first), 1 / along);
  const regularly = Math.abs(cross(step, minus(third, first))) / dot(step, step) / ROW_HEIGHT;
  return lines ?? Math.max(1, Math.round(regularly) || 1);
}

export function gridThrough(marks: Marks, flat_topped: boolean): Grid {
  const [origin, second, third] = marks.points;
  const step = scaled(minus(second, origin), 1 / marks.along);
  const lines = linesOf(marks);
  // Each line of hexes starts half a hex on from the last, and mark 3 may be any hex of its own.
  const further = Math.round(dot(minus(third, origin), step) / dot(step, step) - lines / 2);
  const next = scaled(plus(minus(third, origin), step, -further), 1 / lines);
  return { origin, flat_topped, ...(flat_topped ? { q: next, r: step } : { q: step, r: next }) };
}
