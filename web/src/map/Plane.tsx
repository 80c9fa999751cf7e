import { computed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Point } from "../wire";
import { camera, panBy, rotation } from "./camera";

/** In pixels: further than the camera can go from the middle of the largest map. */
const SCROLL_PADDING = 200_000;

const zoom = computed(() => camera.value.k);

/**
 * Follows the camera without drawing its children again. A pan is a scroll, which the browser
 * does with the pixels that it has. A changed transform would have it go over every token.
 */
export function Plane({ children }: { children: ComponentChildren }) {
  const overlay = useRef<HTMLDivElement>(null);
  const drift = (): Point => {
    const [{ x, y }, { scrollLeft, scrollTop }] = [camera.peek(), overlay.current!];
    return [SCROLL_PADDING - scrollLeft - x, SCROLL_PADDING - scrollTop - y];
  };
  useLayoutEffect(
    () =>
      camera.subscribe(({ x, y }) => {
        if (Math.hypot(...drift()) > 0.01)
          overlay.current!.scrollTo(SCROLL_PADDING - x, SCROLL_PADDING - y);
      }),
    [],
  );
  // The browser may scroll for the arrow keys, or to show what has the focus. The mouse is ours.
  const follow = () => Math.hypot(...drift()) > 2 && panBy(drift());
  const keep = (event: Event) => event.preventDefault();
  return (
    <div
      ref={overlay}
      class="overlay"
      role="group"
      aria-label="Map"
      tabIndex={0}
      onScroll={follow}
      onWheel={keep}
      onMouseDown={(event) => event.target instanceof HTMLInputElement || keep(event)}
    >
      <div style={{ padding: `${SCROLL_PADDING}px` }}>
        <svg role="none">
          <g
            class="plane"
            transform={`scale(${zoom.value}) rotate(${rotation.value})`}
            style={{ "--pixel": 1 / zoom.value }}
          >
            {children}
          </g>
        </svg>
      </div>
    </div>
  );
}
