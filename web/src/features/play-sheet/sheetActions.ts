/** What the open sheet shows, and what a click on one of its lines does. */
import { computed } from "@preact/signals";
import { ask, liveQuery } from "../../state/commands";
import { arranged } from "../../state/dockLayout";
import { actionMenu, actorId, blockedReason, chosenActor, controls } from "../../state/focus";
import { tableOrNull } from "../../state/view";
import { lookUp } from "../../ui/lookUp";
import type { ActionOption } from "../../wire";
import { chooseAction } from "../combat/ActionButton";
import { shownSheet } from "../roster/roster";

/** The sheet's token. A character in the roster may have none, or several copies. */
export const sheetToken = computed(() => {
  const { tokens = {}, roster = {} } = tableOrNull.value ?? {};
  const id = shownSheet.value;
  return lookUp(tokens, id) ?? lookUp(tokens, lookUp(roster, id)?.tokens[0]);
});

const sheetQuery = liveQuery(
  () => {
    const id = shownSheet.value;
    return id === null ? null : { id, target: sheetToken.value?.id ?? id };
  },
  ({ target }) => ask({ do: "sheet", target }),
);

export const sheetReply = computed(() => {
  const known = sheetQuery.value;
  return known?.question.id === shownSheet.value ? known.answer : null;
});

const offersQuery = liveQuery(
  () => {
    const token = sheetToken.value;
    return token && controls(token) && token.id !== actorId.value ? token.id : null;
  },
  (by) => ask({ do: "offers", by }),
);

/** The buttons of the sheet's token, which need not be the one in the dock. */
export const sheetOffers = computed(() => {
  const token = sheetToken.value;
  if (!token) return [];
  if (token.id === actorId.value) return actionMenu.value?.offers ?? [];
  const known = offersQuery.value;
  return known?.question === token.id && known.answer.ok
    ? arranged(token, known.answer.result.offers)
    : [];
});

export const coversTheMap = () => matchMedia("(width < 900px)").matches;

export function chooseFromSheet(offer: ActionOption): void {
  const id = sheetToken.value?.id ?? null;
  if (id !== actorId.value) chosenActor.value = id;
  chooseAction(offer, blockedReason.value);
  if (coversTheMap() && !offer.why_not) shownSheet.value = null;
}
