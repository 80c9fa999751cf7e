/**
 * Plays what happened on the map. The map runs a moment behind the server, so that a wall stands
 * until the flight gets there; the log and the buttons never wait.
 */
import { computed, signal } from "@preact/signals";
import { latest, listeners } from "../table/connection";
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
import { letGo } from "./camera";
import { between, heading } from "./geometry";
import { centre } from "./hexes";

export type Effect = { key: number } & (
  | { kind: "streak"; start: Point; end: Point; hit: boolean }
  | { kind: "burst"; impact: ShownImpact; side: number }
  | { kind: "caption"; at: Point; text: string; hit: boolean }
  | { kind: "blast"; hexes: Hex[] }
  | { kind: "trail"; points: Point[] }
);

export type Action = ShownWalk | ShownStrike | ShownFlight;

const EFFECT_MS = 2400;
const STRIKE_MS = 280;
const IMPACT_PAUSE_MS = 130;
const LONGEST_BACKLOG = 4;

const behind = signal<TableView | null>(null);
export const isBehind = computed(() => behind.value !== null);
/** An earlier moment, which the map shows in place of the present. */
const recalled = signal<TableView | null>(null);
export const isReplaying = computed(() => recalled.value !== null);
/** The table as the map shows it. */
export const staged = computed(() => recalled.value ?? behind.value ?? latest.value!);
const stagedMap = computed(() => staged.value.map);
const stagedObjects = computed(() => staged.value.objects);
export const stagedBoard = computed<Board>(() => ({
  ...stagedMap.value,
  objects: stagedObjects.value,
}));

/** Whoever is between hexes. A ghost leaves the token where it is. */
export const inMotion = signal<{ id: string; at: Point; spin: number; ghost: boolean } | null>(
  null,
);
export const movingId = computed(() => inMotion.value?.id);
export const effects = signal<Effect[]>([]);
/** Each is waited for before an action is played. */
export const beforeAction = new Set<(action: Action) => Promise<void>>();

const calm = matchMedia("(prefers-reduced-motion: reduce)");
let [effectCount, backlog] = [0, 0];
let [recallsAsked, recallsBegun] = [0, 0];
let playing = Promise.resolve();
let previous: TableView | null = null;

const isHurried = () =>
  calm.matches || document.hidden || backlog > LONGEST_BACKLOG || recallsBegun !== recallsAsked;

type Unkeyed<T> = T extends unknown ? Omit<T, "key"> : never;

function show(effect: Unkeyed<Effect>): void {
  const key = effectCount++;
  effects.value = [...effects.value, { ...effect, key }];
  setTimeout(() => (effects.value = effects.value.filter((each) => each.key !== key)), EFFECT_MS);
}

/** With reduced motion, or when the map has fallen behind, it goes straight to the end. */
export async function over(ms: number, draw: (fraction: number) => void = () => {}): Promise<void> {
  const start = performance.now();
  while (!isHurried() && performance.now() < start + ms) {
    draw((performance.now() - start) / ms);
    // A tab that is put away gets no frames, and must still catch up.
    await new Promise((next) => (requestAnimationFrame(next), setTimeout(next, 100)));
  }
  draw(1);
}

function along(points: Point[], steps: number): Point {
  const index = Math.min(Math.floor(steps), points.length - 1);
  return between(points[index]!, points[index + 1] ?? points[index]!, steps - index);
}

async function walk(id: string, points: Point[]): Promise<void> {
  const steps = points.length - 1;
  await over(Math.min(450, 70 * steps), (fraction) => {
    inMotion.value = { id, at: along(points, steps * fraction), spin: 0, ghost: false };
  });
}

async function strike({ start, end, hit, caption, area }: ShownStrike): Promise<void> {
  if (start) show({ kind: "streak", start, end, hit });
  if (start) await over(STRIKE_MS / 2);
  if (area.length) show({ kind: "blast", hexes: area });
  show({ kind: "caption", at: end, text: caption, hit });
  if (start) await over(STRIKE_MS / 2);
}

/** With no `after`, a ghost flies. */
async function fly({ who, path, impacts }: ShownFlight, after?: TableView): Promise<void> {
  const ends = [centre(path[0]!), centre(path.at(-1)!)];
  const steps = Math.max(path.length - 1, 1);
  let flown = 0;
  const flyTo = async (step: number) => {
    const from = flown;
    await over((step - from) * Math.min(90, 650 / steps), (fraction) => {
      flown = from + (step - from) * fraction;
      const spin = (flown / steps) * 360 * Math.ceil(steps / 8);
      inMotion.value = { id: who, at: along(ends, flown / steps), spin, ghost: !after };
    });
  };
  show({ kind: "trail", points: ends });
  // The words stand to either side by turns, clear of the hole and of each other.
  const angle = heading(ends[0]!, ends[1]!);
  for (const [index, impact] of impacts.entries()) {
    await flyTo(Math.min(steps, impact.after + 0.3));
    if (after) mark(impact.obstacles, after);
    show({ kind: "burst", impact, side: angle + (Math.PI / 2) * (index % 2 ? 1 : -1) });
    await over(IMPACT_PAUSE_MS);
  }
  await flyTo(steps);
}

const stage = () => (isReplaying.value ? recalled : behind);

/** Several may walk in one step. Each stays where they got to while the next sets off. */
function arrive(id: string, at: Hex): void {
  const now = staged.value;
  if (Object.hasOwn(now.tokens, id))
    stage().value = { ...now, tokens: { ...now.tokens, [id]: { ...now.tokens[id]!, at } } };
}

function mark(obstacles: string[], after: TableView): void {
  const now = staged.value;
  const marked = <T>(all: Record<string, T>) =>
    Object.fromEntries(Object.entries(all).filter(([id]) => obstacles.includes(id)));
  stage().value = {
    ...now,
    map: { ...now.map, walls: { ...now.map.walls, ...marked(after.map.walls) } },
    objects: { ...now.objects, ...marked(after.objects) },
  };
}

function queue(play: () => Promise<void>): Promise<void> {
  backlog++;
  return (playing = playing.then(play).finally(() => {
    inMotion.value = null;
    if (!--backlog) behind.value = null;
  }));
}

/** With no `after` it is only shown again, and nobody on the map moves. */
async function enact(entry: LogEntry | null, after?: TableView): Promise<void> {
  for (const event of entry?.events ?? []) {
    if (event.type === "line" || (event.type === "walk" && !after)) continue;
    for (const makeReady of beforeAction) await makeReady(event);
    if (event.type === "walk") {
      await walk(event.who, event.path.map(centre));
      arrive(event.who, event.path.at(-1)!);
    }
    if (event.type === "strike") await strike(event);
    if (event.type === "flight") await fly(event, after);
  }
}

listeners.add((after, entry) => {
  const before = previous;
  previous = after;
  if (!backlog && !entry?.events.some(({ type }) => type !== "line")) return;
  behind.value ??= before;
  void queue(async () => {
    if (!isReplaying.value) await enact(entry, after);
    behind.value = after;
  });
});

/** Flies a ghost along a knockback again. */
export function showAgain(entry: LogEntry): void {
  letGo();
  void queue(async () => {
    await enact(entry);
    await over(300);
  });
}

/** Shows an earlier moment, or with null the present. With `from`, it plays the step between. */
export function recall(
  view: TableView | null,
  step?: { from: TableView; entry: LogEntry | null },
): Promise<void> {
  const mine = ++recallsAsked;
  return queue(async () => {
    if (mine !== recallsAsked) return;
    recallsBegun = mine;
    effects.value = [];
    if (view && step) {
      recalled.value = step.from;
      await enact(step.entry, view);
    }
    recalled.value = view;
  });
}
