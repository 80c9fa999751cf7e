/** Whether the GM's rehearsal card is open. All else in this folder loads on demand. */
import { computed, signal } from "@preact/signals";
import { isGm, isReplaying } from "../../state/view";

export const isRehearsing = signal(false);
export const showsRehearsal = computed(
  () => isRehearsing.value && isGm.value && !isReplaying.value,
);
