/** Selecting several things, and moving, changing and deleting them with one command. */
import { batch, computed, effect, signal } from "@preact/signals";
import { boxOf, distance, encloses, lookUp as known, minus, plus } from "../map/art/kit";
import { polygonOf, SURFACES } from "../map/art/surfaces";
import { type Gesture, type Handling, shiftIsDown } from "../map/handling";
import { centre, hexAt, offsetBetween } from "../map/hexes";
import { wallsNear } from "../map/nearby";
import { leeway, thingAt } from "../map/pointing";
import { isGm, latest, send, table } from "../table/connection";
import { group, inspected, lookUp, mayMove, pick } from "../table/focus";
import type { Point, Scenery, Wall } from "../wire";
import { nearest, snap, upright } from "./snapping";

const HANDLE_PIXELS = 9;
const MOST_WITH_KNOBS = 40;
export const JOINED = 0.02;
/** The ground's look is scenery too, but lies beyond any map's edge. */
const BEYOND = 500;

export type Group = NonNullable<typeof group.value>;

const chosen = computed<Group>(
  () => group.value ?? { targets: inspected.value === null ? [] : [inspected.value], scenery: [] },
);

/** Those that still exist, since an undo may have taken some away. */
export function found({ targets, scenery }: Group) {
  const { map, objects, tokens } = table.value;
  const among = <T>(all: Record<string, T>) => targets.flatMap((id) => lookUp(all, id) ?? []);
  return {
    walls: among(map.walls),
    objects: among(objects),
    tokens: among(tokens),
    scenery: scenery.filter((index) => index < map.scenery.length),
  };
}

export const selection = computed(() => found(chosen.value));

export const selectedIds = computed(() => {
  const { walls, objects, tokens } = selection.value;
  return new Set([...walls, ...objects, ...tokens].map(({ id }) => id));
});

export const selectedCount = computed(
  () => selectedIds.value.size + selection.value.scenery.length,
);

const named = (): Group => ({ targets: [...selectedIds.value], scenery: selection.value.scenery });

export function select({ targets, scenery }: Group): void {
  if (targets.length <= 1 && !scenery.length) return pick(targets[0] ?? null);
  batch(() => {
    inspected.value = null;
    group.value = { targets, scenery };
  });
}

const flipped = <T>(list: T[], item: T) =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];

/** Takes an id, or the place of some scenery in its list. */
export function toggle(item: string | number): void {
  const { scenery } = named();
  // A foe that a player was only looking at does not join their own.
  const { tokens } = table.value;
  const targets = named().targets.filter(
    (id) => isGm.value || (lookUp(tokens, id) && mayMove(tokens[id]!)),
  );
  select(
    typeof item === "string"
      ? { targets: flipped(targets, item), scenery }
      : { targets, scenery: flipped(scenery, item) },
  );
}

export const isGround = ({ points }: Scenery) => points.every(([x]) => Math.abs(x) > BEYOND);

/** A floor's outline, a marking's line, or the one point of a light. */
export const shapeOf = ({ look, points }: Scenery) =>
  known(SURFACES, look) ? polygonOf(points) : look === "light" ? points.slice(0, 1) : points;

function itemAt(point: Point): string | number | null {
  const { scenery } = table.value.map;
  const light = scenery.findLastIndex(
    ({ look, points }) => look === "light" && distance(points[0]!, point) < leeway(HANDLE_PIXELS),
  );
  if (light >= 0) return light;
  const floor = scenery.findLastIndex(
    (patch) => known(SURFACES, patch.look) && !isGround(patch) && encloses(shapeOf(patch), point),
  );
  return thingAt(point)?.target ?? (floor >= 0 ? floor : null);
}

const only = (item: string | number): Group =>
  typeof item === "string" ? { targets: [item], scenery: [] } : { targets: [], scenery: [item] };

function within(isInside: (point: Point) => boolean, what: "tokens" | "things"): Group {
  const { map, objects, tokens } = table.value;
  const inside =
    what === "tokens"
      ? Object.values(tokens).filter((token) => mayMove(token) && isInside(centre(token.at)))
      : [
          ...Object.values(map.walls).filter(({ from, to }) => isInside(from) && isInside(to)),
          ...Object.values(objects).filter(({ at }) => isInside(centre(at))),
        ];
  const scenery = (what === "tokens" ? [] : map.scenery).flatMap((patch, index) =>
    !isGround(patch) && shapeOf(patch).every(isInside) ? [index] : [],
  );
  return { targets: inside.map(({ id }) => id), scenery };
}

export const selectAll = () => select(within(() => true, "things"));

/** Two corners of the box that is being dragged. */
export const box = signal<[Point, Point] | null>(null);

export function boxing(start: Point, what: "tokens" | "things"): Gesture {
  const kept = shiftIsDown.value && what === "things" ? named() : { targets: [], scenery: [] };
  return {
    move: (point) => (box.value = [start, point]),
    end() {
      const [[left, top], [right, bottom]] = boxOf(box.value!.map(upright));
      box.value = null;
      const { targets, scenery } = within((point) => {
        const [x, y] = upright(point);
        return left <= x && x <= right && top <= y && y <= bottom;
      }, what);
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

export async function shiftSelection(by: Point): Promise<void> {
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

export const things = (): Group => ({
  targets: named().targets.filter((id) => !lookUp(table.value.tokens, id)),
  scenery: named().scenery,
});

export const alterSelection = (changes: object) => send({ do: "alter", ...things(), ...changes });

export async function deleteSelection(): Promise<void> {
  if (await send({ do: "demolish", ...named() })) pick(null);
}

// When scenery comes or goes, the places of the rest change, and would name the wrong pieces.
const pieceCount = computed(() => latest.value?.map.scenery.length);
effect(() => {
  void pieceCount.value;
  if (group.peek()?.scenery.length) group.value = { ...group.peek()!, scenery: [] };
});
