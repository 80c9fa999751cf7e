/** Changes the storey shown to follow a knockback, an attack, a walk or a ruling, and changes it back. */
import { computed, effect, signal, untracked } from "@preact/signals";
import {
  animate,
  beforeMapEvent,
  inMotion,
  isPlaying,
  type MapEvent,
  STOREY_PAUSE_MS,
} from "../../map/playback";
import {
  inHandId,
  isExposed,
  isOnShownStorey,
  showCharacterInHand,
  shownHeight,
  showStoreyOf,
} from "../../map/shownStorey";
import { involvedIds, tokenSpots } from "../../map/tokenSpots";
import { isReplaying, table } from "../../state/view";
import { lookUp } from "../../ui/lookUp";
import { attackPreview, pinnedTarget } from "../combat/aiming";
import { knockbackDraft } from "../combat/knockback";
import { drag } from "../combat/movement";
import { tool } from "../../state/focus";
import { hexAt, sameHex } from "../../map/geometry/hexes";

/** The time to see where a body has landed, before the map goes back to the character in hand. */
const LINGER_MS = 2200;

const thrownId = computed(() => knockbackDraft.value?.target);
/** Whoever was knocked back a moment ago. No roof closes over them yet. */
const landedId = signal<string | null>(null);
const involvedJson = computed(() =>
  JSON.stringify([
    pinnedTarget.value?.target,
    drag.value?.id,
    thrownId.value,
    landedId.value,
    table.value.waiting?.token,
    ...(attackPreview.value?.aim.caught ?? []),
  ]),
);

/** Whether a change of storey would change what the user is in the middle of. */
const isStoreyInUse = () =>
  !!(drag.peek() ?? pinnedTarget.peek()) || !["select", "throw"].includes(tool.peek());

/** Starts following the action from storey to storey. Returns a function that stops it. */
export function startFollowStorey(): () => void {
  let followedTo: number | null = null;
  const follow = (height: number) => (shownHeight.value = followedTo = height);
  async function showStrike(event: MapEvent) {
    if (event.type !== "strike" || event.height == null || isStoreyInUse()) return;
    if (isExposed(hexAt(event.end), event.height)) return;
    const isMarked = tokenSpots.value.some(
      ({ token, side }) => side && sameHex(token.at, hexAt(event.end)),
    );
    if (isMarked) return;
    follow(event.height);
    await animate(STOREY_PAUSE_MS);
  }
  beforeMapEvent.add(showStrike);
  const stops = [
    () => beforeMapEvent.delete(showStrike),
    inMotion.subscribe((motion) => {
      if (motion?.isThrown) landedId.value = motion.id;
      if (motion?.height === undefined || isStoreyInUse() || isOnShownStorey(motion.height)) return;
      if (motion.isThrown || motion.id === inHandId.peek() || isReplaying.peek())
        follow(motion.height);
    }),
    effect(() => {
      if (isPlaying.value) return;
      const timer = setTimeout(() => {
        // A storey that the user has picked since, or is using, stays.
        if (
          shownHeight.value === followedTo &&
          !isStoreyInUse() &&
          !isReplaying.value &&
          !thrownId.value
        )
          showCharacterInHand();
        followedTo = landedId.value = null;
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
