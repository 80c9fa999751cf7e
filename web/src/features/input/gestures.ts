/**
 * Turns mouse and touch events into clicks and drags for the active tool. The camera gets the rest.
 */
import { batch } from "@preact/signals";
import { toggleDoor } from "../combat/doors";
import { mapEditor } from "../editor/mapEditor";
import { multiSelectTool } from "../editor/selectTool";
import { ping, pingTool } from "../annotations/pings";
import { openPage, pinTool } from "../notebook/notebook";
import { rulerTool } from "../annotations/ruler";
import { drawTool } from "../annotations/drawTool";
import { hoveredTarget, sameTarget } from "../combat/aiming";
import { type Tool, tool } from "../../state/focus";
import type { Point } from "../../wire";
import { pointOf } from "../../map/camera";
import { distance } from "../../map/geometry/points";
import { altIsDown, type Gesture, type PointerTool, shiftIsDown } from "../../map/PointerTool";
import { isReplaying } from "../../state/view";
import {
  addTokenTool,
  answerPick,
  handleGesture,
  knockbackTool,
  combatTool,
  targetAt,
} from "../combat/combatPointer";
import { isFinger, pointedAt } from "../../map/hitTest";

const CLICK_PIXELS = 5;
const TAP_PIXELS = 10;
const LONG_PRESS_MS = 600;

const pointerTools = (): Record<Tool, PointerTool | undefined> => ({
  select: combatTool,
  gather: multiSelectTool,
  throw: knockbackTool,
  add: addTokenTool,
  build: mapEditor.value?.buildTool,
  ground: mapEditor.value?.groundTool,
  fog: mapEditor.value?.fogTool,
  ruler: rulerTool,
  draw: drawTool,
  ping: pingTool,
  pin: pinTool,
});

const activeTool = (): PointerTool => (isReplaying.value ? {} : (pointerTools()[tool.value] ?? {}));

interface Press {
  pointerId: number;
  button: number;
  pixel: Point;
  gesture: Gesture | null;
  /** The id of the door whose button was pressed. */
  door?: string;
  /** The id of the page whose pin was pressed. */
  page?: string;
  isDragging: boolean;
  timer?: number;
}

let pressed: Press | null = null;

export const isPressed = () => !!pressed;
export const mayPan = () => !pressed?.gesture;

function release(): Press | null {
  const ended = pressed;
  clearTimeout(ended?.timer);
  pressed = null;
  return ended;
}

/** Cancels any drag in progress. Returns whether there was one. */
export function cancelGesture(): boolean {
  const ended = release();
  if (ended?.isDragging) ended.gesture?.cancel?.();
  return !!(ended?.isDragging && ended.gesture);
}

export const isDragging = () => !!(pressed?.isDragging && pressed.gesture);

/** Handles the pointer moving to a point. */
export function pointAt(point: Point): void {
  batch(() => {
    pointedAt.value = point;
    if (pressed || tool.value !== "select" || isReplaying.value) return;
    const mark = targetAt(point);
    if (mark?.spot || !sameTarget(mark, hoveredTarget.value)) hoveredTarget.value = mark;
  });
}

/** Handles a click at a point. */
export function clickAt(point: Point): void {
  if (!isReplaying.value && !answerPick(point)) activeTool().click?.(point);
}

function recordModifiers({ shiftKey, altKey, pointerType }: PointerEvent): void {
  batch(() => {
    shiftIsDown.value = shiftKey;
    altIsDown.value = altKey;
    isFinger.value = pointerType === "touch";
  });
}

const dataAttributeAt = ({ target }: Event, name: string) =>
  (target as Element).closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? undefined;

export const pointerHandlers = {
  onPointerDown(event: PointerEvent) {
    // The camera swallows the click, so close any menu and blur any field here.
    document.querySelector<HTMLElement>(".menu:popover-open")?.hidePopover();
    (document.activeElement as HTMLElement | null)?.blur();
    // A second finger starts a pinch, which the camera handles until every finger is lifted.
    cancelGesture();
    if (!event.isPrimary) return;
    recordModifiers(event);
    const { pointerId, button, clientX, clientY } = event;
    const point = pointOf(event);
    pointedAt.value = point;
    const page = tool.value === "select" ? dataAttributeAt(event, "page") : undefined;
    const gesture =
      button || page
        ? null
        : (handleGesture(dataAttributeAt(event, "handle")) ??
          activeTool().gestureAt?.(point) ??
          null);
    if (gesture) (event.currentTarget as Element).setPointerCapture(pointerId);
    const door = dataAttributeAt(event, "door");
    pressed = {
      pointerId,
      button,
      pixel: [clientX, clientY],
      gesture,
      door,
      page,
      isDragging: false,
    };
    // A long press pings, but only by touch: a mouse resting on a foe is aiming.
    if (isFinger.value && !gesture && !door && tool.value === "select" && !isReplaying.value)
      pressed.timer = window.setTimeout(() => {
        release();
        ping(point);
      }, LONG_PRESS_MS);
  },
  onPointerMove(event: PointerEvent) {
    if (!event.isPrimary || (event.pointerType === "touch" && !pressed)) return;
    recordModifiers(event);
    const point = pointOf(event);
    pointAt(point);
    if (!pressed) return;
    const pixels = distance([event.clientX, event.clientY], pressed.pixel);
    if (!pressed.isDragging && pixels > (isFinger.value ? TAP_PIXELS : CLICK_PIXELS)) {
      pressed.isDragging = true;
      clearTimeout(pressed.timer);
      pressed.gesture?.begin?.();
    }
    if (pressed.isDragging) pressed.gesture?.move(point);
  },
  onPointerUp(event: PointerEvent) {
    if (event.pointerId !== pressed?.pointerId) return;
    recordModifiers(event);
    const { isDragging, gesture, button, door, page } = release()!;
    if (isDragging) gesture?.end?.();
    else if (button === 2) activeTool().rightClick?.();
    else if (button === 0 && page) openPage(page);
    else if (button === 0 && door) toggleDoor(door);
    else if (button === 0) clickAt(pointOf(event));
    // Clear Shift, so that it does not apply to a later click from the keyboard.
    shiftIsDown.value = false;
  },
  onPointerCancel: cancelGesture,
  onPointerLeave() {
    hoveredTarget.value = pointedAt.value = null;
    if (!pressed?.gesture) release();
  },
  onContextMenu(event: MouseEvent) {
    event.preventDefault();
    // A right click during a drag fires no pointer event, so handle it here.
    if (isDragging() && !isFinger.value) activeTool().rightClick?.();
  },
};
