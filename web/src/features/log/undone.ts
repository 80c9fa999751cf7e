import type { LogEntry } from "../../wire";

/** An undo reverses a step, and a redo reverses that undo. */
export function undoneSeqs(entries: LogEntry[]): Set<number> {
  const reversed = new Set<number>();
  for (const { seq, reverses } of entries.toReversed()) {
    if (!reversed.has(seq)) for (const each of reverses) reversed.add(each);
  }
  return reversed;
}

/** The entries that still stand and have something to say, less the undoing itself. */
export function effectiveEntries(entries: LogEntry[]): LogEntry[] {
  const reversed = undoneSeqs(entries);
  return entries.filter(
    ({ seq, reverses, events }) =>
      !reversed.has(seq) && !reverses.length && events.some(({ type }) => type === "line"),
  );
}
