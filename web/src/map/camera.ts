/** Pans and zooms the map, and converts between pixels and hexes. */
import { computed, signal, untracked } from "@preact/signals";
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { tableOrNull } from "../state/view";
import type { Point } from "../wire";
import { rotationOf } from "./art/grid";
import { type Box, transformed, rotated } from "./geometry/points";

export const ZOOM_STEP = 1.4;
const ZOOM_RANGE: [number, number] = [3, 220];
/** How long the camera stays where the user has put it. */
const USER_MOVE_GRACE_MS = 4000;

/**
 * The camera's transform. `k` is pixels per hex. It omits the plane's rotation, so use `toScreen`
 * for points.
 */
export const camera = signal(zoomIdentity.scale(40));
export const paneSize = signal<Point>([0, 0]);
/** How many degrees clockwise the plane is turned. */
export const rotation = computed(() => (tableOrNull.value ? rotationOf(tableOrNull.value.map) : 0));

/** The matrix from the plane to the pane's CSS pixels. */
export const planeToScreen = computed<DOMMatrixReadOnly>(() => {
  const { x, y, k } = camera.value;
  return new DOMMatrix().translate(x, y).scale(k).rotate(rotation.value);
});

export const toScreen = (point: Point) => transformed(planeToScreen.value, point);

export const toPlane = (pixel: Point) => rotated(camera.value.invert(pixel), -rotation.value);

/** Returns a point moved by a number of hexes right and down on the screen. */
export function offsetOnScreen([x, y]: Point, right: number, down: number): Point {
  const [dx, dy] = rotated([right, down], -rotation.value);
  return [x + dx, y + dy];
}

let pane: HTMLElement;
/** Functions that return the areas to show, in the rotated plane. */
let areas: { home: (pane: Point) => Box; known: () => Box };
let hasBeenMoved = false;
let isHeld = false;
let userMovedAt = 0;

function recordUserMove(): void {
  hasBeenMoved = true;
  userMovedAt = Date.now();
}

export const lastUserMoveTime = () => userMovedAt;
export const isUserMovingView = () => isHeld || Date.now() - userMovedAt < USER_MOVE_GRACE_MS;

/** Lets the camera follow the action again at once. */
export function resumeFollowing(): void {
  userMovedAt = 0;
}

type ZoomEvent = D3ZoomEvent<HTMLElement, unknown>;

const behaviour = zoom<HTMLElement, unknown>()
  .scaleExtent(ZOOM_RANGE)
  .on("start", (event: ZoomEvent) => (isHeld = !!event.sourceEvent))
  .on("zoom", (event: ZoomEvent) => {
    camera.value = event.transform;
    if (event.sourceEvent) recordUserMove();
  })
  .on("end", () => (isHeld = false));

export function attachCamera(element: HTMLElement, toShow: typeof areas, mayPan: () => boolean) {
  pane = element;
  areas = toShow;
  behaviour.filter((event: Event) => event.type === "wheel" || mayPan());
  select(pane).call(behaviour).on("dblclick.zoom", null);
  const observer = new ResizeObserver(() => {
    paneSize.value = [pane.clientWidth, pane.clientHeight];
    if (!hasBeenMoved) showInitialView();
  });
  observer.observe(pane);
  return () => observer.disconnect();
}

function fit([[left, top], [right, bottom]]: Box): void {
  const [width, height] = paneSize.value;
  const k = Math.max(ZOOM_RANGE[0], Math.min(width / (right - left), height / (bottom - top)));
  const [x, y] = [(width - k * (left + right)) / 2, (height - k * (top + bottom)) / 2];
  behaviour.transform(select(pane), zoomIdentity.translate(x, y).scale(k));
}

export function showInitialView(): void {
  fit(areas.home(paneSize.value));
  hasBeenMoved = false;
}

/** Shows the initial view, or if that is showing already, all of the known map. */
export function fitMap(): void {
  const before = String(camera.value);
  showInitialView();
  if (String(camera.value) !== before) return;
  fit(areas.known());
  hasBeenMoved = String(camera.value) !== before;
}

export function zoomBy(factor: number): void {
  behaviour.scaleBy(select(pane), factor);
  recordUserMove();
}

/** Pans by a number of pixels, without counting it as a move by the user. */
export function shiftView([x, y]: Point): void {
  const { k } = camera.peek();
  behaviour.translateBy(select(pane), x / k, y / k);
  hasBeenMoved = true;
}

export function panBy(pixels: Point): void {
  shiftView(pixels);
  recordUserMove();
}

/** Brings a point to the middle of the pane, at the same zoom. */
export function centreOn(point: Point): void {
  behaviour.translateTo(select(pane), ...rotated(point, rotation.peek()));
  recordUserMove();
}

export function pointOf({ clientX, clientY }: MouseEvent): Point {
  const { left, top } = pane.getBoundingClientRect();
  return toPlane([clientX - left, clientY - top]);
}

/** Returns an element's bounds in the pane's pixels. */
export function boxOnPane(element: Element): Box {
  const { x, y } = pane.getBoundingClientRect();
  const box = element.getBoundingClientRect();
  return [
    [box.left - x, box.top - y],
    [box.right - x, box.bottom - y],
  ];
}

/** Returns the bounds of the known part of the map, in the pane's pixels. */
export const knownAreaOnPane = () =>
  areas.known().map((corner) => camera.peek().apply(corner)) as Box;

/** Returns the nearest point that is within the given margins of the pane, in pixels. */
export function clampToPane(point: Point, marginX: number, marginY: number): Point {
  const [x, y] = camera.peek().apply(rotated(point, rotation.peek()));
  const [width, height] = paneSize.peek();
  const within = (value: number, margin: number, size: number) =>
    Math.max(margin, Math.min(size - margin, value));
  return untracked(() => toPlane([within(x, marginX, width), within(y, marginY, height)]));
}
