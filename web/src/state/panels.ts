/** Which of the table's panels and dialogs are open. */
import { signal } from "@preact/signals";

/** What has been opened in the side panel. Where there is room, the log is always in view. */
export const panel = signal<"log" | "tokens" | null>(null);

export const openDialog = signal<"help" | "alerts" | "export" | "missed" | null>(null);

export function closeDialog(): void {
  openDialog.value = null;
}
