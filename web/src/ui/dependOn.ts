import type { ReadonlySignal } from "@preact/signals";

/** Makes the running effect run again whenever one of these signals changes. */
export function dependOn(...signals: ReadonlySignal<unknown>[]): void {
  for (const each of signals) void each.value;
}
