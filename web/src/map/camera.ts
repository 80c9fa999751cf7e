/** Panning and zooming. This is the only place where pixels meet hexes. */
import { computed, signal, untracked } from "@preact/signals";
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { latest } from "../table/connection";
import type { Point } from "../wire";
import { turnOf } from "./art/grid";
import { type Box, moved, turned } from "./geometry";

const PIXELS_A_HEX: [number, number] = [3, 220];
/** For so long after the user has moved the view, it is left where they put it. */
const STEERED_MS = 4000;

/** `k` is the pixels to a hex. It looks at the plane as turned, so points go by `toScreen`. */
export const camera = signal(zoomIdentity.scale(40));
export const paneSize = signal<Point>([0, 0]);
/** How many degrees clockwise the plane is turned. */
export const turn = computed(() => (latest.value ? turnOf(latest.value.map) : 0));

/** From the plane to the pane's CSS pixels. */
export const planeToScreen = computed<DOMMatrixReadOnly>(() => {
  const { x, y, k } = camera.value;
  return new DOMMatrix().translate(x, y).scale(k).rotate(turn.value);
});

export const toScreen = (point: Point) => moved(planeToScreen.value, point);

export const toPlane = (pixel: Point) => turned(camera.value.invert(pixel), -turn.value);

/** So many hexes right and down from a point, as the screen has it. */
export function beside([x, y]: Point, right: number, down: number): Point {
  const [dx, dy] = turned([right, down], -turn.value);
  return [x + dx, y + dy];
}

let pane: HTMLElement;
/** In the plane as turned. */
let areas: { home: (pane: Point) => Box; known: () => Box };
let hasBeenMoved = false;
let [isHeld, steeredAt] = [false, 0];

function noteSteering(): void {
  hasBeenMoved = true;
  steeredAt = Date.now();
}

export const lastSteered = () => steeredAt;
export const isSteered = () => isHeld || Date.now() - steeredAt < STEERED_MS;

/** The view may follow the action again at once. */
export function letGo(): void {
  steeredAt = 0;
}

type Zooming = D3ZoomEvent<HTMLElement, unknown>;

const behaviour = zoom<HTMLElement, unknown>()
  .scaleExtent(PIXELS_A_HEX)
  .on("start", (event: Zooming) => (isHeld = !!event.sourceEvent))
  .on("zoom", (event: Zooming) => {
    camera.value = event.transform;
    if (event.sourceEvent) noteSteering();
  })
  .on("end", () => (isHeld = false));

export function attachCamera(element: HTMLElement, toShow: typeof areas, mayPan: () => boolean) {
  [pane, areas] = [element, toShow];
  behaviour.filter((event: Event) => event.type === "wheel" || mayPan());
  select(pane).call(behaviour).on("dblclick.zoom", null);
  const observer = new ResizeObserver(() => {
    paneSize.value = [pane.clientWidth, pane.clientHeight];
    if (!hasBeenMoved) goHome();
  });
  observer.observe(pane);
  return () => observer.disconnect();
}

function fit([[left, top], [right, bottom]]: Box): void {
  const [width, height] = paneSize.value;
  const k = Math.max(PIXELS_A_HEX[0], Math.min(width / (right - left), height / (bottom - top)));
  const [x, y] = [(width - k * (left + right)) / 2, (height - k * (top + bottom)) / 2];
  behaviour.transform(select(pane), zoomIdentity.translate(x, y).scale(k));
}

export function goHome(): void {
  fit(areas.home(paneSize.value));
  hasBeenMoved = false;
}

/** Back to the opening view, or from there to all of the map that is known. */
export function fitMap(): void {
  const before = String(camera.value);
  goHome();
  if (String(camera.value) !== before) return;
  fit(areas.known());
  hasBeenMoved = String(camera.value) !== before;
}

export function zoomBy(factor: number): void {
  behaviour.scaleBy(select(pane), factor);
  noteSteering();
}

/** In pixels, and not at the user's wish. */
export function shiftView([x, y]: Point): void {
  const { k } = camera.peek();
  behaviour.translateBy(select(pane), x / k, y / k);
  hasBeenMoved = true;
}

export function panBy(pixels: Point): void {
  shiftView(pixels);
  noteSteering();
}

/** Brings a point to the middle of the pane, at the same zoom. */
export function lookToward(point: Point): void {
  behaviour.translateTo(select(pane), ...turned(point, turn.peek()));
  noteSteering();
}

export function pointOf({ clientX, clientY }: MouseEvent): Point {
  const { left, top } = pane.getBoundingClientRect();
  return toPlane([clientX - left, clientY - top]);
}

/** In the pane's pixels. */
export function boxOnPane(element: Element): Box {
  const [{ x, y }, box] = [pane.getBoundingClientRect(), element.getBoundingClientRect()];
  return [
    [box.left - x, box.top - y],
    [box.right - x, box.bottom - y],
  ];
}

/** The nearest point that is so many pixels clear of the pane's edges. */
export function onPane(point: Point, marginX: number, marginY: number): Point {
  const [[x, y], [width, height]] = [
    camera.peek().apply(turned(point, turn.peek())),
    paneSize.peek(),
  ];
  const within = (value: number, margin: number, size: number) =>
    Math.max(margin, Math.min(size - margin, value));
  return untracked(() => toPlane([within(x, marginX, width), within(y, marginY, height)]));
}
