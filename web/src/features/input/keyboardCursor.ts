/** Keyboard control of the map: the arrows drag a token, or move a cursor in place of the mouse. */
import { batch, computed, effect, signal } from "@preact/signals";
import { offsetOnScreen, paneSize, toPlane, rotation } from "../../map/camera";
import { keepInView } from "../../map/panTo";
import { placeOf } from "../../map/hitTest";
import { clickAt, pointAt } from "./gestures";
import { centre, hexAt, stepsBetween } from "../../map/geometry/hexes";
import {
  attackPreview,
  chosenAttack,
  isTarget,
  clearAim,
  pinTarget,
  pinnedTarget,
} from "../combat/aiming";
import { table } from "../../state/view";
import { actor, mayMove, turnKey, tool } from "../../state/focus";
import { drag, dragTo, startDrag } from "../combat/movement";
import { nextPick } from "../combat/pendingAction";
import { editKnockback, knockbackDraft } from "../combat/knockback";
import type { Hex, Point } from "../../wire";
import { dependOn } from "../../ui/dependOn";
import { showStoreyOf } from "../../map/shownStorey";
import { spotOf } from "../../map/tokenSpots";

export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const cursor = signal<Hex | null>(null);

/** Whether the current action needs places or tokens picked, other than an attack's target. */
const isPicking = computed(
  () => !!(nextPick.value ?? (pinnedTarget.value && attackPreview.value?.aim.pick)),
);
const isPointing = computed(
  () => isPicking.value || !!chosenAttack.value || tool.value !== "select",
);

effect(() => {
  dependOn(isPointing, turnKey);
  cursor.value = null;
});

/**
 * Returns the next hex in an arrow's direction. Arrows that point between hexes zigzag to go
 * straight.
 */
function neighbour(hex: Hex, [right, down]: Point): Hex {
  const lean = hex[rotation.value ? 0 : 1] % 2 ? -0.1 : 0.1;
  return hexAt(offsetOnScreen(centre(hex), right * 0.9 + lean, down * 0.9 + lean));
}

function moveCursorTo(hex: Hex): void {
  batch(() => {
    if (!isPicking.value) pinnedTarget.value = null;
    cursor.value = hex;
    pointAt(centre(hex));
  });
  keepInView(hex);
}

/** Moves the hex that gives the knockback's direction. */
function steerKnockback(arrow: Point): void {
  const { target, toward } = knockbackDraft.value!;
  const from = placeOf(target);
  const to = from && neighbour(Array.isArray(toward) ? toward : from, arrow);
  if (to && stepsBetween(from, to)) editKnockback({ toward: to });
}

export function handleArrowKey(arrow: Point): void {
  if (knockbackDraft.value) return steerKnockback(arrow);
  const token = actor.value;
  if (isPointing.value) {
    const target = pinnedTarget.value?.target;
    const held = typeof target === "string" ? placeOf(target) : target;
    const middle = hexAt(toPlane([paneSize.value[0] / 2, paneSize.value[1] / 2]));
    return moveCursorTo(neighbour(cursor.value ?? held ?? token?.at ?? middle, arrow));
  }
  if (!token || !mayMove(token)) return;
  if (!drag.value) {
    clearAim();
    startDrag(token.id, token.at, false);
  }
  const to = neighbour(drag.value!.to, arrow);
  dragTo(to);
  keepInView(to);
}

/** Cycles through the targets, starting with the nearest foe who is not down. */
export function nextTarget(step: 1 | -1): void {
  const by = actor.value;
  if (!by) return;
  const targets = Object.values(table.value.tokens)
    .filter(({ id }) => id !== by.id && spotOf(id) && (isPicking.value || isTarget(id)))
    .sort(
      (a, b) =>
        Number(!a.side) - Number(!b.side) ||
        Number(a.side === by.side) - Number(b.side === by.side) ||
        Number(a.health === "down") - Number(b.health === "down") ||
        stepsBetween(by.at, a.at) - stepsBetween(by.at, b.at),
    );
  const now = targets.findIndex(({ id, at }) =>
    isPicking.value ? String(at) === String(cursor.value) : id === pinnedTarget.value?.target,
  );
  const next = targets.at((now < 0 ? Math.min(step, 0) : now + step) % targets.length);
  if (!next) return;
  if (isPicking.value) {
    showStoreyOf(next);
    return moveCursorTo(next.at);
  }
  drag.value = cursor.value = null;
  pinTarget({ target: next.id });
  keepInView(next.at);
}

export const clickCursor = () => clickAt(centre(cursor.value!));
