/** What happened while this browser was closed, or long out of sight. */
import { computed, effect, signal, untracked } from "@preact/signals";
import { lookUp } from "../parts/lookUp";
import { noteOn } from "../table/notes";
import { link, loadEarlier, log, table, viewpoint } from "../table/connection";
import { standing } from "../table/undone";

const LONG_ENOUGH_MS = 10 * 60_000;
const MOST_PAGES = 10;

interface Bookmark {
  seq: number;
  /** Null if the seat was last used in another browser. */
  at: number | null;
}

/** Where they left off, and the last entry that was there when they came back. */
export const absence = signal<(Bookmark & { until: number }) | null>(null);

export const missed = computed(() => {
  const gap = absence.value;
  return gap ? standing(log.value).filter(({ seq }) => seq > gap.seq && seq <= gap.until) : [];
});

const lastSeq = () => log.value.at(-1)?.seq ?? 0;

/** A browser that is new to the seat goes by the last thing that the seat did. */
function bookmark(): Bookmark | null {
  const kept = JSON.parse(localStorage.getItem(noteOn("read")) ?? "null") as Bookmark | null;
  const { seat, seats } = table.value;
  const name = lookUp(seats, seat)?.name;
  const own = log.value.findLast(({ by_gm, author }) => (seat ? !by_gm && author === name : by_gm));
  return own && own.seq > (kept?.seq ?? 0) ? { seq: own.seq, at: null } : kept;
}

async function comeBack(): Promise<void> {
  const left = bookmark();
  if (!left || left.seq >= lastSeq() || Date.now() - (left.at ?? 0) < LONG_ENOUGH_MS) return;
  absence.value = { ...left, until: lastSeq() };
  for (let page = 0; page < MOST_PAGES && log.value[0]!.seq > left.seq; page++) {
    if (!(await loadEarlier())) return;
  }
}

export function keepBookmark(): () => void {
  const isVisible = signal(!document.hidden);
  const isReading = computed(() => isVisible.value && link.value === "live" && !viewpoint.value.as);
  const mark = () =>
    localStorage.setItem(noteOn("read"), JSON.stringify({ seq: lastSeq(), at: Date.now() }));
  const onVisibility = () => (isVisible.value = !document.hidden);
  let wasReading = false;
  const stop = effect(() => {
    if (isReading.value && !wasReading) untracked(() => void comeBack());
    // A laptop that slept finds its line lost only on waking, which is not when reading stopped.
    if (isReading.value || (wasReading && !isVisible.value && link.value === "live")) mark();
    wasReading = isReading.value;
  });
  document.addEventListener("visibilitychange", onVisibility);
  return () => (stop(), document.removeEventListener("visibilitychange", onVisibility));
}
