/** The pointer tools for a fight: selecting, dragging tokens, aiming and knockback. */
import { signal } from "@preact/signals";
import { boxSelectGesture, moveSelectionGesture } from "../editor/selectTool";
import { selectedIds, toggleSelected } from "../editor/selection";
import { lookUp } from "../../ui/lookUp";
import {
  attackPreview,
  chosenAttack,
  attack,
  isFriend,
  isTarget,
  clearAim,
  type AimTarget,
  pinTarget,
  pinnedTarget,
  sameTarget,
  setAttackOption,
  attackOptions,
} from "./aiming";
import { addTokensAt } from "../editor/addTokenTool";
import { send } from "../../state/commands";
import { isGm, table } from "../../state/view";
import { actor, chosenActor, inspected, mayMove, selectOne } from "../../state/focus";
import { addWaypoint, cancelDrag, dragTo, dropToken, startDrag } from "./movement";
import { pendingAction, nextPick, valueAfterClick, applyPick } from "./pendingAction";
import { editKnockback, knockbackDraft, isRuling, newKnockback } from "./knockback";
import type { Hex, Point, TokenView } from "../../wire";
import { minus, plus } from "../../map/geometry/points";
import { type Gesture, type PointerTool, shiftIsDown } from "../../map/PointerTool";
import { centre, hexAt, sameHex, stepsBetween } from "../../map/geometry/hexes";
import { clickedAt, tokenOrThingAt, placeOf, shownFloorAt, tokenAt } from "../../map/hitTest";
import { hasStoreys, shownAltitudeAt } from "../../map/shownStorey";

/**
 * The distance of the hex that stands for a direction. It is far, so that any angle can be sent.
 */
const BEARING_HEXES = 24;

/**
 * Returns the target at a point. An area attack targets the hex, or the token in it. Any other
 * attack that has been chosen targets the floor, if nothing else is there.
 */
export function targetAt(point: Point): AimTarget | null {
  const hex = hexAt(point);
  if (chosenAttack.value?.targets === "hex") {
    const token = tokenAt(point);
    if (token) return { target: token.id };
    return hasStoreys.value ? { target: hex, surface: shownAltitudeAt(hex) } : { target: hex };
  }
  if (!chosenAttack.value) return clickedAt(point);
  const floor = shownFloorAt(hex);
  return clickedAt(point, actor.value?.id) ?? (floor ? { target: floor.id, spot: hex } : null);
}

function directionHex(from: Hex, point: Point): Hex | null {
  if (sameHex(from, hexAt(point))) return null;
  const [x, y] = centre(from);
  const stretch = BEARING_HEXES / Math.hypot(point[0] - x, point[1] - y);
  return hexAt([x + (point[0] - x) * stretch, y + (point[1] - y) * stretch]);
}

/** Returns the gesture that turns an attack's knockback, up to 90° from the line of the attack. */
function swingKnockbackGesture(target: Hex, attacker: Hex): Gesture {
  const [x, y] = centre(target);
  const [fromX, fromY] = centre(attacker);
  return {
    move(point) {
      const toward = directionHex(target, point);
      const [aimX, aimY] = centre(toward ?? target);
      if (toward && (aimX - x) * (x - fromX) + (aimY - y) * (y - fromY) > -1e-9)
        setAttackOption("toward", toward);
    },
  };
}

/** The facing that a token is being turned to. */
export const draggedFacing = signal<number | null>(null);

function faceGesture({ id, at }: TokenView): Gesture {
  const [x, y] = centre(at);
  return {
    move: ([toX, toY]) =>
      (draggedFacing.value = (Math.round((Math.atan2(toY - y, toX - x) * 3) / Math.PI) + 6) % 6),
    async end() {
      await send({ do: "face", by: id, facing: draggedFacing.value! });
      draggedFacing.value = null;
    },
    cancel: () => (draggedFacing.value = null),
  };
}

function steerKnockbackGesture(from: Hex): Gesture {
  return {
    move: (point) =>
      editKnockback({ toward: directionHex(from, point) ?? knockbackDraft.value?.toward }),
  };
}

function newKnockbackGesture(id: string, from: Hex): Gesture {
  return {
    move(point) {
      const to = hexAt(point);
      knockbackDraft.value = sameHex(from, to)
        ? null
        : newKnockback(id, stepsBetween(from, to), to);
    },
    cancel: () => (knockbackDraft.value = null),
  };
}

/** Returns the gesture that drags a token. A large token is held by the hex that was grabbed. */
function dragTokenGesture(id: string, from: Hex, grabbed: Point, isForced: boolean): Gesture {
  const offset = minus(centre(from), centre(hexAt(grabbed)));
  return {
    begin() {
      clearAim();
      if (!isGm.value) chosenActor.value = id;
      startDrag(id, from, isForced);
    },
    move: (point) => dragTo(hexAt(plus(point, offset))),
    end: dropToken,
    cancel: cancelDrag,
  };
}

/** Returns the gesture for one of the arrow handles on the map. */
export function handleGesture(handle: string | undefined): Gesture | null {
  if (handle === "face" && actor.value) return faceGesture(actor.value);
  const held = placeOf(
    String(handle === "aim" ? pinnedTarget.value?.target : knockbackDraft.value?.target),
  );
  if (!handle || !held) return null;
  return handle === "aim"
    ? swingKnockbackGesture(held, actor.value!.at)
    : steerKnockbackGesture(held);
}

const isFloor = ({ target }: AimTarget) => !!lookUp(table.value.map.floors, String(target));

/** Returns whether a click is on what is aimed at already. On a wall it only moves the aim. */
function isAimedAt(mark: AimTarget): boolean {
  if (!sameTarget(pinnedTarget.value, mark)) return false;
  return !mark.spot || (isFloor(mark) && sameHex(mark.spot, pinnedTarget.value!.spot!));
}

/** Aims at a target, or selects anything else. A second click on the same target attacks it. */
function aimOrPick(mark: AimTarget | null, id: string | null): void {
  if (!mark || !isTarget(mark.target)) {
    clearAim();
    selectOne(id);
  } else if (isAimedAt(mark)) void attack();
  else {
    pinTarget(mark);
    const isInspected = isGm.value || (!chosenAttack.value && isFriend(mark.target));
    if (isInspected && typeof mark.target === "string" && !isFloor(mark))
      inspected.value = mark.target;
  }
}

/**
 * Passes a click to a command that is waiting for one. Returns whether there was such a command.
 */
export function answerPick(point: Point): boolean {
  const clicked = { point, hex: hexAt(point), token: tokenAt(point)?.id };
  const further = pinnedTarget.value && attackPreview.value?.aim.pick;
  if (nextPick.value) applyPick(nextPick.value, clicked);
  else if (further && !sameTarget(tokenOrThingAt(point), pinnedTarget.value))
    setAttackOption(
      further.key,
      valueAfterClick(further, attackOptions.value[further.key], clicked),
    );
  else return false;
  return true;
}

export const combatTool: PointerTool = {
  gestureAt(point) {
    if (pendingAction.value) return null;
    const id = tokenOrThingAt(point)?.target ?? "";
    const from = placeOf(id);
    const token = lookUp(table.value.tokens, id);
    if (selectedIds.value.size > 1 && selectedIds.value.has(id)) return moveSelectionGesture(point);
    // An object must be selected before it is dragged, or a cluttered map would be hard to pan.
    const mayCarry = token ? mayMove(token) : isGm.value && inspected.value === id;
    if (from && mayCarry) return dragTokenGesture(id, from, point, shiftIsDown.value);
    return shiftIsDown.value ? boxSelectGesture(point, "tokens") : null;
  },
  click(point) {
    const token = tokenAt(point);
    if (shiftIsDown.value && token && mayMove(token)) toggleSelected(token.id);
    else aimOrPick(targetAt(point), clickedAt(point)?.target ?? null);
  },
  rightClick: addWaypoint,
};

export const knockbackTool: PointerTool = {
  gestureAt(point) {
    if (isRuling.value || pendingAction.value) return combatTool.gestureAt!(point);
    const id = tokenOrThingAt(point)?.target ?? "";
    const from = placeOf(id);
    return from ? newKnockbackGesture(id, from) : null;
  },
  click(point) {
    const id = tokenOrThingAt(point)?.target;
    if (isRuling.value) combatTool.click!(point);
    else knockbackDraft.value = id && placeOf(id) ? newKnockback(id, 5, "up") : null;
  },
};

export const addTokenTool: PointerTool = {
  ...combatTool,
  click: (point) => addTokensAt(hexAt(point)),
};
