/** Drawing walls, rooms, doors and paint, and stamping objects. Each finished shape is one command. */
import { computed, effect, signal, untracked } from "@preact/signals";
import { between, boxOf, distance, nearestOn } from "../../map/geometry/points";
import type { Gesture, PointerTool } from "../../map/PointerTool";
import { hexAt } from "../../map/geometry/hexes";
import { pointedAt, wallAt } from "../../map/hitTest";
import { send } from "../../state/commands";
import { tool, viewKey } from "../../state/focus";
import { clamp } from "../../ui/clamp";
import type { Hex, Point, Wall, WallPlanInput } from "../../wire";
import {
  buildMode,
  doorSettings,
  interior,
  lightSettings,
  paintLook,
  stamp,
  wallMaterials,
  rotateStamp,
  openingWidths,
} from "./toolSettings";
import { isOnMap } from "../../map/art/grid";
import { floorsAt } from "../../map/geometry/floorIndex";
import { isTread } from "../../map/storeys";
import { table } from "../../state/view";
import { hexesInside } from "./enclosures";
import { STOREY_TOOLS } from "./storeyTools";
import { baseAt, floorsShownAt } from "./workingLevel";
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
  const isLine = buildMode.value !== "room" && buildMode.value !== "paint";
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
  const start = clamp(stepped, 0, length - width);
  return [between(from, to, start / length), between(from, to, (start + width) / length)];
}

function wallsThrough(points: Point[], kind: Wall["kind"]): WallPlanInput[] {
  const { locked, secret } = doorSettings.value;
  // A secret door uses its wall's material, so that it looks like the wall.
  const material = kind === "door" && secret ? {} : wallMaterials.value[kind];
  const door: Partial<WallPlanInput> =
    kind === "door" ? { secret, state: locked ? "locked" : "closed" } : {};
  return points.slice(1).map((to, n) => {
    const from = points[n]!;
    const middle = between(from, to, 0.5);
    // An opening must have its wall's base to be cut into it.
    const host = kind === "wall" ? undefined : wallAt(middle);
    return { from, to, kind, base: host ? host.base : baseAt(hexAt(middle)), ...material, ...door };
  });
}

const lampAt = (point: Point, radius: number) => ({
  at: hexAt(point),
  radius,
  colour: lightSettings.value.colour,
  base: baseAt(hexAt(point)),
});

function roomPlan(outline: Point[]): FieldsOf<"build"> {
  const { floor, isLit } = interior.value;
  const [low, high] = boxOf(outline);
  const middle = between(low, high, 0.5);
  const base = baseAt(hexAt(middle));
  // A room upstairs needs a floor wherever it has none, but keeps any stairwell.
  const inside = base === null ? [] : hexesInside(outline);
  const hexes = inside.filter((hex) => !floorsShownAt(hex).length && !isOverStairs(hex));
  const hasLamp = isLit && isOnMap(table.value.map, hexAt(middle));
  return {
    walls: wallsThrough([...outline, outline[0]!], "wall").map((wall) => ({ ...wall, base })),
    floors: hexes.length ? [{ hexes, elevation: base! }] : [],
    scenery: floor ? [{ look: floor, points: outline, base }] : [],
    lights: hasLamp ? [lampAt(middle, Math.ceil(distance(low, high) * 0.6))] : [],
  };
}

const isOverStairs = (hex: Hex) =>
  floorsAt(table.value.map, hex).some((floor) => isTread(table.value.map, floor));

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
    : {
        scenery: [
          {
            look: paintLook.value,
            points: outline,
            base: baseAt(hexAt(between(first, last, 0.5))),
          },
        ],
      };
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
  ...STOREY_TOOLS,
  pick: selectTool,
  map: {},
  object: {
    click: (point) =>
      send({
        do: "build",
        objects: [{ ...stamp.value, at: hexAt(point), base: baseAt(hexAt(point)) }],
      }),
    rightClick: rotateStamp,
  },
  light: {
    click: (point) => send({ do: "build", lights: [lampAt(point, lightSettings.value.radius)] }),
  },
};

export const isDrawingShape = () => !NON_SHAPE_TOOLS[buildMode.value];

const toolForMode = () => NON_SHAPE_TOOLS[buildMode.value] ?? shapeTool;

export const buildTool: PointerTool = {
  gestureAt: (point) => toolForMode().gestureAt?.(point) ?? null,
  click: (point) => toolForMode().click?.(point),
  rightClick: () => toolForMode().rightClick?.(),
};
