/** The height at which the editor's tools work: that of the storey shown. */
import { floorsAt, groundAt } from "../../map/geometry/floorIndex";
import { isOnShownStorey, shownStorey } from "../../map/shownStorey";
import { isTread } from "../../map/storeys";
import { table } from "../../state/view";
import type { Hex, Light, Scenery } from "../../wire";
import { hexAt } from "../../map/geometry/hexes";

/** Returns the floors in a hex that are on the storey shown, highest first, holes included. */
export const floorsShownAt = (hex: Hex) =>
  floorsAt(table.value.map, hex).filter(({ elevation }) => isOnShownStorey(elevation));

/** Returns the height of the storey shown in a hex, even where it has no floor. */
export function levelAt(hex: Hex): number {
  const { map } = table.value;
  const floor = floorsShownAt(hex).find((each) => !isTread(map, each));
  const ground = groundAt(map, hex);
  const isOnGround = isOnShownStorey(ground) || ground > shownStorey.value.elevation;
  return floor?.elevation ?? (isOnGround ? ground : shownStorey.value.elevation);
}

/** Returns the `base` of something built in a hex, which is null on the ground. */
export const baseAt = (hex: Hex) =>
  levelAt(hex) === groundAt(table.value.map, hex) ? null : levelAt(hex);

export const isLampShown = ({ at, base }: Light) =>
  isOnShownStorey(base ?? groundAt(table.value.map, at));

export const isPaintShown = ({ points, base }: Scenery) =>
  base === null
    ? isOnShownStorey(0) || isOnShownStorey(groundAt(table.value.map, hexAt(points[0]!)))
    : isOnShownStorey(base);
