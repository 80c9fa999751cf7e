import { centreOn, paneSize, toScreen } from "./camera";
import { centre } from "./geometry/hexes";
import type { Hex } from "../wire";

const EDGE_PIXELS = 16;

/** Pans the map only if the hex is out of view. */
export function keepInView(hex: Hex): void {
  const size = paneSize.value;
  const isInside = toScreen(centre(hex)).every(
    (pixels, axis) => pixels > EDGE_PIXELS && pixels < size[axis]! - EDGE_PIXELS,
  );
  if (size[0] && !isInside) centreOn(centre(hex));
}
