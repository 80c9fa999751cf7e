/** Points and boxes. Angles go clockwise, since y goes down. */
import type { Point } from "../../wire";

/** A rectangle, as its top left and bottom right corners. */
export type Box = [Point, Point];

export const TAU = Math.PI * 2;

export const plus = (a: Point, b: Point, times = 1): Point => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
];
export const minus = (a: Point, b: Point) => plus(a, b, -1);
export const dot = (a: Point, b: Point) => a[0] * b[0] + a[1] * b[1];
export const cross = (a: Point, b: Point) => a[0] * b[1] - a[1] * b[0];
export const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const between = (a: Point, b: Point, share: number) => plus(a, minus(b, a), share);
export const heading = (a: Point, b: Point) => Math.atan2(b[1] - a[1], b[0] - a[0]);
export const polar = (angle: number, length = 1): Point => [
  Math.cos(angle) * length,
  Math.sin(angle) * length,
];

export const toward = (from: Point, angle: number, length: number) =>
  plus(from, polar(angle, length));

/** Returns a point rotated clockwise about the origin. */
export function rotated(point: Point, degrees: number): Point {
  if (!degrees) return point;
  const [cos, sin] = polar((degrees * TAU) / 360);
  return [point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos];
}

export const transformed = ({ a, b, c, d, e, f }: DOMMatrixReadOnly, [x, y]: Point): Point => [
  a * x + c * y + e,
  b * x + d * y + f,
];

export function nearestOn(a: Point, b: Point, point: Point): Point {
  const along = minus(b, a);
  const share = dot(minus(point, a), along) / (dot(along, along) || 1);
  return between(a, b, Math.min(1, Math.max(0, share)));
}

export function boxOf(points: Point[], margin = 0): Box {
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  for (const [x, y] of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return [
    [left - margin, top - margin],
    [right + margin, bottom + margin],
  ];
}

export const sizeOf = ([low, high]: Box) => minus(high, low);
export const middleOf = ([low, high]: Box) => between(low, high, 0.5);
export const boxAround = (middle: Point, size: Point): Box => [
  plus(middle, size, -0.5),
  plus(middle, size, 0.5),
];

export const cornersOf = ([[left, top], [right, bottom]]: Box): Point[] => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

/** Returns the bounding box of a rotated box. */
export const rotatedBox = (box: Box, degrees: number) =>
  boxOf(cornersOf(box).map((corner) => rotated(corner, degrees)));

export const overlaps = (a: Box, b: Box) =>
  a[0][0] <= b[1][0] && b[0][0] <= a[1][0] && a[0][1] <= b[1][1] && b[0][1] <= a[1][1];

export const contains = (box: Box, point: Point) => overlaps(box, [point, point]);

export const intersection = (a: Box, b: Box): Box => [
  [Math.max(a[0][0], b[0][0]), Math.max(a[0][1], b[0][1])],
  [Math.min(a[1][0], b[1][0]), Math.min(a[1][1], b[1][1])],
];

export function encloses(polygon: Point[], [x, y]: Point): boolean {
  let inside = false;
  polygon.forEach(([ax, ay], i) => {
    const [bx, by] = polygon.at(i - 1)!;
    if (ay > y !== by > y && x < ax + ((bx - ax) * (y - ay)) / (by - ay)) inside = !inside;
  });
  return inside;
}

/** Returns the box around a transformed box. */
export const transformBox = (matrix: DOMMatrix, box: Box, margin = 0) =>
  boxOf(
    cornersOf(box).map((corner) => transformed(matrix, corner)),
    margin,
  );
