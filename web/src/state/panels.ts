/** Which of the table's panels and dialogs are open. */
import { signal } from "@preact/signals";

/** The open part of the side panel. On a large screen the log is always in view. */
export const panel = signal<"log" | "tokens" | null>(null);

export const openDialog = signal<"help" | "alerts" | "export" | "missed" | null>(null);

export function closeDialog(): void {
  openDialog.value = null;
}
