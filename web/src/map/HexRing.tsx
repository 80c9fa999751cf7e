import { camera, toScreen } from "./camera";
import { centre } from "./geometry/hexes";
import type { Hex } from "../wire";

/** Draws a ring above the map, to highlight a hex. */
export function HexRing({ hex, class: kind = "" }: { hex?: Hex | null; class?: string }) {
  if (!hex) return null;
  const [left, top] = toScreen(centre(hex)).map((pixels) => `${pixels}px`);
  return <div class={`ring ${kind}`} style={{ left, top, width: `${camera.value.k * 1.2}px` }} />;
}
