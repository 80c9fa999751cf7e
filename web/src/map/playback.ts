/**
 * Plays what happened on the map. The map runs a moment behind the server, so that a wall stands
 * until the flight gets there; the log and the buttons never wait.
 */
import { computed, signal } from "@preact/signals";
import { isReplaying, replayView, tableListeners, tableOrNull } from "../state/view";
import type {
  Board,
  Hex,
  LogEntry,
  Point,
  ShownFlight,
  ShownImpact,
  ShownStrike,
  ShownWalk,
  TableView,
} from "../wire";
import { resumeFollowing } from "./camera";
import { captionLift } from "./captionLift";
import { between, heading } from "./geometry/points";
import { centre } from "./geometry/hexes";
import { groundAt } from "./geometry/floorIndex";
import { storeyAt, storeysOf } from "./storeys";

export type Effect = { key: number } & (
  | { kind: "streak"; start: Point; end: Point; hit: boolean }
  | { kind: "burst"; impact: ShownImpact; side: number }
  | { kind: "caption"; at: Point; text: string; hit: boolean; lift: number }
  | { kind: "blast"; hexes: Hex[] }
  | { kind: "trail"; points: Point[] }
);

export type MapEvent = ShownWalk | ShownStrike | ShownFlight;

const EFFECT_MS = 2400;
const STRIKE_MS = 280;
const IMPACT_PAUSE_MS = 130;
/** The time to take in a storey, before and after a body leaves it. */
export const STOREY_PAUSE_MS = 480;
const MAX_BACKLOG = 4;

const delayedView = signal<TableView | null>(null);
export const isBehind = computed(() => delayedView.value !== null);
/** The table as the map shows it. */
export const shownTable = computed(
  () => replayView.value ?? delayedView.value ?? tableOrNull.value!,
);
const shownMap = computed(() => shownTable.value.map);
const shownObjects = computed(() => shownTable.value.objects);
export const shownBoard = computed<Board>(() => ({
  ...shownMap.value,
  objects: shownObjects.value,
}));

interface Motion {
  id: string;
  at: Point;
  spin: number;
  /** Whether it is a copy, drawn while the token stays put. */
  ghost: boolean;
  isThrown: boolean;
  /** The height of its feet, on a map with storeys. */
  height?: number;
}

/** The token or object that is being animated. */
export const inMotion = signal<Motion | null>(null);
export const isPlaying = signal(false);
export const movingId = computed(() => inMotion.value?.id);
export const effects = signal<Effect[]>([]);
/** Hooks that are awaited before each event is animated. */
export const beforeMapEvent = new Set<(action: MapEvent) => Promise<void>>();

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let effectCount = 0;
let backlog = 0;
let replayRequests = 0;
let replayRequestStarted = 0;
let animationQueue = Promise.resolve();
let previous: TableView | null = null;

const skipsAnimation = () =>
  reducedMotion.matches ||
  document.hidden ||
  backlog > MAX_BACKLOG ||
  replayRequestStarted !== replayRequests;

type Unkeyed<T> = T extends unknown ? Omit<T, "key"> : never;

function showEffect(effect: Unkeyed<Effect>): void {
  const key = effectCount++;
  effects.value = [...effects.value, { ...effect, key }];
  setTimeout(() => (effects.value = effects.value.filter((each) => each.key !== key)), EFFECT_MS);
}

/** Calls `draw` on each frame for `ms`. With reduced motion or a backlog, it skips to the end. */
export async function animate(
  ms: number,
  draw: (fraction: number) => void = () => {},
): Promise<void> {
  const start = performance.now();
  while (!skipsAnimation() && performance.now() < start + ms) {
    draw((performance.now() - start) / ms);
    // A hidden tab gets no animation frames, so a timer keeps it going.
    await new Promise((next) => {
      requestAnimationFrame(next);
      setTimeout(next, 100);
    });
  }
  draw(1);
}

function along(points: Point[], steps: number): Point {
  const index = Math.min(Math.floor(steps), points.length - 1);
  return between(points[index]!, points[index + 1] ?? points[index]!, steps - index);
}

async function walk({ who, path, heights }: ShownWalk): Promise<void> {
  const points = path.map(centre);
  const steps = points.length - 1;
  await animate(Math.min(450, 70 * steps), (fraction) => {
    const at = along(points, steps * fraction);
    const height = heights?.[Math.round(steps * fraction)];
    inMotion.value = { id: who, at, spin: 0, ghost: false, isThrown: false, height };
  });
}

async function strike({ start, end, hit, caption, area }: ShownStrike): Promise<void> {
  if (start) showEffect({ kind: "streak", start, end, hit });
  if (start) await animate(STRIKE_MS / 2);
  if (area.length) showEffect({ kind: "blast", hexes: area });
  const captions = effects.value.filter((each) => each.kind === "caption");
  const lift = captionLift(end, caption, captions);
  if (caption) showEffect({ kind: "caption", at: end, text: caption, hit, lift });
  if (start) await animate(STRIKE_MS / 2);
}

/** Animates a knockback. Without `after`, a ghost flies and the map does not change. */
async function fly({ who, path, impacts, heights }: ShownFlight, after?: TableView): Promise<void> {
  const ends = [centre(path[0]!), centre(path.at(-1)!)];
  const steps = Math.max(path.length - 1, 1);
  let flown = 0;
  let height = heights?.[0];
  const flyTo = async (step: number) => {
    const from = flown;
    await animate((step - from) * Math.min(90, 650 / steps), (fraction) => {
      flown = from + (step - from) * fraction;
      const spin = (flown / steps) * 360 * Math.ceil(steps / 8);
      const at = along(ends, flown / steps);
      inMotion.value = { id: who, at, spin, ghost: !after, isThrown: true, height };
    });
  };
  const storeys = storeysOf(shownTable.value.map);
  const goToHeight = async (next?: number | null) => {
    if (height === undefined || next == null) return;
    const isSameStorey = storeyAt(storeys, height) === storeyAt(storeys, next);
    if (!isSameStorey) await animate(STOREY_PAUSE_MS);
    height = next;
    await flyTo(flown);
    if (!isSameStorey) await animate(STOREY_PAUSE_MS / 2);
  };
  showEffect({ kind: "trail", points: ends });
  // Put the captions on alternate sides, clear of the hole and of each other.
  const angle = heading(ends[0]!, ends[1]!);
  for (const [index, impact] of impacts.entries()) {
    await flyTo(Math.min(steps, impact.after + 0.3));
    await goToHeight(impact.height);
    if (after) showDamage(impact.obstacles, after);
    showEffect({ kind: "burst", impact, side: angle + (Math.PI / 2) * (index % 2 ? 1 : -1) });
    await animate(IMPACT_PAUSE_MS);
  }
  await flyTo(steps);
  await goToHeight(heights?.at(-1));
}

const shownSignal = () => (isReplaying.value ? replayView : delayedView);

/** Shows a token at the end of its walk, while any others in the same entry still walk. */
function showArrival({ who, path, heights }: ShownWalk): void {
  const now = shownTable.value;
  if (!Object.hasOwn(now.tokens, who)) return;
  const at = path.at(-1)!;
  const token = { ...now.tokens[who]!, at };
  if (heights?.length) token.altitude = heights.at(-1)! - groundAt(now.map, at);
  shownSignal().value = { ...now, tokens: { ...now.tokens, [who]: token } };
}

function showDamage(obstacles: string[], after: TableView): void {
  const now = shownTable.value;
  const marked = <T>(all: Record<string, T>) =>
    Object.fromEntries(Object.entries(all).filter(([id]) => obstacles.includes(id)));
  const walls = { ...now.map.walls, ...marked(after.map.walls) };
  const floors = { ...now.map.floors, ...marked(after.map.floors) };
  shownSignal().value = {
    ...now,
    map: { ...now.map, walls, floors },
    objects: { ...now.objects, ...marked(after.objects) },
  };
}

function enqueue(play: () => Promise<void>): Promise<void> {
  backlog++;
  isPlaying.value = true;
  animationQueue = animationQueue.then(play).finally(() => {
    inMotion.value = null;
    backlog--;
    if (backlog === 0) delayedView.value = null;
    isPlaying.value = backlog > 0;
  });
  return animationQueue;
}

/** Animates a log entry's events. Without `after` it is a repeat, and no token moves. */
async function playEntry(entry: LogEntry | null, after?: TableView): Promise<void> {
  for (const event of entry?.events ?? []) {
    if (event.type === "line" || (event.type === "walk" && !after)) continue;
    for (const makeReady of beforeMapEvent) await makeReady(event);
    if (event.type === "walk") {
      await walk(event);
      showArrival(event);
    }
    if (event.type === "strike") await strike(event);
    if (event.type === "flight") await fly(event, after);
  }
}

tableListeners.add((after, entry) => {
  const before = previous;
  previous = after;
  if (!backlog && !entry?.events.some(({ type }) => type !== "line")) return;
  delayedView.value ??= before;
  void enqueue(async () => {
    if (!isReplaying.value) await playEntry(entry, after);
    delayedView.value = after;
  });
});

/** Repeats an entry's knockback with a ghost. */
export function showAgain(entry: LogEntry): void {
  resumeFollowing();
  void enqueue(async () => {
    await playEntry(entry);
    await animate(300);
  });
}

/**
 * Shows an earlier state, or the present if `view` is null. With `step`, it animates the way there.
 */
export function showReplayView(
  view: TableView | null,
  step?: { from: TableView; entry: LogEntry | null },
): Promise<void> {
  const mine = ++replayRequests;
  return enqueue(async () => {
    if (mine !== replayRequests) return;
    replayRequestStarted = mine;
    effects.value = [];
    if (view && step) {
      replayView.value = step.from;
      await playEntry(step.entry, view);
    }
    replayView.value = view;
  });
}
