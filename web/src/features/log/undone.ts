import type { LogEntry } from "../../wire";

/** Returns the numbers of the entries that are undone. A redo reverses an undo. */
export function undoneSeqs(entries: LogEntry[]): Set<number> {
  const reversed = new Set<number>();
  for (const { seq, reverses } of entries.toReversed()) {
    if (!reversed.has(seq)) for (const each of reverses) reversed.add(each);
  }
  return reversed;
}

/**
 * Returns the entries that have text and are not undone, leaving out undos and redos themselves.
 */
export function effectiveEntries(entries: LogEntry[]): LogEntry[] {
  const reversed = undoneSeqs(entries);
  return entries.filter(
    ({ seq, reverses, events }) =>
      !reversed.has(seq) && !reverses.length && events.some(({ type }) => type === "line"),
  );
}
