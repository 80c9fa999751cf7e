import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { paneSize, toScreen } from "./camera";
import type { Point } from "../wire";

interface Props {
  label: string;
  /**
   * The points that the card must not cover. It goes on the side of the map that is further from
   * them.
   */
  avoid: Point[];
  /** Whether the card stays on its side, so that it does not jump from under the pointer. */
  isHeld: boolean;
  children: ComponentChildren;
}

export function MapCard({ label, avoid, isHeld, children }: Props) {
  const xs = avoid.map((point) => toScreen(point)[0]);
  const freer = Math.min(...xs) > paneSize.value[0] - Math.max(...xs) ? "left" : "right";
  const side = useRef(freer);
  if (!isHeld) side.current = freer;
  return (
    <section class={`card floating ${side.current} ${isHeld ? "" : "passing"}`} aria-label={label}>
      {children}
    </section>
  );
}
