/** What the rest of the page needs of the autopilot. All else in this folder loads on demand. */
import { computed, signal } from "@preact/signals";
import { isGm, isReplaying, table } from "../../state/view";

/** Whether this seat has anything of the autopilot's to show. */
export const showsAutopilot = computed(() => {
  const { clock, autopilot } = table.value;
  return !isReplaying.value && (autopilot.orders.length > 0 || (isGm.value && !!clock));
});

/** Plays the suggestion that is showing. It is null while its key should do nothing. */
export const suggestionKey = signal<(() => unknown) | null>(null);
