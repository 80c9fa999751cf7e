/** Drawing walls, rooms, doors and floors, and stamping objects. Each finished shape is one command. */
import { computed, effect, signal, untracked } from "@preact/signals";
import { between, boxOf, cornersOf, distance, nearestOn, plus } from "../map/geometry";
import type { Gesture, Handling } from "../map/handling";
import { hexAt } from "../map/hexes";
import { pointedAt, wallAt } from "../map/pointing";
import { send } from "../table/connection";
import { tool, venue } from "../table/focus";
import type { Point, Wall } from "../wire";
import {
  craft,
  doorway,
  interior,
  lamplight,
  paving,
  stamp,
  stuffs,
  turnStamp,
  widths,
} from "./bench";
import { picking } from "./picking";
import { inPlane, isSnapping, snap, upright } from "./snapping";

const SHORTEST = 0.05;
const CUT_PIXELS = 14;
const CUT_STEP = 0.25;
const MOST_CORNERS = 200;

/** The points that have been put down so far. */
export const corners = signal<Point[]>([]);

const same = (a: Point | undefined, b: Point) => !!a && distance(a, b) < SHORTEST;

function snapped(point: Point): Point {
  const isLine = craft.value !== "room" && craft.value !== "floor";
  return snap(point, { from: isLine ? corners.value.at(-1) : undefined, ends: corners.value });
}

/** Where the next point would go. */
export const nextCorner = computed(() => pointedAt.value && snapped(pointedAt.value));

export const rectangle = (a: Point, b: Point) =>
  cornersOf(boxOf([upright(a), upright(b)])).map(inPlane);

/** The stretch of a wall that a click here would make a door or a window of. */
export function cutAt(point: Point): [Point, Point] | null {
  const [kind, wall] = [craft.value, wallAt(point, CUT_PIXELS)];
  if (!wall || (kind !== "door" && kind !== "window")) return null;
  const { from, to } = wall;
  const [length, width] = [distance(from, to), widths.value[kind]];
  if (wall.kind === "door" || length < width + CUT_STEP) return [from, to];
  const wanted = distance(from, nearestOn(from, to, point)) - width / 2;
  const stepped = isSnapping() ? Math.round(wanted / CUT_STEP) * CUT_STEP : wanted;
  const start = Math.max(0, Math.min(length - width, stepped));
  return [between(from, to, start / length), between(from, to, (start + width) / length)];
}

function wallsThrough(points: Point[], kind: Wall["kind"]) {
  const { locked, secret } = doorway.value;
  // A secret door is of its wall's stuff, or its look would give it away.
  const stuff = kind === "door" && secret ? {} : stuffs.value[kind];
  const door = kind === "door" && { secret, state: locked ? "locked" : "closed" };
  return points.slice(1).map((to, n) => ({ from: points[n], to, kind, ...stuff, ...door }));
}

const lightAt = (at: Point, radius: number) => ({
  look: "light",
  points: [at, plus(at, [radius, 0])],
  colour: lamplight.value.colour,
});

function room(outline: Point[]) {
  const { floor, isLit } = interior.value;
  const [low, high] = boxOf(outline);
  const light = lightAt(between(low, high, 0.5), distance(low, high) * 0.6);
  return {
    walls: wallsThrough([...outline, outline[0]!], "wall"),
    scenery: [...(floor ? [{ look: floor, points: outline }] : []), ...(isLit ? [light] : [])],
  };
}

function planOf(points: Point[], kind: typeof craft.value): object | null {
  const [first, last] = [points[0]!, points.at(-1)!];
  if (kind === "wall" && points.length > 3 && same(first, last)) return room(points.slice(0, -1));
  if (kind === "wall" || kind === "door" || kind === "window")
    return { walls: wallsThrough(points, kind) };
  const outline = rectangle(first, last);
  if (same(outline[0], outline[1]!) || same(outline[1], outline[2]!)) return null;
  return kind === "room" ? room(outline) : { scenery: [{ look: paving.value, points: outline }] };
}

function build(points: Point[], kind = craft.value): void {
  corners.value = [];
  const plan = points.length > 1 && planOf(points, kind);
  if (plan) void send({ do: "build", ...plan });
}

export const finishShape = () => build(corners.value);

export const takeBackCorner = () => (corners.value = corners.value.slice(0, -1));

// Walls that were half drawn when the tool was put down are kept. Undo is there if they are not wanted.
let drawnIn = "";
effect(() => {
  void [tool.value, craft.value];
  const here = venue.value;
  untracked(() => build(here === drawnIn ? corners.value : [], "wall"));
  drawnIn = here;
});

function putCorner(point: Point): void {
  const [before, next] = [corners.value, snapped(point)];
  if (same(before.at(-1), next)) return finishShape();
  corners.value = [...before, next];
  const goesOn = craft.value === "wall" && before.length + 1 < MOST_CORNERS;
  if (before.length && (!goesOn || same(before[0], next))) finishShape();
}

function stretching(start: Point): Gesture {
  const before = corners.value;
  let end = start;
  return {
    begin: () => (corners.value = before.length ? before : [snapped(start)]),
    move: (point) => (end = point),
    end() {
      putCorner(end);
      if (!before.length) finishShape();
    },
    cancel: () => (corners.value = before),
  };
}

const shaping: Handling = {
  grip: stretching,
  click(point) {
    const cut = !corners.value.length && cutAt(point);
    if (cut) build(cut);
    else putCorner(point);
  },
  rightClick: finishShape,
};

const OTHERS: Partial<Record<typeof craft.value, Handling>> = {
  pick: picking,
  map: {},
  object: {
    click: (point) => send({ do: "build", objects: [{ ...stamp.value, at: hexAt(point) }] }),
    rightClick: turnStamp,
  },
  light: {
    click: (point) => send({ do: "build", scenery: [lightAt(point, lamplight.value.radius)] }),
  },
};

export const isShaping = () => !OTHERS[craft.value];

const inHand = () => OTHERS[craft.value] ?? shaping;

export const building: Handling = {
  grip: (point) => inHand().grip?.(point) ?? null,
  click: (point) => inHand().click?.(point),
  rightClick: () => inHand().rightClick?.(),
};
