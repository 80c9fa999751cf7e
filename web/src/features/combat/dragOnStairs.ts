/** Follows a dragged token up and down stairs and ladders, so that one drag changes storey. */
import { floorsAt, heightOf, type Land, spanOf, surfacesAt } from "../../map/geometry/floorIndex";
import { centre, hexAt, stepsBetween } from "../../map/geometry/hexes";
import { between } from "../../map/geometry/points";
import { occupantsOf } from "../../map/geometry/spatialIndex";
import { shownHeight, shownStorey } from "../../map/shownStorey";
import { holds, isTread, surfaceOn } from "../../map/storeys";
import { table } from "../../state/view";
import { lookUp } from "../../ui/lookUp";
import type { Hex } from "../../wire";

/** Where a drag has got to. */
export interface Footing {
  height: number;
  /** Whether it stepped onto a tread or climbed a ladder, so that it goes on from that height. */
  isClimbing: boolean;
}

const isStep = (from: number, to: number) => Math.abs(to - from) < 1;

const isOnTread = (land: Land, hex: Hex, height: number) =>
  floorsAt(land, hex).some((floor) => floor.elevation === height && isTread(land, floor));

export function footingOf(id: string): Footing {
  const { map, tokens } = table.value;
  const token = lookUp(tokens, id);
  if (!token) return { height: shownStorey.value.elevation, isClimbing: false };
  const height = heightOf(map, token);
  return { height, isClimbing: isOnTread(map, token.at, height) };
}

/** Returns the height of the other end of a ladder in a hex, if one end is a step from `height`. */
function farEndOfLadder(hex: Hex, height: number): number | undefined {
  const { map, objects } = table.value;
  for (const thing of occupantsOf(objects, hex).filter(({ ladder, broken }) => ladder && !broken)) {
    const [foot, top] = spanOf(map, thing);
    if (isStep(height, foot)) return top;
    if (isStep(height, top)) return foot;
  }
}

function stepInto(hex: Hex, { height, isClimbing }: Footing): Footing {
  const { map } = table.value;
  const farEnd = farEndOfLadder(hex, height);
  if (farEnd !== undefined) return { height: farEnd, isClimbing: true };
  const near = isClimbing ? surfacesAt(map, hex).find((each) => isStep(height, each)) : undefined;
  const next = near ?? surfaceOn(map, shownStorey.value, hex);
  // The storey changes only on the way off a tread or a ladder, so that passing over one is safe.
  if (near !== undefined && !holds(shownStorey.value, near)) shownHeight.value = near;
  return { height: next, isClimbing: isStep(height, next) && isOnTread(map, hex, next) };
}

/** Returns the footing after a drag has gone from one hex to another, and shows its storey. */
export function footingAfter(footing: Footing, from: Hex, to: Hex): Footing {
  const steps = stepsBetween(from, to);
  for (let step = 1; step <= steps; step++)
    footing = stepInto(hexAt(between(centre(from), centre(to), step / steps)), footing);
  return footing;
}
