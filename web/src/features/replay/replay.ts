/** Stepping through the fight again. The server sends each moment as this seat may know it. */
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

const PAUSE_MS = 1100;

interface ReplayStep {
  view: TableView;
  /** What led to it. */
  entry: LogEntry | null;
}

export const replaySteps = signal<ReplayStep[]>([]);
export const position = signal(0);
export const isPlaying = signal(false);
export const isLoading = signal(false);
/** If the fight goes further back, where to ask from. */
export const earlier = signal<number | null>(null);

/** The log as far as the moment shown, or null outside a replay. */
export const replayLog = computed(() =>
  replaySteps.value.length
    ? replaySteps.value.slice(0, position.value + 1).flatMap(({ entry }) => entry ?? [])
    : null,
);

/** Asks as the seat whose view this is, which for a GM may be a player's. */
export function fetchAsSeat<T>(seat: string | null, route: string, query: object): Promise<T> {
  const given = Object.entries({ ...query, as: seat }).filter(([, value]) => value != null);
  return callApi<T>(seatKey.value, `${route}?${new URLSearchParams(given as string[][])}`);
}

async function load(query: object): Promise<ReplayStep[] | null> {
  if (isLoading.value) return null;
  isLoading.value = true;
  const part = await fetchAsSeat<Replay>(table.value.seat, "replay", query).catch(showError);
  isLoading.value = false;
  if (!part) return null;
  earlier.value = part.earlier;
  const loaded: ReplayStep[] = [{ view: part.start, entry: null }];
  for (const { patches, entry } of part.steps)
    loaded.push({ view: patches.reduce(applyPatch, loaded.at(-1)!.view), entry });
  return loaded;
}

/** From the start of the latest combat. With `since`, it plays what came after that entry. */
export async function startReplay(since?: number): Promise<void> {
  const loaded = await load({ since });
  if (!loaded) return;
  if (loaded.length === 1 && earlier.value === null)
    return showError("Nothing has happened on the map yet, so there is nothing to step through.");
  batch(() => {
    clearAim();
    panel.value = pendingAction.value = null;
    replaySteps.value = loaded;
  });
  await goTo(0);
  if (since !== undefined) void togglePlaying();
}

export async function goFurtherBack(): Promise<void> {
  const loaded = await load({ until: earlier.value });
  if (!loaded || !replaySteps.value.length) return;
  replaySteps.value = [...loaded, ...replaySteps.value.slice(1)];
  await goTo(0);
}

/** Each thing asked of the replay ends whatever it was playing. */
let playbackId = 0;

function show(index: number): Promise<void> {
  const [from, to] = [replaySteps.value[position.value], replaySteps.value[index]];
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
  const [mine, isAtEnd] = [++playbackId, () => position.value === replaySteps.value.length - 1];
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

// The GM's view of the past must not outlast a change to a player's view, or the other way.
effect(() => {
  void viewKey.value;
  if (replaySteps.peek().length) untracked(stopReplay);
});
