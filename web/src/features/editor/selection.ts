/** Holds the selection, and changes or deletes all of it with one command. */
import { batch, computed, effect, untracked } from "@preact/signals";
import { polygonOf, SURFACES } from "../../map/art/surfaces";
import { centre } from "../../map/geometry/hexes";
import { lookUp } from "../../ui/lookUp";
import { isBusy, send } from "../../state/commands";
import { isGm, table, tableOrNull } from "../../state/view";
import { selectedItems, inspected, mayMove, selectOne } from "../../state/focus";
import { toggled } from "../../ui/toggled";
import type { Point, Scenery } from "../../wire";
import type { FieldsOf } from "../../state/commandTypes";
import { dependOn } from "../../ui/dependOn";
import { isOnShownStorey, shownHeight } from "../../map/shownStorey";
import { isLampShown, isPaintShown } from "./workingLevel";

export const JOIN_TOLERANCE = 0.02;
/** The x beyond which scenery is the whole map's ground, whose corners lie outside any map. */
const GROUND_MIN_X = 500;

export type Group = NonNullable<typeof selectedItems.value>;

const requestedGroup = computed<Group>(
  () =>
    selectedItems.value ?? {
      targets: inspected.value === null ? [] : [inspected.value],
      scenery: [],
    },
);

/** Returns the things in a group that still exist. An undo may have removed some. */
export function resolveGroup({ targets, scenery }: Group) {
  const { map, objects, tokens } = table.value;
  const among = <T>(all: Record<string, T>) => targets.flatMap((id) => lookUp(all, id) ?? []);
  return {
    walls: among(map.walls),
    objects: among(objects),
    tokens: among(tokens),
    floors: among(map.floors),
    lamps: among(map.lights),
    scenery: scenery.filter((index) => index < map.scenery.length),
  };
}

export const selection = computed(() => resolveGroup(requestedGroup.value));

export const selectedIds = computed(() => {
  const { walls, objects, tokens, floors, lamps } = selection.value;
  return new Set([...walls, ...objects, ...tokens, ...floors, ...lamps].map(({ id }) => id));
});

export const selectedCount = computed(
  () => selectedIds.value.size + selection.value.scenery.length,
);

export const selectedGroup = (): Group => ({
  targets: [...selectedIds.value],
  scenery: selection.value.scenery,
});

export function select({ targets, scenery }: Group): void {
  const { floors, lamps } = resolveGroup({ targets, scenery });
  const isInspectable = !(scenery.length || floors.length || lamps.length);
  if (targets.length <= 1 && isInspectable) return selectOne(targets[0] ?? null);
  batch(() => {
    inspected.value = null;
    selectedItems.value = { targets, scenery };
  });
}

/** Adds an item to the selection, or removes it. `item` is an id, or an index into the scenery. */
export function toggleSelected(item: string | number): void {
  const { scenery } = selectedGroup();
  // Leave out a foe that the player was only inspecting.
  const { tokens } = table.value;
  const targets = selectedGroup().targets.filter(
    (id) => isGm.value || (lookUp(tokens, id) && mayMove(tokens[id]!)),
  );
  select(
    typeof item === "string"
      ? { targets: toggled(targets, item), scenery }
      : { targets, scenery: toggled(scenery, item) },
  );
}

/** Returns the value of `key` if every item has the same one. */
export function commonValue<T, K extends keyof T>(items: T[], key: K): T[K] | undefined {
  return items.every((item) => item[key] === items[0]![key]) ? items[0]?.[key] : undefined;
}

export const isGround = ({ points }: Scenery) => points.every(([x]) => Math.abs(x) > GROUND_MIN_X);

/** Returns the points of a painted area's outline, a marking's line or a light's centre. */
export const shapeOf = ({ look, points }: Scenery) =>
  lookUp(SURFACES, look) ? polygonOf(points) : look === "light" ? points.slice(0, 1) : points;

export function groupWithin(isInside: (point: Point) => boolean, what: "tokens" | "things"): Group {
  const { map, objects, tokens } = table.value;
  const inside =
    what === "tokens"
      ? Object.values(tokens).filter(
          (token) => mayMove(token) && isOnShownStorey(token) && isInside(centre(token.at)),
        )
      : [
          ...[
            ...Object.values(map.walls).filter(({ from, to }) => isInside(from) && isInside(to)),
            ...Object.values(objects).filter(({ at }) => isInside(centre(at))),
          ].filter(isOnShownStorey),
          ...Object.values(map.lights).filter(
            (lamp) => isLampShown(lamp) && isInside(centre(lamp.at)),
          ),
          ...Object.values(map.floors).filter(
            ({ elevation, hexes }) =>
              isOnShownStorey(elevation) && hexes.map(centre).every(isInside),
          ),
        ];
  const scenery = (what === "tokens" ? [] : map.scenery).flatMap((patch, index) =>
    !isGround(patch) && isPaintShown(patch) && shapeOf(patch).every(isInside) ? [index] : [],
  );
  return { targets: inside.map(({ id }) => id), scenery };
}

export const selectAll = () => select(groupWithin(() => true, "things"));

export const selectedMapItems = (): Group => ({
  targets: selectedGroup().targets.filter((id) => !lookUp(table.value.tokens, id)),
  scenery: selectedGroup().scenery,
});

export const alterSelection = (changes: FieldsOf<"alter">) =>
  send({ do: "alter", ...selectedMapItems(), ...changes });

export async function deleteSelection(): Promise<void> {
  // The reply to a paste changes the selection. Until then, the originals are still selected.
  if (isBusy.value) return;
  if (await send({ do: "demolish", ...selectedGroup() })) selectOne(null);
}

// Adding or removing scenery shifts the indexes, so deselect all scenery when that happens.
const sceneryCount = computed(() => tableOrNull.value?.map.scenery.length);
effect(() => {
  dependOn(sceneryCount);
  if (selectedItems.peek()?.scenery.length)
    selectedItems.value = { ...selectedItems.peek()!, scenery: [] };
});

// What is selected on another storey cannot be seen, so it must not be changed or deleted unawares.
effect(() => {
  dependOn(shownHeight);
  untracked(() => {
    if (!tableOrNull.value || !selectedItems.value) return;
    const { walls, objects, floors, lamps, scenery } = selection.value;
    const isShown =
      [...walls, ...objects, ...floors.map(({ elevation }) => elevation)].every(isOnShownStorey) &&
      lamps.every(isLampShown) &&
      scenery.every((index) => isPaintShown(table.value.map.scenery[index]!));
    if (!isShown) selectedItems.value = null;
  });
});
