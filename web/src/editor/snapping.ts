/** Where a wall's end goes when it is put down near a point. */
import { signal } from "@preact/signals";
import { turn } from "../map/camera";
import { distance, heading, nearestOn, plus, polar, TAU, turned } from "../map/geometry";
import { altIsDown } from "../map/handling";
import { centre, corner, DIRECTIONS, hexAt, ROW } from "../map/hexes";
import { wallsNear } from "../map/nearby";
import { leeway } from "../map/pointing";
import { table } from "../table/connection";
import type { Point, Wall } from "../wire";

const MAGNET_PIXELS = 10;
/** Wider, or a room drawn against another would often stand half a hex from it. */
const WALL_MAGNET_PIXELS = 16;
const STRAIGHT = TAU / 24;

export const LATTICES = {
  rows: "Between rows of hexes",
  hexes: "Hex corners and centres",
  squares: "Squares",
  angles: "Straight angles",
  off: "Nothing",
};
export const lattice = signal<keyof typeof LATTICES>("rows");

export const isSnapping = () => lattice.value !== "off" && !altIsDown.value;

/** Squares and rooms are square to the screen, however the plane is turned. */
export const upright = (point: Point) => turned(point, turn.value);
export const inPlane = (point: Point) => turned(point, -turn.value);

const stepped = (value: number, step: number, offset = step / 2) =>
  Math.round((value - offset) / step) * step + offset;

export const nearest = (points: Point[], to: Point) =>
  points.toSorted((a, b) => distance(a, to) - distance(b, to))[0];

function onLattice(point: Point, from?: Point): Point {
  if (lattice.value === "hexes") {
    const hex = hexAt(point);
    return nearest([centre(hex), ...DIRECTIONS.map((_, n) => corner(hex, n))], point)!;
  }
  if (lattice.value === "angles") {
    const angle = from && stepped(heading(from, point), STRAIGHT, 0);
    return from ? plus(from, polar(angle!, distance(from, point))) : point;
  }
  // No line of the lattice between the rows passes through the centre of a hex.
  const steps = lattice.value === "squares" ? [1, 1] : turn.value ? [ROW, 0.5] : [0.5, ROW];
  const offsets = lattice.value === "squares" ? [0.25, 0.25] : [];
  const start = from && upright(from);
  return inPlane(
    upright(point).map((value, axis) =>
      // A wall that begins off the lattice can still run straight.
      start && Math.abs(value - start[axis]!) < steps[axis]! / 2
        ? start[axis]!
        : stepped(value, steps[axis]!, offsets[axis]),
    ) as Point,
  );
}

interface Setting {
  /** The wall's other end. */
  from?: Point;
  /** Ends that are not on the map yet. */
  ends?: Point[];
  /** Walls that are themselves being moved. */
  ignores?: (wall: Wall) => boolean;
}

/** To a wall's end if one is near, or else to the lattice, and along a wall if it is on one. */
export function snap(point: Point, { from, ends = [], ignores }: Setting = {}): Point {
  if (!isSnapping()) return point;
  const within = (pixels: number) => Math.min(0.45, leeway(pixels));
  const reach = within(WALL_MAGNET_PIXELS);
  const walls = wallsNear(table.value.map.walls, point, reach).filter((wall) => !ignores?.(wall));
  const end = nearest([...ends, ...walls.flatMap((wall) => [wall.from, wall.to])], point);
  if (end && distance(end, point) <= within(MAGNET_PIXELS)) return end;
  const spot = onLattice(point, from);
  return walls[0] ? nearestOn(walls[0].from, walls[0].to, spot) : spot;
}
