/** The pointer in a fight: picks, drags, aims and throws. */
import { signal } from "@preact/signals";
import { boxing, shifting } from "../editor/picking";
import { selectedIds, toggle } from "../editor/selecting";
import { lookUp } from "../parts/lookUp";
import {
  aimed,
  armed,
  attack,
  isTarget,
  lowerAim,
  type Mark,
  pin,
  pinned,
  sameMark,
  tune,
  tuning,
} from "../table/aiming";
import { addTokensAt } from "../table/building";
import { isGm, send, table } from "../table/connection";
import { actor, chosenActor, inspected, mayMove, pick } from "../table/focus";
import { addWaypoint, drag, drop, startDrag } from "../table/moving";
import { inHand, nextPick, picked, pickFor } from "../table/ordering";
import { amend, draft, isRuling, newDraft } from "../table/throwing";
import type { Hex, Point, TokenView } from "../wire";
import { minus, plus } from "./geometry";
import { type Gesture, type Handling, shiftIsDown } from "./handling";
import { centre, hexAt, sameHex, stepsBetween } from "./hexes";
import { clickedAt, markAt, placeOf, tokenAt } from "./pointing";

/** A direction is sent as a hex this far off, so that it can be at any angle. */
const BEARING_HEXES = 24;

/** An area is aimed at a hex, or at whoever stands in it. */
export function targetAt(point: Point): Mark | null {
  if (armed.value?.targets === "hex") return { target: tokenAt(point)?.id ?? hexAt(point) };
  return clickedAt(point, armed.value ? actor.value?.id : undefined);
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
    cancel: () => (turning.value = null),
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
    cancel: () => (draft.value = null),
  };
}

/** A giant is carried by the hex that was taken hold of. */
function carrying(id: string, from: Hex, grabbed: Point, isForced: boolean): Gesture {
  const offset = minus(centre(from), centre(hexAt(grabbed)));
  return {
    begin() {
      lowerAim();
      if (!isGm.value) chosenActor.value = id;
      startDrag(id, from, isForced);
    },
    move(point) {
      const to = hexAt(plus(point, offset));
      if (drag.value && !sameHex(to, drag.value.to)) drag.value = { ...drag.value, to };
    },
    end: drop,
    cancel: () => (drag.value = null),
  };
}

/** The drag of one of the arrows that are drawn on the map. */
export function byHandle(handle: string | undefined): Gesture | null {
  if (handle === "face" && actor.value) return facing(actor.value);
  const held = placeOf(String(handle === "aim" ? pinned.value?.target : draft.value?.target));
  if (!handle || !held) return null;
  return handle === "aim" ? swinging(held, actor.value!.at) : steering(held);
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

/** Gives a click to a command that is waiting for one, and says whether there was such. */
export function answerPick(point: Point): boolean {
  const clicked = { point, hex: hexAt(point), token: tokenAt(point)?.id };
  const further = pinned.value && aimed.value?.aim.pick;
  if (nextPick.value) pickFor(nextPick.value, clicked);
  else if (further && !sameMark(markAt(point), pinned.value))
    tune(further.key, picked(further, tuning.value[further.key], clicked));
  else return false;
  return true;
}

export const playing: Handling = {
  grip(point) {
    if (inHand.value) return null;
    const id = markAt(point)?.target ?? "";
    const [from, token] = [placeOf(id), lookUp(table.value.tokens, id)];
    if (selectedIds.value.size > 1 && selectedIds.value.has(id)) return shifting(point);
    // An object must be picked first, or a cluttered map could hardly be panned.
    const mayCarry = token ? mayMove(token) : isGm.value && inspected.value === id;
    if (from && mayCarry) return carrying(id, from, point, shiftIsDown.value);
    return shiftIsDown.value ? boxing(point, "tokens") : null;
  },
  click(point) {
    const token = tokenAt(point);
    if (shiftIsDown.value && token && mayMove(token)) toggle(token.id);
    else aimOrPick(targetAt(point), clickedAt(point)?.target ?? null);
  },
  rightClick: addWaypoint,
};

export const knocking: Handling = {
  grip(point) {
    if (isRuling.value || inHand.value) return playing.grip!(point);
    const id = markAt(point)?.target ?? "";
    const from = placeOf(id);
    return from ? throwing(id, from) : null;
  },
  click(point) {
    const id = markAt(point)?.target;
    if (isRuling.value) playing.click!(point);
    else draft.value = id && placeOf(id) ? newDraft(id, 5, "up") : null;
  },
};

export const adding: Handling = { ...playing, click: (point) => addTokensAt(hexAt(point)) };
