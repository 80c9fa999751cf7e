/** Tracks the last log entry that was read, to show what happened while the user was away. */
import { computed, effect, signal, untracked } from "@preact/signals";
import { lookUp } from "../../ui/lookUp";
import { storageKey } from "../../state/storageKey";
import { loadEarlier } from "../../state/commands";
import { log, table, viewpoint } from "../../state/view";
import { connectionStatus } from "../../state/connection";
import { effectiveEntries } from "./undone";

const MIN_ABSENCE_MS = 10 * 60_000;
const MAX_PAGES = 10;

interface Bookmark {
  seq: number;
  /** When the entry was read, or null if the seat was last used in another browser. */
  at: number | null;
}

/** The last entry that the user read, and the newest entry at the time that they came back. */
type Absence = Bookmark & { until: number };

export const absence = signal<Absence | null>(null);

/** Forgets the absence. Until then it is stored, so that it survives a reload. */
export function markCaughtUp(): void {
  absence.value = null;
  localStorage.removeItem(storageKey("unread"));
}

const readStored = <T>(topic: string) =>
  JSON.parse(localStorage.getItem(storageKey(topic)) ?? "null") as T | null;

export const missedEntries = computed(() => {
  const gap = absence.value;
  return gap
    ? effectiveEntries(log.value).filter(({ seq }) => seq > gap.seq && seq <= gap.until)
    : [];
});

const lastSeq = () => log.value.at(-1)?.seq ?? 0;

/** Returns the stored bookmark, or the seat's own latest entry if that is newer. */
function currentBookmark(): Bookmark | null {
  const kept = readStored<Bookmark>("read");
  const { seat, seats } = table.value;
  const name = lookUp(seats, seat)?.name;
  const own = log.value.findLast(({ by_gm, author }) => (seat ? !by_gm && author === name : by_gm));
  return own && own.seq > (kept?.seq ?? 0) ? { seq: own.seq, at: null } : kept;
}

/** Returns the absence to catch up on. A second absence extends one that is still unread. */
function unreadAbsence(): Absence | null {
  const left = currentBookmark();
  const unread = readStored<Absence>("unread");
  const wasAway = left && left.seq < lastSeq() && Date.now() - (left.at ?? 0) >= MIN_ABSENCE_MS;
  return wasAway ? { ...(unread ?? left), until: lastSeq() } : unread;
}

async function loadMissedEntries(): Promise<void> {
  const left = unreadAbsence();
  absence.value = left;
  if (!left) return;
  localStorage.setItem(storageKey("unread"), JSON.stringify(left));
  for (let page = 0; page < MAX_PAGES && (log.value[0]?.seq ?? 0) > left.seq; page++) {
    if (!(await loadEarlier())) return;
  }
}

export function trackBookmark(): () => void {
  const isVisible = signal(!document.hidden);
  const isReading = computed(
    () => isVisible.value && connectionStatus.value === "live" && !viewpoint.value.as,
  );
  const mark = () =>
    localStorage.setItem(storageKey("read"), JSON.stringify({ seq: lastSeq(), at: Date.now() }));
  const onVisibility = () => (isVisible.value = !document.hidden);
  let wasReading = false;
  const stop = effect(() => {
    if (isReading.value && !wasReading) untracked(() => void loadMissedEntries());
    // Do not mark when the connection drops: a laptop notices that only on waking, long after it
    // slept.
    if (isReading.value || (wasReading && !isVisible.value && connectionStatus.value === "live"))
      mark();
    wasReading = isReading.value;
  });
  document.addEventListener("visibilitychange", onVisibility);
  return () => {
    stop();
    document.removeEventListener("visibilitychange", onVisibility);
  };
}
