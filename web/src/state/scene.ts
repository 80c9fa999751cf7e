import { computed } from "@preact/signals";
import { lookUp } from "../ui/lookUp";
import { isReplaying, tableOrNull } from "./view";

/** The scene that covers the map, if any. In a combat or a replay, the ground under it is shown. */
export const scene = computed(() => {
  const state = tableOrNull.value;
  if (!state || state.clock || isReplaying.value) return undefined;
  return lookUp(state.scenes, state.map_id);
});
