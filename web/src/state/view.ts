/** The table as the server last sent it to this seat. */
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { LogEntry, Patch, TableView } from "../wire";

/** The table, or null until the first snapshot arrives. */
export const tableOrNull = signal<TableView | null>(null);
/** The same signal, for code that runs only after the first snapshot. */
export const table = tableOrNull as ReadonlySignal<TableView>;
/** The number of the last update that was applied. */
export const tableSeq = signal(0);
export const isGm = computed(() => tableOrNull.value?.seat === null);
export const log = signal<LogEntry[]>([]);
/** The seats that have a browser open. The GM's is null. */
export const online = signal<(string | null)[]>([]);

/** Listeners that are called with each new state, and the log entry that led to it, if any. */
export const tableListeners = new Set<(table: TableView, entry: LogEntry | null) => void>();

export interface Viewpoint {
  as?: string;
  map?: string;
}
/** The GM's choice to see the table as a player does, or to work on a map that is not in play. */
export const viewpoint = signal<Viewpoint>({});

/** The earlier state that a replay is showing, or null outside a replay. */
export const replayView = signal<TableView | null>(null);
export const isReplaying = computed(() => replayView.value !== null);

/** Returns a patched copy. It shares whatever did not change, so that is not drawn again. */
export function applyPatch<T>(node: T, { path: [key, ...path], value, append }: Patch): T {
  if (key === undefined) return (append ? (node as unknown[]).concat(value) : value) as T;
  const child = applyPatch((node as Record<string, unknown>)[key], { path, value, append });
  const copy = { ...node, [key]: child };
  if (child === undefined) delete copy[key];
  return copy;
}
