/** Drawing walls, rooms, doors and floors, and stamping objects. Each finished shape is one command. */
import { computed, effect, signal, untracked } from "@preact/signals";
import { between, boxOf, distance, nearestOn, plus } from "../../map/geometry/points";
import type { Gesture, PointerTool } from "../../map/PointerTool";
import { hexAt } from "../../map/geometry/hexes";
import { pointedAt, wallAt } from "../../map/hitTest";
import { send } from "../../state/commands";
import { tool, viewKey } from "../../state/focus";
import type { Point, SceneryInput, Wall, WallPlanInput } from "../../wire";
import {
  buildMode,
  doorSettings,
  interior,
  lightSettings,
  floorLook,
  stamp,
  wallMaterials,
  rotateStamp,
  openingWidths,
} from "./toolSettings";
import { selectTool } from "./selectTool";
import { isSnapping, rectangle, snap } from "./snapping";
import type { FieldsOf } from "../../state/commandTypes";
import { dependOn } from "../../ui/dependOn";

const MIN_WALL_LENGTH = 0.05;
const CUT_PIXELS = 14;
const CUT_STEP = 0.25;
const MAX_CORNERS = 200;

/** The corners of the shape that is being drawn. */
export const corners = signal<Point[]>([]);

const isSamePoint = (a: Point | undefined, b: Point) => !!a && distance(a, b) < MIN_WALL_LENGTH;

function snapCorner(point: Point): Point {
  const isLine = buildMode.value !== "room" && buildMode.value !== "floor";
  return snap(point, { from: isLine ? corners.value.at(-1) : undefined, ends: corners.value });
}

/** The snapped position of the next corner. */
export const nextCorner = computed(() => pointedAt.value && snapCorner(pointedAt.value));

/** Returns the stretch of wall that a click here would turn into a door or a window. */
export function openingAt(point: Point): [Point, Point] | null {
  const kind = buildMode.value;
  const wall = wallAt(point, CUT_PIXELS);
  if (!wall || (kind !== "door" && kind !== "window")) return null;
  const { from, to } = wall;
  const length = distance(from, to);
  const width = openingWidths.value[kind];
  if (wall.kind === "door" || length < width + CUT_STEP) return [from, to];
  const wanted = distance(from, nearestOn(from, to, point)) - width / 2;
  const stepped = isSnapping() ? Math.round(wanted / CUT_STEP) * CUT_STEP : wanted;
  const start = Math.max(0, Math.min(length - width, stepped));
  return [between(from, to, start / length), between(from, to, (start + width) / length)];
}

function wallsThrough(points: Point[], kind: Wall["kind"]): WallPlanInput[] {
  const { locked, secret } = doorSettings.value;
  // A secret door uses its wall's material, so that it looks like the wall.
  const material = kind === "door" && secret ? {} : wallMaterials.value[kind];
  const door: Partial<WallPlanInput> =
    kind === "door" ? { secret, state: locked ? "locked" : "closed" } : {};
  return points.slice(1).map((to, n) => ({ from: points[n]!, to, kind, ...material, ...door }));
}

const lightAt = (at: Point, radius: number): SceneryInput => ({
  look: "light",
  points: [at, plus(at, [radius, 0])],
  colour: lightSettings.value.colour,
});

function roomPlan(outline: Point[]) {
  const { floor, isLit } = interior.value;
  const [low, high] = boxOf(outline);
  const light = lightAt(between(low, high, 0.5), distance(low, high) * 0.6);
  return {
    walls: wallsThrough([...outline, outline[0]!], "wall"),
    scenery: [...(floor ? [{ look: floor, points: outline }] : []), ...(isLit ? [light] : [])],
  };
}

function planOf(points: Point[], kind: typeof buildMode.value): FieldsOf<"build"> | null {
  const first = points[0]!;
  const last = points.at(-1)!;
  if (kind === "wall" && points.length > 3 && isSamePoint(first, last))
    return roomPlan(points.slice(0, -1));
  if (kind === "wall" || kind === "door" || kind === "window")
    return { walls: wallsThrough(points, kind) };
  const outline = rectangle(first, last);
  if (isSamePoint(outline[0], outline[1]!) || isSamePoint(outline[1], outline[2]!)) return null;
  return kind === "room"
    ? roomPlan(outline)
    : { scenery: [{ look: floorLook.value, points: outline }] };
}

function build(points: Point[], kind = buildMode.value): void {
  corners.value = [];
  const plan = points.length > 1 && planOf(points, kind);
  if (plan) void send({ do: "build", ...plan });
}

export const finishShape = () => build(corners.value);

export const removeLastCorner = () => (corners.value = corners.value.slice(0, -1));

// Changing tool builds any half-drawn walls. Changing map or viewpoint discards them.
let drawnInView = "";
effect(() => {
  dependOn(tool, buildMode);
  const here = viewKey.value;
  untracked(() => build(here === drawnInView ? corners.value : [], "wall"));
  drawnInView = here;
});

function addCorner(point: Point): void {
  const before = corners.value;
  const next = snapCorner(point);
  if (isSamePoint(before.at(-1), next)) return finishShape();
  corners.value = [...before, next];
  const goesOn = buildMode.value === "wall" && before.length + 1 < MAX_CORNERS;
  if (before.length && (!goesOn || isSamePoint(before[0], next))) finishShape();
}

function shapeGesture(start: Point): Gesture {
  const before = corners.value;
  let end = start;
  return {
    begin: () => (corners.value = before.length ? before : [snapCorner(start)]),
    move: (point) => (end = point),
    end() {
      addCorner(end);
      if (!before.length) finishShape();
    },
    cancel: () => (corners.value = before),
  };
}

const shapeTool: PointerTool = {
  gestureAt: shapeGesture,
  click(point) {
    const cut = !corners.value.length && openingAt(point);
    if (cut) build(cut);
    else addCorner(point);
  },
  rightClick: finishShape,
};

const NON_SHAPE_TOOLS: Partial<Record<typeof buildMode.value, PointerTool>> = {
  pick: selectTool,
  map: {},
  object: {
    click: (point) => send({ do: "build", objects: [{ ...stamp.value, at: hexAt(point) }] }),
    rightClick: rotateStamp,
  },
  light: {
    click: (point) => send({ do: "build", scenery: [lightAt(point, lightSettings.value.radius)] }),
  },
};

export const isDrawingShape = () => !NON_SHAPE_TOOLS[buildMode.value];

const toolForMode = () => NON_SHAPE_TOOLS[buildMode.value] ?? shapeTool;

export const buildTool: PointerTool = {
  gestureAt: (point) => toolForMode().gestureAt?.(point) ?? null,
  click: (point) => toolForMode().click?.(point),
  rightClick: () => toolForMode().rightClick?.(),
};
