/** What is selected, and changing or deleting all of it with one command. */
import { batch, computed, effect } from "@preact/signals";
import { polygonOf, SURFACES } from "../map/art/surfaces";
import { centre } from "../map/hexes";
import { lookUp } from "../parts/lookUp";
import { isGm, latest, send, table } from "../table/connection";
import { group, inspected, mayMove, pick } from "../table/focus";
import type { Point, Scenery } from "../wire";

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

export const named = (): Group => ({
  targets: [...selectedIds.value],
  scenery: selection.value.scenery,
});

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
  lookUp(SURFACES, look) ? polygonOf(points) : look === "light" ? points.slice(0, 1) : points;

export function within(isInside: (point: Point) => boolean, what: "tokens" | "things"): Group {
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
