import { computed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Point } from "../wire";
import { camera, panBy, rotation } from "./camera";

/** The padding round the SVG, in pixels. It is more than the camera can pan on the largest map. */
const SCROLL_PADDING = 200_000;

const zoom = computed(() => camera.value.k);

/**
 * The SVG overlay, which follows the camera without rendering its children again. It pans by
 * scrolling, because changing a transform would make the browser repaint every token.
 */
export function Plane({ children }: { children: ComponentChildren }) {
  const overlay = useRef<HTMLDivElement>(null);
  const drift = (): Point => {
    const { x, y } = camera.peek();
    const { scrollLeft, scrollTop } = overlay.current!;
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
  // The browser may scroll for the arrow keys or the focus, so move the camera to match.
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
