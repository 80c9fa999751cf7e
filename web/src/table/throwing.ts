/** A knockback in the GM's hands: one that waits for a ruling, or one made with no attack. */
import { computed, effect, signal } from "@preact/signals";
import type { PendingKnockback, TrajectoryPreview } from "../wire";
import { ask, following, isBusy, latest, send } from "./connection";
import { tool } from "./focus";

export type Draft = Omit<PendingKnockback, "task">;

export const draft = signal<Draft | null>(null);

const waiting = computed(() => JSON.stringify(latest.value?.waiting?.throw ?? null));

export const isRuling = computed(() => waiting.value !== "null");

export function resetDraft(): void {
  const rolled = JSON.parse(waiting.peek()) as PendingKnockback | null;
  draft.value = rolled && {
    ...newDraft(rolled.target, rolled.hexes, rolled.toward),
    skip: rolled.skip,
  };
}

effect(() => {
  void [waiting.value, tool.value];
  resetDraft();
});

export const newDraft = (target: string, hexes: number, toward: Draft["toward"]): Draft => ({
  target,
  hexes,
  toward,
  skip: [],
  toughness: {},
});

export function amend(changes: Partial<Draft>): void {
  if (draft.value) draft.value = { ...draft.value, ...changes };
}

const followed = following(
  () => draft.value,
  (thrown) => ask<TrajectoryPreview>({ do: "trace", ...thrown }),
);

export const traced = computed(() => followed.value?.answer ?? null);

export async function letFly(all = false): Promise<void> {
  if (!draft.value || isBusy.value) return;
  const { target, ...flight } = draft.value;
  if (isRuling.value) await send({ do: "rule", ...flight, all });
  else if (await send({ do: "knockback", target, ...flight })) tool.value = "select";
}

export async function cancelThrow(): Promise<void> {
  if (!isRuling.value) tool.value = "select";
  else if (!isBusy.value) await send({ do: "rule", cancel: true });
}
