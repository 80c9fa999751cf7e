/** Hex layout for drawing. Every length is in hexes; the rules live on the server. */
import type { Hex, Point } from "../../wire";

export const ROW_HEIGHT = Math.sqrt(3) / 2;

export const centre = ([q, r]: Hex): Point => [q + r / 2, r * ROW_HEIGHT];

export const keyOf = ([q, r]: Hex) => `${q},${r}`;

export const fromKey = (key: string) => key.split(",").map(Number) as Hex;

export const sameHex = (a: Hex, b: Hex) => a[0] === b[0] && a[1] === b[1];

/** The six directions, clockwise from east, in the same order as facings. */
export const DIRECTIONS: Hex[] = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
];

export function hexAt([x, y]: Point): Hex {
  const r = y / ROW_HEIGHT;
  const q = x - r / 2;
  const nearQ = Math.round(q);
  const nearR = Math.round(r);
  const nearS = Math.round(-q - r);
  const offQ = Math.abs(nearQ - q);
  const offR = Math.abs(nearR - r);
  const offS = Math.abs(nearS + q + r);
  // `+ 0` and `0 -` turn -0 into 0.
  if (offQ > offR && offQ > offS) return [0 - nearR - nearS, nearR + 0];
  return [nearQ + 0, offR > offS ? 0 - nearQ - nearS : nearR + 0];
}

/** Returns a hex's corner. Corners n and n + 1 bound the side that faces direction n. */
export function corner(hex: Hex, n: number, scale = 1): Point {
  const [x, y] = centre(hex);
  const angle = ((n - 0.5) * Math.PI) / 3;
  const radius = scale / Math.sqrt(3);
  return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
}

const pair = ([x, y]: Point) => `${x.toFixed(3)} ${y.toFixed(3)}`;

export const polyline = (points: Point[]) => "M" + points.map(pair).join("L");

/** Returns the SVG path data for one hex. */
export const hexPath = (hex: Hex, scale = 1) =>
  polyline(DIRECTIONS.map((_, n) => corner(hex, n, scale))) + "Z";

/** Returns the SVG path data for the outer sides of a set of hexes. */
export function outline(hexes: Hex[]): string {
  const inside = new Set(hexes.map(keyOf));
  return hexes
    .flatMap((hex) =>
      DIRECTIONS.map(([q, r], n) =>
        inside.has(keyOf([hex[0] + q, hex[1] + r]))
          ? ""
          : polyline([corner(hex, n), corner(hex, n + 1)]),
      ),
    )
    .join("");
}

export const stepsBetween = (a: Hex, b: Hex) =>
  Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[0] + a[1] - b[0] - b[1]));

export const offsetBetween = (from: Hex, to: Hex): Hex => [to[0] - from[0], to[1] - from[1]];

/** Returns the hexes within a number of steps of one. */
export function hexesWithin([q, r]: Hex, steps: number): Hex[] {
  const hexes: Hex[] = [];
  for (let dq = -steps; dq <= steps; dq++)
    for (let dr = Math.max(-steps, -dq - steps); dr <= Math.min(steps, steps - dq); dr++)
      hexes.push([q + dq, r + dr]);
  return hexes;
}
