/** Selecting with the pointer, and dragging what is selected. */
import { computed, signal } from "@preact/signals";
import { SURFACES } from "../map/art/surfaces";
import { boxOf, distance, encloses, holds, minus, plus } from "../map/geometry";
import { type Gesture, type Handling, shiftIsDown } from "../map/handling";
import { centre, hexAt, offsetBetween } from "../map/hexes";
import { wallsNear } from "../map/nearby";
import { leeway, thingAt, tokenAt } from "../map/pointing";
import { lookUp } from "../parts/lookUp";
import { isGm, send, table } from "../table/connection";
import { pick } from "../table/focus";
import type { Point, Wall } from "../wire";
import {
  type Group,
  isGround,
  JOINED,
  named,
  select,
  selectedIds,
  selection,
  shapeOf,
  toggle,
  within,
} from "./selecting";
import { nearest, snap, upright } from "./snapping";

const HANDLE_PIXELS = 9;
const MOST_WITH_KNOBS = 40;

function itemAt(point: Point): string | number | null {
  const { scenery } = table.value.map;
  const light = scenery.findLastIndex(
    ({ look, points }) => look === "light" && distance(points[0]!, point) < leeway(HANDLE_PIXELS),
  );
  if (light >= 0) return light;
  const floor = scenery.findLastIndex(
    (patch) => lookUp(SURFACES, patch.look) && !isGround(patch) && encloses(shapeOf(patch), point),
  );
  return thingAt(point)?.target ?? (floor >= 0 ? floor : null);
}

const only = (item: string | number): Group =>
  typeof item === "string" ? { targets: [item], scenery: [] } : { targets: [], scenery: [item] };

/** Two corners of the box that is being dragged. */
export const box = signal<[Point, Point] | null>(null);

export function boxing(start: Point, what: "tokens" | "things"): Gesture {
  const kept = shiftIsDown.value && what === "things" ? named() : { targets: [], scenery: [] };
  return {
    move: (point) => (box.value = [start, point]),
    end() {
      const area = boxOf(box.value!.map(upright));
      box.value = null;
      const { targets, scenery } = within((point) => holds(area, upright(point)), what);
      select({
        targets: [...new Set([...kept.targets, ...targets])],
        scenery: [...new Set([...kept.scenery, ...scenery])],
      });
    },
    cancel: () => (box.value = null),
  };
}

/** How far the selection has been dragged. */
export const shiftedBy = signal<Point | null>(null);

/** Whatever stands in hexes goes by whole hexes. Walls and floors alone go by their nearest corner. */
export function offsetOf(
  { walls, objects, tokens, scenery }: typeof selection.value,
  from: Point,
  isLifted = true,
) {
  const { map } = table.value;
  const ends = walls.flatMap((wall) => [wall.from, wall.to]);
  const anchor = nearest([...ends, ...scenery.flatMap((n) => shapeOf(map.scenery[n]!))], from);
  const moving = new Set(walls.map(({ id }) => id));
  const ignores = ({ id }: Wall) => isLifted && moving.has(id);
  return (to: Point): Point =>
    !anchor || objects.length || tokens.length
      ? centre(offsetBetween(hexAt(from), hexAt(to)))
      : minus(snap(plus(anchor, minus(to, from)), { ignores }), anchor);
}

async function shiftSelection(by: Point): Promise<void> {
  if (Math.hypot(...by) < JOINED) return;
  if (isGm.value) await send({ do: "slide", ...named(), by });
  else await send({ do: "march", targets: named().targets, by: hexAt(by) });
}

export function shifting(start: Point, first?: Group): Gesture {
  let offset: (to: Point) => Point;
  return {
    begin() {
      if (first) select(first);
      offset = offsetOf(selection.value, start);
    },
    move: (point) => (shiftedBy.value = offset(point)),
    end: () => shiftSelection(shiftedBy.value!).finally(() => (shiftedBy.value = null)),
    cancel: () => (shiftedBy.value = null),
  };
}

/** A corner that is being dragged, and the walls that end there. */
export const bend = signal<{ from: Point; to: Point; walls: Wall[] } | null>(null);

/** Joined walls go together, unless Shift parts the selected ones from the rest. */
function bending(from: Point): Gesture {
  const joined = wallsNear(table.value.map.walls, from, JOINED).filter((wall) =>
    [wall.from, wall.to].some((end) => distance(end, from) <= JOINED),
  );
  const walls = joined.filter(({ id }) => !shiftIsDown.value || selectedIds.value.has(id));
  const { from: a, to: b } = walls.find(({ id }) => selectedIds.value.has(id))!;
  const setting = {
    from: distance(a, from) > distance(b, from) ? a : b,
    ignores: (wall: Wall) => joined.includes(wall),
  };
  return {
    move: (point) => (bend.value = { from, to: snap(point, setting), walls }),
    async end() {
      const { to } = bend.value!;
      if (distance(from, to) > JOINED)
        await send({ do: "move_end", from, to, targets: walls.map(({ id }) => id) });
      bend.value = null;
    },
    cancel: () => (bend.value = null),
  };
}

/** The ends that can be dragged. A large selection would be all handles, and so has none. */
export const knobs = computed(() => {
  const { walls } = selection.value;
  return walls.length > MOST_WITH_KNOBS ? [] : walls.flatMap(({ from, to }) => [from, to]);
});

export const picking: Handling = {
  grip(point) {
    const end = nearest(knobs.value, point);
    if (end && distance(end, point) < leeway(HANDLE_PIXELS)) return bending(end);
    const item = shiftIsDown.value ? null : itemAt(point);
    const { targets, scenery } = named();
    if (item !== null && [...targets, ...scenery].includes(item)) return shifting(point);
    // A floor must be selected first, or no box could be begun on one.
    const isLoose =
      typeof item === "string" || table.value.map.scenery[item ?? -1]?.look === "light";
    return isLoose ? shifting(point, only(item!)) : boxing(point, "things");
  },
  click(point) {
    const item = itemAt(point);
    if (item === null) return shiftIsDown.value || pick(null);
    return shiftIsDown.value ? toggle(item) : select(only(item));
  },
};

/** Several tokens, with no need of Shift. */
export const gathering: Handling = {
  grip(point) {
    const token = tokenAt(point);
    return token && selectedIds.value.has(token.id) ? shifting(point) : boxing(point, "tokens");
  },
  click(point) {
    const token = tokenAt(point);
    return token ? toggle(token.id) : pick(null);
  },
};
