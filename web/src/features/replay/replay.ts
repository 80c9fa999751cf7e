/** Steps through the fight again. The server sends each step as this seat may know it. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { callApi } from "../../state/api";
import { showReplayView } from "../../map/playback";
import { showError } from "../../ui/toasts";
import { clearAim } from "../combat/aiming";
import { applyPatch, table } from "../../state/view";
import { seatKey } from "../../state/connection";
import { viewKey } from "../../state/focus";
import { pendingAction } from "../combat/pendingAction";
import { panel } from "../../state/panels";
import type { LogEntry, Replay, TableView } from "../../wire";
import { dependOn } from "../../ui/dependOn";

const PAUSE_MS = 1100;

interface ReplayStep {
  view: TableView;
  /** The log entry that led to this state. */
  entry: LogEntry | null;
}

export const replaySteps = signal<ReplayStep[]>([]);
export const position = signal(0);
export const isPlaying = signal(false);
export const isLoading = signal(false);
/** The entry to load earlier steps up to, or null if there are none. */
export const earlier = signal<number | null>(null);

/** The log up to the step that is shown, or null outside a replay. */
export const replayLog = computed(() =>
  replaySteps.value.length
    ? replaySteps.value.slice(0, position.value + 1).flatMap(({ entry }) => entry ?? [])
    : null,
);

/** Calls an API route as a given seat. The GM may name a player's seat. */
export function fetchAsSeat<T>(seat: string | null, route: string, query: object): Promise<T> {
  const given = Object.entries({ ...query, as: seat }).filter(([, value]) => value != null);
  return callApi<T>(seatKey.value, `${route}?${new URLSearchParams(given as string[][])}`);
}

async function load(query: object): Promise<ReplayStep[] | null> {
  if (isLoading.value) return null;
  isLoading.value = true;
  const part = await fetchAsSeat<Replay>(table.value.seat, "replay", query).catch(showError);
  isLoading.value = false;
  return part ? stepsOf(part) : null;
}

function stepsOf(part: Replay): ReplayStep[] {
  earlier.value = part.earlier;
  const loaded: ReplayStep[] = [{ view: part.start, entry: null }];
  for (const { patches, entry } of part.steps)
    loaded.push({ view: patches.reduce(applyPatch, loaded.at(-1)!.view), entry });
  return loaded;
}

/** Starts a replay of the latest combat. With `since`, it plays the steps after that entry. */
export async function startReplay(since?: number): Promise<void> {
  const loaded = await load({ since });
  if (!loaded) return;
  if (loaded.length === 1 && earlier.value === null)
    return showError("Nothing has happened on the map yet, so there is nothing to step through.");
  await begin(loaded);
  if (since !== undefined) void togglePlaying();
}

/** Plays a replay that did not come from the journal, such as a rehearsed fight. */
export async function playReplay(replay: Replay): Promise<void> {
  await begin(stepsOf(replay));
  void togglePlaying();
}

function begin(loaded: ReplayStep[]): Promise<void> {
  batch(() => {
    clearAim();
    panel.value = pendingAction.value = null;
    replaySteps.value = loaded;
  });
  return goTo(0);
}

export async function goFurtherBack(): Promise<void> {
  const loaded = await load({ until: earlier.value });
  if (!loaded || !replaySteps.value.length) return;
  replaySteps.value = [...loaded, ...replaySteps.value.slice(1)];
  await goTo(0);
}

/** A counter whose increase cancels the playback in progress. */
let playbackId = 0;

function show(index: number): Promise<void> {
  const from = replaySteps.value[position.value];
  const to = replaySteps.value[index];
  if (!to) return Promise.resolve();
  const step =
    from && index === position.value + 1 ? { from: from.view, entry: to.entry } : undefined;
  position.value = index;
  return showReplayView(to.view, step);
}

function pause(): void {
  playbackId++;
  isPlaying.value = false;
}

export function goTo(index: number): Promise<void> {
  pause();
  return show(index);
}

export async function togglePlaying(): Promise<void> {
  if (isPlaying.value) return pause();
  const mine = ++playbackId;
  const isAtEnd = () => position.value === replaySteps.value.length - 1;
  isPlaying.value = true;
  for (let index = isAtEnd() ? 0 : position.value + 1; mine === playbackId; index++) {
    await show(index);
    if (mine === playbackId && isAtEnd()) return pause();
    await new Promise((next) => setTimeout(next, PAUSE_MS));
  }
}

export function stopReplay(): void {
  pause();
  replaySteps.value = [];
  void showReplayView(null);
}

// End the replay when the map or viewpoint changes, since its steps were loaded for the old one.
effect(() => {
  dependOn(viewKey);
  if (replaySteps.peek().length) untracked(stopReplay);
});
