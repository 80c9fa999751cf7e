/** Which buttons have keys just now. The keys and the hints on the buttons both follow this. */
import { computed } from "@preact/signals";
import { lookUp } from "../../ui/lookUp";
import type { ActionOption, TokenView } from "../../wire";
import { isGm, online, table } from "../../state/view";
import { actor, chosenActor } from "../../state/focus";

/** For the GM: the name of the connected player who plays a token. */
export function playerOf(token: TokenView | undefined): string | undefined {
  if (!isGm.value || !token?.owner || !online.value.includes(token.owner)) return;
  return lookUp(table.value.seats, token.owner)?.name;
}

/** So that one press too many cannot act for a player, the GM has to select their token first. */
const isLeftToPlayer = (token: TokenView | undefined) =>
  !!playerOf(token) && chosenActor.value !== token?.id;

/** While a held Phase can be used, the only answer gives it up, so that answer has no key. */
export const answersWithKeys = computed((): ActionOption[] => {
  const { waiting, tokens } = table.value;
  if (!waiting || waiting.may_act.length) return [];
  return isLeftToPlayer(lookUp(tokens, waiting.token)) ? [] : waiting.choices;
});

export const dockHasKeys = computed(
  () => !answersWithKeys.value.length && !isLeftToPlayer(actor.value),
);

/** The first nine of a row of buttons answer to the digits. */
export const digitFor = (index: number) => (index < 9 ? String(index + 1) : undefined);
