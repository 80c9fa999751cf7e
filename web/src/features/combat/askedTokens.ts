/** Chooses which of several tokens in an area this seat is answering for. */
import { computed, signal } from "@preact/signals";
import { ask, liveQuery } from "../../state/commands";
import { table } from "../../state/view";
import { lookUp } from "../../ui/lookUp";
import type { ActionOption } from "../../wire";

export const pickedToken = signal<string | null>(null);

/** The asked tokens that are on this seat's card: those with the same player as the first. */
export const tokensOnCard = computed(() => {
  const { waiting, tokens } = table.value;
  if (!waiting?.choices.length) return [];
  const owner = lookUp(tokens, waiting.token)?.owner;
  return waiting.asked.flatMap((id) => lookUp(tokens, id) ?? []).filter((it) => it.owner === owner);
});

/** The id of the token that the card's answers are for. */
export const answeringFor = computed(
  () =>
    tokensOnCard.value.find(({ id }) => id === pickedToken.value)?.id ?? table.value.waiting?.token,
);

// The view has only the first token's answers, since an area can catch hundreds.
const pickedAnswers = liveQuery(
  () => (answeringFor.value === table.value.waiting?.token ? null : answeringFor.value!),
  (by) => ask({ do: "answers", by }),
);

export const promptChoices = computed((): ActionOption[] => {
  const { waiting } = table.value;
  if (answeringFor.value === waiting?.token) return waiting?.choices ?? [];
  const { question, answer } = pickedAnswers.value ?? {};
  return question === answeringFor.value && answer?.ok ? answer.result.choices : [];
});
