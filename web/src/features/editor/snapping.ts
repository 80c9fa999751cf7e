/** Snaps a point to nearby wall ends, to walls and to the grid. */
import { signal } from "@preact/signals";
import { rotation } from "../../map/camera";
import {
  boxOf,
  cornersOf,
  distance,
  heading,
  nearestOn,
  plus,
  polar,
  TAU,
  rotated,
} from "../../map/geometry/points";
import { altIsDown } from "../../map/PointerTool";
import { centre, corner, DIRECTIONS, hexAt, ROW_HEIGHT } from "../../map/geometry/hexes";
import { wallsNear } from "../../map/geometry/spatialIndex";
import { hitTolerance } from "../../map/hitTest";
import { spanOf } from "../../map/geometry/floorIndex";
import { shownStorey } from "../../map/shownStorey";
import { table } from "../../state/view";
import type { Point, Wall } from "../../wire";

const END_SNAP_PIXELS = 10;
/** The snap distance to a wall. It is wider, so that rooms drawn side by side share a wall. */
const WALL_SNAP_PIXELS = 16;
const ANGLE_STEP = TAU / 24;

export const SNAP_MODES = {
  rows: "Between rows of hexes",
  hexes: "Hex corners and centres",
  squares: "Squares",
  angles: "Straight angles",
  off: "Nothing",
};
export const snapMode = signal<keyof typeof SNAP_MODES>("rows");

export const isSnapping = () => snapMode.value !== "off" && !altIsDown.value;

/** Rotates a point to the screen's axes, so that rooms are square to the screen on any map. */
export const toScreenAxes = (point: Point) => rotated(point, rotation.value);
export const toPlaneAxes = (point: Point) => rotated(point, -rotation.value);

export const rectangle = (a: Point, b: Point) =>
  cornersOf(boxOf([toScreenAxes(a), toScreenAxes(b)])).map(toPlaneAxes);

const roundToStep = (value: number, step: number, offset = step / 2) =>
  Math.round((value - offset) / step) * step + offset;

export const nearest = (points: Point[], to: Point) =>
  points.toSorted((a, b) => distance(a, to) - distance(b, to))[0];

function snapToGrid(point: Point, from?: Point): Point {
  if (snapMode.value === "hexes") {
    const hex = hexAt(point);
    return nearest([centre(hex), ...DIRECTIONS.map((_, n) => corner(hex, n))], point)!;
  }
  if (snapMode.value === "angles") {
    const angle = from && roundToStep(heading(from, point), ANGLE_STEP, 0);
    return from ? plus(from, polar(angle!, distance(from, point))) : point;
  }
  // The "rows" grid is offset, so that none of its lines passes through the centre of a hex.
  const steps =
    snapMode.value === "squares" ? [1, 1] : rotation.value ? [ROW_HEIGHT, 0.5] : [0.5, ROW_HEIGHT];
  const offsets = snapMode.value === "squares" ? [0.25, 0.25] : [];
  const start = from && toScreenAxes(from);
  return toPlaneAxes(
    toScreenAxes(point).map((value, axis) =>
      // Keep the start's coordinate if it is close, so that a wall that starts off the grid stays
      // straight.
      start && Math.abs(value - start[axis]!) < steps[axis]! / 2
        ? start[axis]!
        : roundToStep(value, steps[axis]!, offsets[axis]),
    ) as Point,
  );
}

/** Whether a wall is on the storey shown or below it, so that storeys can be lined up. */
const isGuide = (wall: Wall) => spanOf(table.value.map, wall)[0] < shownStorey.value.high;

interface SnapOptions {
  /** The wall's other end. */
  from?: Point;
  /** Ends that are not on the map yet. */
  ends?: Point[];
  /** Picks out walls to ignore, because they are being moved. */
  ignores?: (wall: Wall) => boolean;
}

/**
 * Returns the nearest wall end if one is close, or else the grid point, moved onto any nearby wall.
 */
export function snap(point: Point, { from, ends = [], ignores }: SnapOptions = {}): Point {
  if (!isSnapping()) return point;
  const within = (pixels: number) => Math.min(0.45, hitTolerance(pixels));
  const reach = within(WALL_SNAP_PIXELS);
  const walls = wallsNear(table.value.map.walls, point, reach).filter(
    (wall) => !ignores?.(wall) && isGuide(wall),
  );
  const end = nearest([...ends, ...walls.flatMap((wall) => [wall.from, wall.to])], point);
  if (end && distance(end, point) <= within(END_SNAP_PIXELS)) return end;
  const spot = snapToGrid(point, from);
  return walls[0] ? nearestOn(walls[0].from, walls[0].to, spot) : spot;
}
