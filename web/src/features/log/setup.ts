import type { LogEntry } from "../../wire";

/** A shorter run of setting-up is not worth folding. */
const MIN_FOLDED = 3;

export interface LogRow {
  entry: LogEntry;
  /** The setting-up that came straight before it, which is folded away. */
  folded: LogEntry[];
}

/** Returns the log's rows. A run of the GM's setting-up is one row, which shows its last entry. */
export function foldSetup(entries: LogEntry[]): LogRow[] {
  const runs: LogEntry[][] = [];
  const setup = new Set<number>();
  for (const entry of entries) {
    const { seq, is_setup, reverses } = entry;
    if (is_setup || (reverses.length && reverses.every((each) => setup.has(each)))) setup.add(seq);
    const last = runs.at(-1);
    if (last && setup.has(seq) && setup.has(last[0]!.seq)) last.push(entry);
    else runs.push([entry]);
  }
  return runs.flatMap((run) =>
    run.length < MIN_FOLDED
      ? run.map((entry) => ({ entry, folded: [] }))
      : [{ entry: run.at(-1)!, folded: run.slice(0, -1) }],
  );
}
