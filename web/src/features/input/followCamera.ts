/** Brings the action into view, unless the user has the map in hand. It never changes the zoom. */
import { computed, effect } from "@preact/signals";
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

/** In pixels: nearer an edge than this is out of view, and what is fetched gets this much room. */
const [EDGE, MARGIN] = [16, 56];
const GLIDE_MS = 320;
/** Time to read a blow's numbers before the view goes on to whoever is next. */
const LINGER_MS = 1200;
const RETRY_MS = 250;
const OVERLAY_SELECTOR = ".banners > *, .cards .card:not(.passing)";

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

/** The largest part of an area that is wholly to one side of a cover. */
function clearOf(area: Box, cover: Box): Box {
  if (!overlaps(area, cover)) return area;
  const sides = [0, 1].flatMap((axis): Box[] => [
    [area[0], area[1].with(axis, cover[0][axis]!) as Point],
    [area[0].with(axis, cover[1][axis]!) as Point, area[1]],
  ]);
  const room = (box: Box) => sizeOf(box)[0] * sizeOf(box)[1];
  return sides.reduce((best, side) => (room(side) > room(best) ? side : best));
}

/** Where on the pane the action should be. */
function targetArea(): Box {
  const area = overlayBoxes().reduce(clearOf, pane());
  const margin = sizeOf(area).map((side) => Math.min(MARGIN, side / 4)) as Point;
  return [plus(area[0], margin), minus(area[1], margin)];
}

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

/** It centres the box, but uncovers no more of the space beyond the map's edge than it must. */
function shiftToShow(wanted: Box, within: Box): Point {
  const [least, most] = [minus(within[0], wanted[0]), minus(within[1], wanted[1])];
  const [mapLow, mapHigh] = knownAreaOnPane();
  const spare = minus(paneSize.peek(), mapHigh);
  return minus(middleOf(within), middleOf(wanted)).map((centring, n) => {
    if (least[n]! <= 0 && most[n]! >= 0) return 0;
    const toEdge = clamp(centring, Math.min(0, spare[n]!), Math.max(0, -mapLow[n]!));
    return clamp(toEdge, least[n]!, most[n]!);
  }) as Point;
}

/** Shows all of the points if they fit, or else the first. */
async function bringIntoView(points: Point[]): Promise<void> {
  if (points.every(isVisible)) return;
  const [within, pixels] = [targetArea(), points.map(toScreen)];
  const fits = minus(sizeOf(within), sizeOf(boxOf(pixels))).every((spare) => spare >= 0);
  const wanted = boxOf(fits ? pixels : pixels.slice(0, 1));
  const whole = shiftToShow(wanted, within);
  if (!whole.some(Boolean)) return;
  let [done, isStopped] = [[0, 0] as Point, false];
  await animate(GLIDE_MS, (fraction) => {
    const next = between([0, 0], whole, (1 - Math.cos(fraction * Math.PI)) / 2);
    isStopped ||= !mayMoveView();
    if (!isStopped) shiftView(minus(next, done));
    done = next;
  });
}

function keepInFrame(point: Point): void {
  const [[low, high], pixel] = [targetArea(), toScreen(point)];
  shiftView(pixel.map((at, n) => clamp(at, low[n]!, high[n]!) - at) as Point);
}

function placesOf(action: MapEvent): Point[] {
  if (action.type === "strike") return action.start ? [action.end, action.start] : [action.end];
  // Out of combat everybody wanders at once, and a player's view stays with their own.
  const walker = lookUp(shownTable.value.tokens, action.who);
  const isOwn = !isGm.value && walker && controls(walker);
  const isStroll =
    action.type === "walk" && !shownTable.value.clock && !isOwn && !isReplaying.value;
  return isStroll ? [] : action.path.map(centre);
}

/** Whoever this seat must act or answer for, and then whoever has set upon them. */
function pointsNeedingAttention(): Point[] {
  const { tokens, waiting, clock } = table.value;
  const involved = [waiting?.token, clock?.acting].flatMap((id) => lookUp(tokens, id) ?? []);
  return involved.map(({ at }) => centre(at));
}

const shouldShowAttention = computed(
  () => needsAttention.value && !isBehind.value && !isReplaying.value && paneSize.value[0] > 0,
);

/** It waits out a pan that came before the call, and gives way to one that comes after. */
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

/** Until it is stopped. */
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
    // Whoever gives a command has done looking around, and wants to see what comes of it.
    isBusy.subscribe((isSending) => isSending && resumeFollowing()),
    effect(() => {
      void turnKey.value;
      if (shouldShowAttention.value) return scheduleShowAttention();
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
