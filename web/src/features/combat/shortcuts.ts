/** Decides which buttons have keyboard shortcuts now, for both the keys and their hints. */
import { computed } from "@preact/signals";
import { lookUp } from "../../ui/lookUp";
import type { ActionOption, TokenView } from "../../wire";
import { isGm, online, table } from "../../state/view";
import { actor, chosenActor } from "../../state/focus";
import { promptChoices } from "./askedTokens";

/** Returns the name of the connected player who plays a token. It is only for the GM. */
export function playerOf(token: TokenView | undefined): string | undefined {
  if (!isGm.value || !token?.owner || !online.value.includes(token.owner)) return;
  return lookUp(table.value.seats, token.owner)?.name;
}

/** Returns whether a token's keys are left to its player. The GM must select it to use them. */
const isLeftToPlayer = (token: TokenView | undefined) =>
  !!playerOf(token) && chosenActor.value !== token?.id;

/** The prompt's answers that have number keys. An answer that gives up a held Phase has none. */
export const answersWithKeys = computed((): ActionOption[] => {
  const { waiting, tokens } = table.value;
  if (!waiting || waiting.may_act.length) return [];
  return isLeftToPlayer(lookUp(tokens, waiting.token)) ? [] : promptChoices.value;
});

export const dockHasKeys = computed(
  () => !answersWithKeys.value.length && !isLeftToPlayer(actor.value),
);

/** Returns the number key for a button. Only the first nine have one. */
export const digitFor = (index: number) => (index < 9 ? String(index + 1) : undefined);
