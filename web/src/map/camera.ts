/** Panning and zooming. This is the only place where pixels meet hexes. */
import { signal } from "@preact/signals";
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import type { Point } from "../wire";

const PIXELS_A_HEX: [number, number] = [3, 220];

/** `k` is the pixels to a hex. */
export const camera = signal(zoomIdentity.scale(40));
export const paneSize = signal<Point>([0, 0]);

let pane: HTMLElement;
let home: () => [Point, Point];
let hasBeenMoved = false;

const behaviour = zoom<HTMLElement, unknown>()
  .scaleExtent(PIXELS_A_HEX)
  .on("zoom", (event: D3ZoomEvent<HTMLElement, unknown>) => {
    camera.value = event.transform;
    hasBeenMoved ||= !!event.sourceEvent;
  });

export function attachCamera(element: HTMLElement, area: typeof home, mayPan: () => boolean) {
  [pane, home] = [element, area];
  behaviour.filter((event: Event) => event.type === "wheel" || mayPan());
  select(pane).call(behaviour).on("dblclick.zoom", null);
  const observer = new ResizeObserver(() => {
    paneSize.value = [pane.clientWidth, pane.clientHeight];
    if (!hasBeenMoved) fitMap();
  });
  observer.observe(pane);
  return () => observer.disconnect();
}

export function fitMap(): void {
  const [[left, top], [right, bottom]] = home();
  const [width, height] = paneSize.value;
  const k = Math.max(PIXELS_A_HEX[0], Math.min(width / (right - left), height / (bottom - top)));
  const [x, y] = [(width - k * (left + right)) / 2, (height - k * (top + bottom)) / 2];
  behaviour.transform(select(pane), zoomIdentity.translate(x, y).scale(k));
  hasBeenMoved = false;
}

export function zoomBy(factor: number): void {
  behaviour.scaleBy(select(pane), factor);
  hasBeenMoved = true;
}

export function pointOf({ clientX, clientY }: MouseEvent): Point {
  const { left, top } = pane.getBoundingClientRect();
  return camera.value.invert([clientX - left, clientY - top]);
}

/** The nearest point that is so many pixels clear of the pane's edges. */
export function onPane(point: Point, marginX: number, marginY: number): Point {
  const [[x, y], [width, height]] = [camera.peek().apply(point), paneSize.peek()];
  const within = (value: number, margin: number, size: number) =>
    Math.max(margin, Math.min(size - margin, value));
  return camera.peek().invert([within(x, marginX, width), within(y, marginY, height)]);
}
