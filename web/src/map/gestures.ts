/** Turns a mouse or fingers into clicks and drags for the tool in hand. The rest is the camera's. */
import { batch } from "@preact/signals";
import { fogging, grounding } from "../editor/brushing";
import { swing } from "../editor/doors";
import { building } from "../editor/drafting";
import { gathering } from "../editor/picking";
import { ping, pinging } from "../editor/pings";
import { measuring } from "../editor/ruler";
import { sketching } from "../editor/sketching";
import { hovered, sameMark } from "../table/aiming";
import { type Tool, tool } from "../table/focus";
import type { Point } from "../wire";
import { pointOf } from "./camera";
import { distance } from "./geometry";
import { altIsDown, type Gesture, type Handling, shiftIsDown } from "./handling";
import { isReplaying } from "./playback";
import { adding, answerPick, byHandle, knocking, playing, targetAt } from "./playing";
import { isFinger, pointedAt } from "./pointing";

export { placeOf, pointedAt, pointedHex } from "./pointing";

const CLICK_PIXELS = 5;
const TAP_PIXELS = 10;
const LONG_PRESS_MS = 600;

const HANDLING: Record<Tool, Handling> = {
  select: playing,
  gather: gathering,
  throw: knocking,
  add: adding,
  build: building,
  ground: grounding,
  fog: fogging,
  ruler: measuring,
  draw: sketching,
  ping: pinging,
};

const handling = (): Handling => (isReplaying.value ? {} : HANDLING[tool.value]);

interface Press {
  pointerId: number;
  button: number;
  pixel: Point;
  gesture: Gesture | null;
  /** The door whose button is under it. */
  door?: string;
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

/** Drops a drag that is under way, and says whether there was one. */
export function abandonGesture(): boolean {
  const ended = release();
  if (ended?.isDragging) ended.gesture?.cancel?.();
  return !!(ended?.isDragging && ended.gesture);
}

export const isDragging = () => !!(pressed?.isDragging && pressed.gesture);

/** What moving the mouse there does. */
export function pointAt(point: Point): void {
  batch(() => {
    pointedAt.value = point;
    if (pressed || tool.value !== "select" || isReplaying.value) return;
    const mark = targetAt(point);
    if (mark?.spot || !sameMark(mark, hovered.value)) hovered.value = mark;
  });
}

/** What a plain click there does. */
export function click(point: Point): void {
  if (!isReplaying.value && !answerPick(point)) handling().click?.(point);
}

function note({ shiftKey, altKey, pointerType }: PointerEvent): void {
  batch(() => {
    shiftIsDown.value = shiftKey;
    altIsDown.value = altKey;
    isFinger.value = pointerType === "touch";
  });
}

const under = ({ target }: Event, name: string) =>
  (target as Element).closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? undefined;

export const pointer = {
  onPointerDown(event: PointerEvent) {
    // The camera swallows the click that would have closed a menu, or taken the keys from a field.
    document.querySelector<HTMLElement>(".menu:popover-open")?.hidePopover();
    (document.activeElement as HTMLElement | null)?.blur();
    // A second finger makes it a pinch, which is the camera's until every finger is lifted.
    abandonGesture();
    if (!event.isPrimary) return;
    note(event);
    const { pointerId, button, clientX, clientY } = event;
    const point = (pointedAt.value = pointOf(event));
    const gesture = button
      ? null
      : (byHandle(under(event, "handle")) ?? handling().grip?.(point) ?? null);
    if (gesture) (event.currentTarget as Element).setPointerCapture(pointerId);
    const door = under(event, "door");
    pressed = { pointerId, button, pixel: [clientX, clientY], gesture, door, isDragging: false };
    // A mouse that rests on a foe is taking aim, so only a finger pings that way.
    if (isFinger.value && !gesture && !door && tool.value === "select" && !isReplaying.value)
      pressed.timer = window.setTimeout(() => (release(), ping(point)), LONG_PRESS_MS);
  },
  onPointerMove(event: PointerEvent) {
    if (!event.isPrimary || (event.pointerType === "touch" && !pressed)) return;
    note(event);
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
    note(event);
    const { isDragging, gesture, button, door } = release()!;
    if (isDragging) gesture?.end?.();
    else if (button === 2) handling().rightClick?.();
    else if (button === 0 && door) swing(door);
    else if (button === 0) click(pointOf(event));
    // Shift belongs to this click, and not to a later one from the keyboard.
    shiftIsDown.value = false;
  },
  onPointerCancel: abandonGesture,
  onPointerLeave() {
    hovered.value = pointedAt.value = null;
    if (!pressed?.gesture) release();
  },
  onContextMenu(event: MouseEvent) {
    event.preventDefault();
    // A button that is pressed during a drag makes no pointer event of its own.
    if (isDragging() && !isFinger.value) handling().rightClick?.();
  },
};
