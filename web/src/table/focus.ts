/** What this browser has in hand: a tool, a character, and something picked on the map. */
import { batch, computed, effect, signal } from "@preact/signals";
import type { Choices, TokenView } from "../wire";
import { ask, following, isGm, latest, table } from "./connection";

export type Tool = "select" | "throw" | "add" | "ground";

export const tool = signal<Tool>("select");
/** The token, wall or object in the side panel. */
export const inspected = signal<string | null>(null);
export const chosenActor = signal<string | null>(null);

/** Ids are the users' own text, so "constructor" must not find anything. */
export const lookUp = <T>(record: Record<string, T>, id: string | null | undefined) =>
  id != null && Object.hasOwn(record, id) ? record[id] : undefined;

export const controls = (token: TokenView) => isGm.value || token.owner === table.value.seat;

const actingId = computed(() => latest.value?.clock?.acting ?? null);

/** The character whose buttons are showing. */
export const actor = computed(() => {
  if (!latest.value) return undefined;
  const { tokens } = latest.value;
  const own = isGm.value ? [] : Object.values(tokens);
  return [lookUp(tokens, chosenActor.value), lookUp(tokens, actingId.value), ...own].find(
    (token) => token && controls(token),
  );
});

export const actorId = computed(() => actor.value?.id ?? null);

effect(() => {
  void actingId.value;
  chosenActor.value = null;
});

const offered = following(
  () => actorId.value,
  (by) => ask<Choices>({ do: "offers", by }),
);

export const choices = computed(() => {
  const known = offered.value;
  return known?.question === actorId.value && known.answer.ok ? known.answer.result : null;
});

/** Why nobody in this seat can act just now, whatever the rules say. */
export const standstill = computed(() => {
  if (latest.value?.waiting) return "An action is waiting for an answer.";
  return latest.value?.paused && !isGm.value ? "The GM has paused the table." : null;
});

export function pick(id: string | null): void {
  const token = lookUp(table.value.tokens, id);
  batch(() => {
    inspected.value = id;
    if (id === null || (token && controls(token))) chosenActor.value = id;
  });
}
