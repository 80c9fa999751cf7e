/** Changes the storey shown to follow a knockback, a walk or a ruling, and changes it back. */
import { computed, effect, untracked } from "@preact/signals";
import { inMotion, isPlaying } from "../../map/playback";
import {
  inHandId,
  isOnShownStorey,
  showCharacterInHand,
  shownHeight,
  showStoreyOf,
} from "../../map/shownStorey";
import { involvedIds } from "../../map/tokenSpots";
import { isReplaying, table } from "../../state/view";
import { lookUp } from "../../ui/lookUp";
import { attackPreview, pinnedTarget } from "../combat/aiming";
import { knockbackDraft } from "../combat/knockback";
import { drag } from "../combat/movement";

/** The time to see where a body has landed, before the map goes back to the character in hand. */
const LINGER_MS = 2200;

const thrownId = computed(() => knockbackDraft.value?.target);
const involvedJson = computed(() =>
  JSON.stringify([
    pinnedTarget.value?.target,
    drag.value?.id,
    thrownId.value,
    table.value.waiting?.token,
    ...(attackPreview.value?.aim.caught ?? []),
  ]),
);

/** Starts following the action from storey to storey. Returns a function that stops it. */
export function startFollowStorey(): () => void {
  let followedTo: number | null = null;
  const stops = [
    inMotion.subscribe((motion) => {
      if (motion?.height === undefined || drag.peek() || isOnShownStorey(motion.height)) return;
      if (motion.isThrown || motion.id === inHandId.peek() || isReplaying.peek())
        shownHeight.value = followedTo = motion.height;
    }),
    effect(() => {
      if (isPlaying.value || followedTo === null) return;
      const timer = setTimeout(() => {
        // A storey that the user has picked since, or is using, stays.
        const isInUse = drag.value || pinnedTarget.value || thrownId.value || isReplaying.value;
        if (shownHeight.value === followedTo && !isInUse) showCharacterInHand();
        followedTo = null;
      }, LINGER_MS);
      return () => clearTimeout(timer);
    }),
    thrownId.subscribe((id) =>
      untracked(() => {
        const token = lookUp(table.value.tokens, id);
        if (token) showStoreyOf(token);
      }),
    ),
    involvedJson.subscribe((json) => (involvedIds.value = JSON.parse(json) as string[])),
  ];
  return () => stops.forEach((stop) => stop());
}
