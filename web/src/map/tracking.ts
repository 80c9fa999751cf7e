/** Brings the action into view, unless the user has the map in hand. It never changes the zoom. */
import { computed, effect } from "@preact/signals";
import { isCalled } from "../alerts/calls";
import { lookUp } from "../parts/lookUp";
import { pinned } from "../table/aiming";
import { isBusy, isGm, table } from "../table/connection";
import { controls, moment, tool } from "../table/focus";
import { drag } from "../table/moving";
import type { Point } from "../wire";
import { isSteered, lastSteered, letGo, boxOnPane, paneSize, shiftView, toScreen } from "./camera";
import {
  between,
  type Box,
  boxOf,
  holds,
  middleOf,
  minus,
  overlaps,
  plus,
  sizeOf,
} from "./geometry";
import { isPressed } from "./gestures";
import { centre } from "./hexes";
import {
  type Action,
  beforeAction,
  effects,
  inMotion,
  isBehind,
  isReplaying,
  over,
  staged,
} from "./playback";

/** In pixels: nearer an edge than this is out of view, and what is fetched gets this much room. */
const [EDGE, MARGIN] = [16, 56];
const GLIDE_MS = 320;
/** Time to read a blow's numbers before the view goes on to whoever is next. */
const LINGER_MS = 1200;
const RETRY_MS = 250;
const COVERS = ".banners > *, .cards .card:not(.passing)";

const isFree = () =>
  !(isSteered() || isPressed() || drag.peek() || pinned.peek()) &&
  ["select", "throw"].includes(tool.peek());

const pane = (): Box => [[0, 0], paneSize.peek()];

const covers = () =>
  [...document.querySelectorAll(COVERS)].map(boxOnPane).filter((box) => overlaps(box, pane()));

function isSeen(point: Point): boolean {
  const spot = boxOf([toScreen(point)], EDGE);
  const isOnPane = spot.every((corner) => holds(pane(), corner));
  return isOnPane && !covers().some((box) => overlaps(box, spot));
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
function frame(): Box {
  const area = covers().reduce(clearOf, pane());
  const margin = sizeOf(area).map((side) => Math.min(MARGIN, side / 4)) as Point;
  return [plus(area[0], margin), minus(area[1], margin)];
}

/** Shows all of the points if they fit, or else the first. */
async function bringIntoView(points: Point[]): Promise<void> {
  if (points.every(isSeen)) return;
  const [within, pixels] = [frame(), points.map(toScreen)];
  const fits = minus(sizeOf(within), sizeOf(boxOf(pixels))).every((spare) => spare >= 0);
  const wanted = boxOf(fits ? pixels : pixels.slice(0, 1));
  const whole = minus(middleOf(within), middleOf(wanted)).map((by, n) =>
    wanted[0][n]! < within[0][n]! || wanted[1][n]! > within[1][n]! ? by : 0,
  ) as Point;
  if (!whole.some(Boolean)) return;
  let [done, isStopped] = [[0, 0] as Point, false];
  await over(GLIDE_MS, (fraction) => {
    const next = between([0, 0], whole, (1 - Math.cos(fraction * Math.PI)) / 2);
    isStopped ||= !isFree();
    if (!isStopped) shiftView(minus(next, done));
    done = next;
  });
}

function keepInFrame(point: Point): void {
  const [[low, high], pixel] = [frame(), toScreen(point)];
  shiftView(pixel.map((at, n) => Math.max(low[n]!, Math.min(high[n]!, at)) - at) as Point);
}

function placesOf(action: Action): Point[] {
  if (action.type === "strike") return action.start ? [action.end, action.start] : [action.end];
  // Out of combat everybody wanders at once, and a player's view stays with their own.
  const walker = lookUp(staged.value.tokens, action.who);
  const isOwn = !isGm.value && walker && controls(walker);
  const isStroll = action.type === "walk" && !staged.value.clock && !isOwn && !isReplaying.value;
  return isStroll ? [] : action.path.map(centre);
}

/** Whoever this seat must act or answer for, and then whoever has set upon them. */
function wanted(): Point[] {
  const { tokens, waiting, clock } = table.value;
  const involved = [waiting?.token, clock?.acting].flatMap((id) => lookUp(tokens, id) ?? []);
  return involved.map(({ at }) => centre(at));
}

const isWanted = computed(
  () => isCalled.value && !isBehind.value && !isReplaying.value && paneSize.value[0] > 0,
);

/** It waits out a pan that came before the call, and gives way to one that comes after. */
function showWanted(): () => void {
  const before = lastSteered();
  let timer = setTimeout(look, effects.peek().length ? LINGER_MS : 0);
  function look() {
    if (lastSteered() > before) return;
    if (isSteered()) timer = setTimeout(look, RETRY_MS);
    else if (isFree()) void bringIntoView(wanted());
  }
  return () => clearTimeout(timer);
}

/** Until it is stopped. */
export function trackTheAction(): () => void {
  let isChasing = false;
  async function makeReady(action: Action) {
    const places = placesOf(action);
    isChasing = isFree() && !places.every(isSeen);
    if (isChasing) await bringIntoView(places);
  }
  beforeAction.add(makeReady);
  const stops = [
    () => beforeAction.delete(makeReady),
    inMotion.subscribe((motion) => {
      isChasing &&= isFree();
      if (motion && isChasing) keepInFrame(motion.at);
    }),
    // Whoever gives a command has done looking around, and wants to see what comes of it.
    isBusy.subscribe((isSending) => isSending && letGo()),
    effect(() => {
      void moment.value;
      if (isWanted.value) return showWanted();
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
