/** Duplicates, copies and pastes the selection. */
import { signal } from "@preact/signals";
import { type Box, boxOf, middleOf, sizeOf } from "../../map/geometry/points";
import { centre } from "../../map/geometry/hexes";
import { pointedAt } from "../../map/hitTest";
import { shownStorey } from "../../map/shownStorey";
import { showError } from "../../ui/toasts";
import { send } from "../../state/commands";
import { table } from "../../state/view";
import type { Point } from "../../wire";
import { snappedOffsetFrom } from "./selectTool";
import {
  resolveGroup,
  type Group,
  JOIN_TOLERANCE,
  select,
  selection,
  shapeOf,
  selectedMapItems,
} from "./selection";

function extentOf({ walls, objects, scenery, floors, lamps }: typeof selection.value): Box {
  return boxOf([
    ...walls.flatMap(({ from, to }) => [from, to]),
    ...objects.flatMap(({ at, also }) => [at, ...also].map(centre)),
    ...floors.flatMap(({ hexes }) => hexes.map(centre)),
    ...lamps.map(({ at }) => centre(at)),
    ...scenery.flatMap((index) => shapeOf(table.value.map.scenery[index]!)),
  ]);
}

async function copy(source: Group, by: Point, rise = 0): Promise<void> {
  const made = await send({
    do: "slide",
    ...source,
    by,
    rise,
    copy: true,
  });
  if (made) select({ targets: made.ids, scenery: made.scenery });
}

export const mayCopy = () =>
  selectedMapItems().targets.length + selectedMapItems().scenery.length > 0;

/** Copies the selection to a place beside the original, a whole number of hexes away. */
export function duplicateSelection(): Promise<void> {
  const [width, height] = sizeOf(extentOf(selection.value));
  const isLevelWall = height < JOIN_TOLERANCE && selection.value.walls.length > 0;
  return copy(
    selectedMapItems(),
    centre(isLevelWall ? [-1, 2] : [Math.ceil(width - JOIN_TOLERANCE) + 1, 0]),
  );
}

/** The copied things. Scenery is kept as JSON, because its indexes may change before the paste. */
export const clipboard = signal<{
  targets: string[];
  scenery: Set<string>;
  elevation: number;
} | null>(null);

export function copySelection(): void {
  const { targets, scenery } = selectedMapItems();
  const sceneryJson = scenery.map((index) => JSON.stringify(table.value.map.scenery[index]));
  clipboard.value = {
    targets,
    scenery: new Set(sceneryJson),
    elevation: shownStorey.value.elevation,
  };
}

export function paste(): void {
  const held = clipboard.value!;
  const at = pointedAt.value;
  const scenery = table.value.map.scenery.flatMap((patch, index) =>
    held.scenery.has(JSON.stringify(patch)) ? [index] : [],
  );
  const source = resolveGroup({ targets: held.targets, scenery });
  const targets = [...source.walls, ...source.objects, ...source.floors, ...source.lamps].map(
    ({ id }) => id,
  );
  if (!targets.length && !scenery.length) showError("What you copied is no longer on this map.");
  else if (!at) showError("Point at the map, where the copy should go.");
  else
    void copy(
      { targets, scenery },
      snappedOffsetFrom(source, middleOf(extentOf(source)), false)(at),
      shownStorey.value.elevation - held.elevation,
    );
}
