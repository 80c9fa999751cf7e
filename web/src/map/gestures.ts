/** Turns the pointer into picks, drags and aims. What it does not take, the camera does. */
import { computed, signal } from "@preact/signals";
import {
  armed,
  attack,
  hovered,
  isTarget,
  type Mark,
  pin,
  pinned,
  lowerAim,
  tune,
  tuning,
  aimed,
  sameMark,
} from "../table/aiming";
import { addTokensAt, finishPainting, painted } from "../table/building";
import { isGm, send, table } from "../table/connection";
import { actor, chosenActor, controls, inspected, lookUp, pick, tool } from "../table/focus";
import { addWaypoint, drag, drop, startDrag } from "../table/moving";
import { inHand, nextPick, picked, pickFor } from "../table/ordering";
import { amend, draft, isRuling, newDraft } from "../table/throwing";
import type { Hex, Point, TokenView, Wall } from "../wire";
import { camera, pointOf } from "./camera";
import { centre, fromKey, hexAt, keyOf, sameHex, stepsBetween } from "./hexes";

const CLICK_PIXELS = 5;
const WALL_PIXELS = 7;
/** A direction is sent as a hex this far off, so that it can be at any angle. */
const BEARING_HEXES = 24;

interface Gesture {
  begin?: () => void;
  move: (point: Point) => void;
  end?: () => unknown;
}

export const pointedAt = signal<Point | null>(null);
const pointedKey = computed(() => pointedAt.value && keyOf(hexAt(pointedAt.value)));
export const pointedHex = computed(() => (pointedKey.value ? fromKey(pointedKey.value) : null));

let pressed: { at: Point; gesture: Gesture | null; isDragging: boolean } | null = null;

export const mayPan = () => !pressed?.gesture;

export const placeOf = (id: string) =>
  (lookUp(table.value.tokens, id) ?? lookUp(table.value.objects, id))?.at;

function nearestOn({ from: [x, y], to }: Wall, point: Point): Point {
  const [dx, dy] = [to[0] - x, to[1] - y];
  const share = ((point[0] - x) * dx + (point[1] - y) * dy) / (dx * dx + dy * dy);
  const clamped = Math.max(0, Math.min(1, share));
  return [x + dx * clamped, y + dy * clamped];
}

function markAt(point: Point): (Mark & { target: string }) | null {
  const { tokens, objects, map } = table.value;
  const hex = hexAt(point);
  const here = Object.values(tokens).filter(({ at }) => sameHex(at, hex));
  const token = here.find(({ id }) => id === actor.value?.id) ?? here.at(-1);
  if (token) return { target: token.id };
  for (const wall of Object.values(map.walls)) {
    const spot = nearestOn(wall, point);
    const gap = Math.hypot(spot[0] - point[0], spot[1] - point[1]);
    if (gap < Math.max(0.12, WALL_PIXELS / camera.value.k)) return { target: wall.id, spot };
  }
  const things = Object.values(objects).filter(({ at, also }) =>
    [at, ...also].some((each) => sameHex(each, hex)),
  );
  const thing = things.find(({ broken }) => !broken) ?? things[0];
  return thing ? { target: thing.id } : null;
}

/** An area is aimed at a hex, or at whoever stands in it. */
function targetAt(point: Point): Mark | null {
  const mark = markAt(point);
  const isToken = lookUp(table.value.tokens, mark?.target);
  return armed.value?.targets === "hex" && !isToken ? { target: hexAt(point) } : mark;
}

function bearing(from: Hex, point: Point): Hex | null {
  if (sameHex(from, hexAt(point))) return null;
  const [x, y] = centre(from);
  const stretch = BEARING_HEXES / Math.hypot(point[0] - x, point[1] - y);
  return hexAt([x + (point[0] - x) * stretch, y + (point[1] - y) * stretch]);
}

/** The handle stays on the arc that is drawn for it. */
function swinging(target: Hex, attacker: Hex): Gesture {
  const [[x, y], [fromX, fromY]] = [centre(target), centre(attacker)];
  return {
    move(point) {
      const toward = bearing(target, point);
      const [aimX, aimY] = centre(toward ?? target);
      if (toward && (aimX - x) * (x - fromX) + (aimY - y) * (y - fromY) > -1e-9)
        tune("toward", toward);
    },
  };
}

/** The facing that a token is being turned to. */
export const turning = signal<number | null>(null);

function facing({ id, at }: TokenView): Gesture {
  const [x, y] = centre(at);
  return {
    move: ([toX, toY]) =>
      (turning.value = (Math.round((Math.atan2(toY - y, toX - x) * 3) / Math.PI) + 6) % 6),
    async end() {
      await send({ do: "face", by: id, facing: turning.value });
      turning.value = null;
    },
  };
}

function steering(from: Hex): Gesture {
  return { move: (point) => amend({ toward: bearing(from, point) ?? draft.value?.toward }) };
}

function throwing(id: string, from: Hex): Gesture {
  return {
    move(point) {
      const to = hexAt(point);
      draft.value = sameHex(from, to) ? null : newDraft(id, stepsBetween(from, to), to);
    },
  };
}

function carrying(id: string, from: Hex, isForced: boolean): Gesture {
  return {
    begin() {
      lowerAim();
      if (!isGm.value) chosenActor.value = id;
      startDrag(id, from, isForced);
    },
    move(point) {
      const to = hexAt(point);
      if (drag.value && !sameHex(to, drag.value.to)) drag.value = { ...drag.value, to };
    },
    end: drop,
  };
}

function painting(start: Point): Gesture {
  const move = (point: Point) => {
    const hex = hexAt(point);
    if (!painted.value.some((each) => sameHex(each, hex))) painted.value = [...painted.value, hex];
  };
  return { begin: () => move(start), move, end: finishPainting };
}

function gestureFor(event: PointerEvent, point: Point): Gesture | null {
  if (event.button !== 0) return null;
  const handle = (event.target as Element).closest("[data-handle]")?.getAttribute("data-handle");
  if (handle === "face" && actor.value) return facing(actor.value);
  const held = placeOf(String(handle === "aim" ? pinned.value?.target : draft.value?.target));
  if (handle && held) return handle === "aim" ? swinging(held, actor.value!.at) : steering(held);
  if (tool.value === "ground") return painting(point);
  const id = markAt(point)?.target ?? "";
  const [from, token] = [placeOf(id), lookUp(table.value.tokens, id)];
  if (!from || inHand.value) return null;
  if (tool.value === "throw" && !isRuling.value) return throwing(id, from);
  // An object must be picked first, or a cluttered map could hardly be panned.
  const mayCarry = token ? controls(token) : isGm.value && inspected.value === id;
  return mayCarry ? carrying(id, from, event.shiftKey) : null;
}

function click(point: Point): void {
  const [mark, hex] = [markAt(point), hexAt(point)];
  const clicked = { point, hex, token: lookUp(table.value.tokens, mark?.target)?.id };
  const further = pinned.value && aimed.value?.aim.pick;
  if (nextPick.value) pickFor(nextPick.value, clicked);
  else if (further && !sameMark(mark, pinned.value))
    tune(further.key, picked(further, tuning.value[further.key], clicked));
  else if (tool.value === "add") void addTokensAt(hex);
  else if (tool.value === "ground") {
    painted.value = [hex];
    void finishPainting();
  } else if (tool.value === "throw" && !isRuling.value) {
    draft.value = mark && placeOf(mark.target) ? newDraft(mark.target, 5, "up") : null;
  } else aimOrPick(targetAt(point), mark?.target ?? null);
}

/** A second click on the same target attacks it. */
function aimOrPick(mark: Mark | null, id: string | null): void {
  if (!mark || !isTarget(mark.target)) {
    lowerAim();
    pick(id);
  } else if (sameMark(pinned.value, mark) && !mark.spot) void attack();
  else {
    pin(mark);
    if (isGm.value && typeof mark.target === "string") inspected.value = mark.target;
  }
}

export const pointer = {
  onPointerDown(event: PointerEvent) {
    // The camera swallows the click that would have closed a menu, or taken the keys from a field.
    document.querySelector<HTMLElement>(".menu:popover-open")?.hidePopover();
    (document.activeElement as HTMLElement | null)?.blur();
    const gesture = event.isPrimary ? gestureFor(event, pointOf(event)) : null;
    if (gesture) (event.currentTarget as Element).setPointerCapture(event.pointerId);
    if (event.isPrimary)
      pressed = { at: [event.clientX, event.clientY], gesture, isDragging: false };
  },
  onPointerMove(event: PointerEvent) {
    const point = pointOf(event);
    pointedAt.value = point;
    if (!pressed) return void (hovered.value = targetAt(point));
    const pixels = Math.hypot(event.clientX - pressed.at[0], event.clientY - pressed.at[1]);
    if (!pressed.isDragging && pixels > CLICK_PIXELS) {
      pressed.isDragging = true;
      pressed.gesture?.begin?.();
    }
    if (pressed.isDragging) pressed.gesture?.move(point);
  },
  onPointerUp(event: PointerEvent) {
    const ended = pressed;
    pressed = null;
    if (ended?.isDragging) ended.gesture?.end?.();
    else if (ended && event.button === 0) click(pointOf(event));
  },
  onPointerCancel() {
    pressed = drag.value = null;
  },
  onPointerLeave() {
    hovered.value = pointedAt.value = null;
    if (!pressed?.gesture) pressed = null;
  },
  onContextMenu(event: MouseEvent) {
    event.preventDefault();
    addWaypoint();
  },
};
