/** The editor's tools for selecting with the pointer, and dragging the selection. */
import { computed, signal } from "@preact/signals";
import { SURFACES } from "../../map/art/surfaces";
import { boxOf, distance, encloses, contains, minus, plus } from "../../map/geometry/points";
import { type Gesture, type PointerTool, shiftIsDown } from "../../map/PointerTool";
import { centre, hexAt, hexesWithin, offsetBetween } from "../../map/geometry/hexes";
import { wallsNear } from "../../map/geometry/spatialIndex";
import { hitTolerance, thingAt, tokenAt } from "../../map/hitTest";
import { lookUp } from "../../ui/lookUp";
import { send } from "../../state/commands";
import { isGm, table } from "../../state/view";
import { selectOne } from "../../state/focus";
import type { Floor, Point, Wall } from "../../wire";
import {
  type Group,
  isGround,
  JOIN_TOLERANCE,
  selectedGroup,
  select,
  selectedIds,
  selection,
  shapeOf,
  toggleSelected,
  groupWithin,
} from "./selection";
import { nearest, snap, toScreenAxes } from "./snapping";
import { floorsAt } from "../../map/geometry/floorIndex";
import { isOnShownStorey } from "../../map/shownStorey";
import { isTread } from "../../map/storeys";
import { floorsShownAt, isLampShown, isPaintShown } from "./workingLevel";

const HANDLE_PIXELS = 9;
const MAX_WALLS_WITH_HANDLES = 40;

function itemAt(point: Point): string | number | null {
  const { scenery, lights } = table.value.map;
  const isAtHandle = (at: Point) => distance(at, point) < hitTolerance(HANDLE_PIXELS);
  const lamp = Object.values(lights).find(
    (each) => isLampShown(each) && isAtHandle(centre(each.at)),
  );
  const glow = scenery.findLastIndex(
    (patch) => patch.look === "light" && isPaintShown(patch) && isAtHandle(patch.points[0]!),
  );
  if (lamp || glow >= 0) return lamp?.id ?? glow;
  const paint = scenery.findLastIndex(
    (patch) =>
      lookUp(SURFACES, patch.look) &&
      !isGround(patch) &&
      isPaintShown(patch) &&
      encloses(shapeOf(patch), point),
  );
  const [floor] = floorsShownAt(hexAt(point));
  // A floor comes first, and a second click reaches the paint on it.
  const isFloorNext =
    floor &&
    (paint < 0 || !(selectedIds.value.has(floor.id) || selection.value.scenery.includes(paint)));
  return thingAt(point)?.target ?? (isFloorNext ? floor.id : paint >= 0 ? paint : null);
}

/** Returns the ids of a tread and of all those that it leads to, up or down. */
function flightOf(first: Floor): string[] {
  const { map } = table.value;
  const flight = new Set([first]);
  for (const { hexes, elevation } of flight)
    for (const floor of hexes
      .flatMap((hex) => hexesWithin(hex, 1))
      .flatMap((hex) => floorsAt(map, hex)))
      if (isTread(map, floor) && Math.abs(floor.elevation - elevation) < 1) flight.add(floor);
  return [...flight].map(({ id }) => id);
}

function groupOf(item: string | number): Group {
  if (typeof item === "number") return { targets: [], scenery: [item] };
  const floor = lookUp(table.value.map.floors, item);
  const isStairs = floor && isTread(table.value.map, floor);
  return { targets: isStairs ? flightOf(floor) : [item], scenery: [] };
}

/** Two corners of the box that is being dragged. */
export const selectionBox = signal<[Point, Point] | null>(null);

export function boxSelectGesture(start: Point, what: "tokens" | "things"): Gesture {
  const kept =
    shiftIsDown.value && what === "things" ? selectedGroup() : { targets: [], scenery: [] };
  return {
    move: (point) => (selectionBox.value = [start, point]),
    end() {
      const area = boxOf(selectionBox.value!.map(toScreenAxes));
      selectionBox.value = null;
      const { targets, scenery } = groupWithin(
        (point) => contains(area, toScreenAxes(point)),
        what,
      );
      select({
        targets: [...new Set([...kept.targets, ...targets])],
        scenery: [...new Set([...kept.scenery, ...scenery])],
      });
    },
    cancel: () => (selectionBox.value = null),
  };
}

/** How far the selection has been dragged. */
export const dragOffset = signal<Point | null>(null);

/**
 * Returns a function that gives a drag's offset: whole hexes for tokens and objects, or else a
 * snapped corner.
 */
export function snappedOffsetFrom(
  { walls, objects, tokens, scenery, floors, lamps }: typeof selection.value,
  from: Point,
  isLifted = true,
) {
  const { map } = table.value;
  const ends = walls.flatMap((wall) => [wall.from, wall.to]);
  const anchor = nearest([...ends, ...scenery.flatMap((n) => shapeOf(map.scenery[n]!))], from);
  const moving = new Set(walls.map(({ id }) => id));
  const ignores = ({ id }: Wall) => isLifted && moving.has(id);
  return (to: Point): Point =>
    !anchor || objects.length || tokens.length || floors.length || lamps.length
      ? centre(offsetBetween(hexAt(from), hexAt(to)))
      : minus(snap(plus(anchor, minus(to, from)), { ignores }), anchor);
}

async function moveSelection(by: Point): Promise<void> {
  if (Math.hypot(...by) < JOIN_TOLERANCE) return;
  if (isGm.value) await send({ do: "slide", ...selectedGroup(), by });
  else await send({ do: "march", targets: selectedGroup().targets, by: hexAt(by) });
}

export function moveSelectionGesture(start: Point, first?: Group): Gesture {
  let offset: (to: Point) => Point;
  return {
    begin() {
      if (first) select(first);
      offset = snappedOffsetFrom(selection.value, start);
    },
    move: (point) => (dragOffset.value = offset(point)),
    end: () => moveSelection(dragOffset.value!).finally(() => (dragOffset.value = null)),
    cancel: () => (dragOffset.value = null),
  };
}

/** A corner that is being dragged, and the walls that end there. */
export const draggedCorner = signal<{ from: Point; to: Point; walls: Wall[] } | null>(null);

/**
 * Returns the gesture that drags a corner. Every wall there moves, or with Shift only the selected
 * ones.
 */
function dragCornerGesture(from: Point): Gesture {
  const joined = wallsNear(table.value.map.walls, from, JOIN_TOLERANCE).filter(
    (wall) =>
      isOnShownStorey(wall) &&
      [wall.from, wall.to].some((end) => distance(end, from) <= JOIN_TOLERANCE),
  );
  const walls = joined.filter(({ id }) => !shiftIsDown.value || selectedIds.value.has(id));
  const { from: a, to: b } = walls.find(({ id }) => selectedIds.value.has(id))!;
  const setting = {
    from: distance(a, from) > distance(b, from) ? a : b,
    ignores: (wall: Wall) => joined.includes(wall),
  };
  return {
    move: (point) => (draggedCorner.value = { from, to: snap(point, setting), walls }),
    async end() {
      const { to } = draggedCorner.value!;
      if (distance(from, to) > JOIN_TOLERANCE)
        await send({ do: "move_end", from, to, targets: walls.map(({ id }) => id) });
      draggedCorner.value = null;
    },
    cancel: () => (draggedCorner.value = null),
  };
}

/** The wall ends that can be dragged. A large selection has none, since they would cover it. */
export const wallEndHandles = computed(() => {
  const { walls } = selection.value;
  return walls.length > MAX_WALLS_WITH_HANDLES ? [] : walls.flatMap(({ from, to }) => [from, to]);
});

export const selectTool: PointerTool = {
  gestureAt(point) {
    const end = nearest(wallEndHandles.value, point);
    if (end && distance(end, point) < hitTolerance(HANDLE_PIXELS)) return dragCornerGesture(end);
    const item = shiftIsDown.value ? null : itemAt(point);
    const { targets, scenery } = selectedGroup();
    const isOnChosenFloor =
      !shiftIsDown.value &&
      !thingAt(point) &&
      floorsShownAt(hexAt(point)).some(({ id }) => targets.includes(id));
    if (isOnChosenFloor || (item !== null && [...targets, ...scenery].includes(item)))
      return moveSelectionGesture(point);
    // Floors and paint are selected before they are dragged, so that a box can start on them.
    const isLoose =
      typeof item === "string"
        ? !lookUp(table.value.map.floors, item)
        : table.value.map.scenery[item ?? -1]?.look === "light";
    return isLoose
      ? moveSelectionGesture(point, groupOf(item!))
      : boxSelectGesture(point, "things");
  },
  click(point) {
    const item = itemAt(point);
    if (item === null) return shiftIsDown.value || selectOne(null);
    return shiftIsDown.value ? toggleSelected(item) : select(groupOf(item));
  },
};

/** The tool that selects several tokens without Shift. */
export const multiSelectTool: PointerTool = {
  gestureAt(point) {
    const token = tokenAt(point);
    return token && selectedIds.value.has(token.id)
      ? moveSelectionGesture(point)
      : boxSelectGesture(point, "tokens");
  },
  click(point) {
    const token = tokenAt(point);
    return token ? toggleSelected(token.id) : selectOne(null);
  },
};
