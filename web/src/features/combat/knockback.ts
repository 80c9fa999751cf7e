/**
 * The knockback that the GM is editing: one that waits for a ruling, or one made without an attack.
 */
import { computed, effect, signal } from "@preact/signals";
import type { PendingKnockback } from "../../wire";
import { ask, isBusy, liveQuery, send } from "../../state/commands";
import { tableOrNull } from "../../state/view";
import { tool } from "../../state/focus";
import { dependOn } from "../../ui/dependOn";

export type KnockbackDraft = Omit<PendingKnockback, "task">;

export const knockbackDraft = signal<KnockbackDraft | null>(null);

const pendingJson = computed(() => JSON.stringify(tableOrNull.value?.waiting?.throw ?? null));

export const isRuling = computed(() => pendingJson.value !== "null");

export function resetKnockback(): void {
  const rolled = JSON.parse(pendingJson.peek()) as PendingKnockback | null;
  knockbackDraft.value = rolled && {
    ...newKnockback(rolled.target, rolled.hexes, rolled.toward),
    skip: rolled.skip,
  };
}

effect(() => {
  dependOn(pendingJson, tool);
  resetKnockback();
});

export const newKnockback = (
  target: string,
  hexes: number,
  toward: KnockbackDraft["toward"],
): KnockbackDraft => ({
  target,
  hexes,
  toward,
  skip: [],
  toughness: {},
});

export function editKnockback(changes: Partial<KnockbackDraft>): void {
  if (knockbackDraft.value) knockbackDraft.value = { ...knockbackDraft.value, ...changes };
}

const trajectoryQuery = liveQuery(
  () => knockbackDraft.value,
  (thrown) => ask({ do: "trace", ...thrown }),
);

export const trajectory = computed(() => trajectoryQuery.value?.answer ?? null);

export async function confirmKnockback(all = false): Promise<void> {
  if (!knockbackDraft.value || isBusy.value) return;
  const { target, ...flight } = knockbackDraft.value;
  if (isRuling.value) await send({ do: "rule", ...flight, all });
  else if (await send({ do: "knockback", target, ...flight })) tool.value = "select";
}

export async function cancelKnockback(): Promise<void> {
  if (!isRuling.value) tool.value = "select";
  else if (!isBusy.value) await send({ do: "rule", cancel: true });
}
