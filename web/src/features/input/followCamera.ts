/** Pans the camera to follow the action, unless the user is using the map. It never zooms. */
import { computed, effect } from "@preact/signals";
import { clamp } from "../../ui/clamp";
import { needsAttention } from "../alerts/notifications";
import { lookUp } from "../../ui/lookUp";
import { pinnedTarget } from "../combat/aiming";
import { isBusy } from "../../state/commands";
import { isGm, isReplaying, table } from "../../state/view";
import { controls, turnKey, tool } from "../../state/focus";
import { drag } from "../combat/movement";
import type { Point } from "../../wire";
import {
  isUserMovingView,
  knownAreaOnPane,
  lastUserMoveTime,
  resumeFollowing,
  boxOnPane,
  paneSize,
  shiftView,
  toScreen,
} from "../../map/camera";
import {
  between,
  type Box,
  boxOf,
  contains,
  middleOf,
  minus,
  overlaps,
  plus,
  sizeOf,
} from "../../map/geometry/points";
import { isPressed } from "./gestures";
import { centre } from "../../map/geometry/hexes";
import {
  animate,
  beforeMapEvent,
  effects,
  inMotion,
  isBehind,
  type MapEvent,
  shownTable,
} from "../../map/playback";
import { dependOn } from "../../ui/dependOn";

/** A point within this many pixels of the pane's edge counts as out of view. */
const EDGE = 16;
/** The pixels to leave between the action and the pane's edge. */
const MARGIN = 56;
const GLIDE_MS = 320;
/** The time to read an attack's numbers, before the view moves to the next character. */
const LINGER_MS = 1200;
const RETRY_MS = 250;
const OVERLAY_SELECTOR =
  ".banners > *, .cards .card:not(.passing), .storey-control, .autopilot-bar.lit";

const mayMoveView = () =>
  !(isUserMovingView() || isPressed() || drag.peek() || pinnedTarget.peek()) &&
  ["select", "throw"].includes(tool.peek());

const pane = (): Box => [[0, 0], paneSize.peek()];

const overlayBoxes = () =>
  [...document.querySelectorAll(OVERLAY_SELECTOR)]
    .map(boxOnPane)
    .filter((box) => overlaps(box, pane()));

function isVisible(point: Point): boolean {
  const spot = boxOf([toScreen(point)], EDGE);
  const isOnPane = spot.every((corner) => contains(pane(), corner));
  return isOnPane && !overlayBoxes().some((box) => overlaps(box, spot));
}

/** Returns the largest part of an area that is entirely on one side of an overlay. */
function clearOf(area: Box, cover: Box): Box {
  if (!overlaps(area, cover)) return area;
  const sides = [0, 1].flatMap((axis): Box[] => [
    [area[0], area[1].with(axis, cover[0][axis]!) as Point],
    [area[0].with(axis, cover[1][axis]!) as Point, area[1]],
  ]);
  const room = (box: Box) => sizeOf(box)[0] * sizeOf(box)[1];
  return sides.reduce((best, side) => (room(side) > room(best) ? side : best));
}

/** Returns the part of the pane that the action should be in. */
function targetArea(): Box {
  const area = overlayBoxes().reduce(clearOf, pane());
  const margin = sizeOf(area).map((side) => Math.min(MARGIN, side / 4)) as Point;
  return [plus(area[0], margin), minus(area[1], margin)];
}

/** Returns the pan that centres a box, showing as little as possible beyond the map's edge. */
function shiftToShow(wanted: Box, within: Box): Point {
  const least = minus(within[0], wanted[0]);
  const most = minus(within[1], wanted[1]);
  const [mapLow, mapHigh] = knownAreaOnPane();
  const spare = minus(paneSize.peek(), mapHigh);
  return minus(middleOf(within), middleOf(wanted)).map((centring, n) => {
    if (least[n]! <= 0 && most[n]! >= 0) return 0;
    const toEdge = clamp(centring, Math.min(0, spare[n]!), Math.max(0, -mapLow[n]!));
    return clamp(toEdge, least[n]!, most[n]!);
  }) as Point;
}

/** Pans to show all of the points if they fit, or else the first. */
async function bringIntoView(points: Point[]): Promise<void> {
  if (points.every(isVisible)) return;
  const within = targetArea();
  const pixels = points.map(toScreen);
  const fits = minus(sizeOf(within), sizeOf(boxOf(pixels))).every((spare) => spare >= 0);
  const wanted = boxOf(fits ? pixels : pixels.slice(0, 1));
  const whole = shiftToShow(wanted, within);
  if (!whole.some(Boolean)) return;
  let done = [0, 0] as Point;
  let isStopped = false;
  await animate(GLIDE_MS, (fraction) => {
    const next = between([0, 0], whole, (1 - Math.cos(fraction * Math.PI)) / 2);
    isStopped ||= !mayMoveView();
    if (!isStopped) shiftView(minus(next, done));
    done = next;
  });
}

function keepInFrame(point: Point): void {
  const [low, high] = targetArea();
  const pixel = toScreen(point);
  shiftView(pixel.map((at, n) => clamp(at, low[n]!, high[n]!) - at) as Point);
}

function placesOf(action: MapEvent): Point[] {
  if (action.type === "strike") return action.start ? [action.end, action.start] : [action.end];
  // Out of combat everybody moves at once, so follow only this player's own tokens.
  const walker = lookUp(shownTable.value.tokens, action.who);
  const isOwn = !isGm.value && walker && controls(walker);
  const isStroll =
    action.type === "walk" && !shownTable.value.clock && !isOwn && !isReplaying.value;
  return isStroll ? [] : action.path.map(centre);
}

/** Returns the positions of the token that must answer, and of the token that is acting. */
function pointsNeedingAttention(): Point[] {
  const { tokens, waiting, clock } = table.value;
  const involved = [waiting?.token, clock?.acting].flatMap((id) => lookUp(tokens, id) ?? []);
  return involved.map(({ at }) => centre(at));
}

const shouldShowAttention = computed(
  () => needsAttention.value && !isBehind.value && !isReplaying.value && paneSize.value[0] > 0,
);

/**
 * Pans to the token that must act. It waits for an earlier pan by the user, and a later one cancels
 * it.
 */
function scheduleShowAttention(): () => void {
  const before = lastUserMoveTime();
  let timer = setTimeout(look, effects.peek().length ? LINGER_MS : 0);
  function look() {
    if (lastUserMoveTime() > before) return;
    if (isUserMovingView()) timer = setTimeout(look, RETRY_MS);
    else if (mayMoveView()) void bringIntoView(pointsNeedingAttention());
  }
  return () => clearTimeout(timer);
}

/** Starts following the action. Returns a function that stops it. */
export function startFollowCamera(): () => void {
  let isChasing = false;
  async function makeReady(action: MapEvent) {
    const places = placesOf(action);
    isChasing = mayMoveView() && !places.every(isVisible);
    if (isChasing) await bringIntoView(places);
  }
  beforeMapEvent.add(makeReady);
  const stops = [
    () => beforeMapEvent.delete(makeReady),
    inMotion.subscribe((motion) => {
      isChasing &&= mayMoveView();
      if (motion && isChasing) keepInFrame(motion.at);
    }),
    // After sending a command the user wants to see its result, so follow again at once.
    isBusy.subscribe((isSending) => isSending && resumeFollowing()),
    effect(() => {
      dependOn(turnKey);
      if (shouldShowAttention.value) return scheduleShowAttention();
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
