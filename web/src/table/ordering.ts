/** An offer that needs more than a click: some fields filled in, or places picked on the map. */
import { computed, effect, signal } from "@preact/signals";
import type { Values } from "../parts/Fields";
import type { ActionOption, Hex, Pick, Point } from "../wire";
import { isBusy, send } from "./connection";
import { actorId, isOnlooker, moment, tool } from "./focus";

export interface Clicked {
  point: Point;
  hex: Hex;
  token?: string;
}

/** The GM, in a player's view, sees their buttons and cannot press them. */
export const onlyLooking = computed(() =>
  isOnlooker.value ? "You are only looking. Go back to the GM's view to act." : null,
);

export const inHand = signal<{ offer: ActionOption; values: Values } | null>(null);

effect(() => {
  void [actorId.value, moment.value, tool.value];
  inHand.value = null;
});

export const nextPick = computed(() => {
  const now = inHand.value;
  return now?.offer.picks.find(({ key, many }) => many || !(key in now.values));
});

export function takeUp(offer: ActionOption, extra: Values = {}): void {
  const usual = Object.fromEntries(offer.fields.map(({ key, value }) => [key, value]));
  if (offer.fields.length || offer.picks.length)
    inHand.value = { offer, values: { ...usual, ...extra } };
  else void send({ ...offer.command, ...extra });
}

export function fillIn(key: string, value: unknown): void {
  const now = inHand.value;
  if (now) inHand.value = { ...now, values: { ...now.values, [key]: value } };
}

/** What a pick holds after a click. Clicking one of many again takes it out. */
export function picked({ kind, many }: Pick, before: unknown, click: Clicked): unknown {
  const value = click[kind];
  if (value === undefined) return before;
  if (!many) return value;
  const others = ((before ?? []) as unknown[]).filter((each) => String(each) !== String(value));
  return others.length < ((before ?? []) as unknown[]).length ? others : [...others, value];
}

export function pickFor(pick: Pick, click: Clicked): void {
  const value = picked(pick, inHand.value?.values[pick.key], click);
  if (value !== undefined) fillIn(pick.key, value);
  if (!nextPick.value) void carryOut();
}

export async function carryOut(): Promise<void> {
  if (!inHand.value || isBusy.value) return;
  const { offer, values } = inHand.value;
  const unpicked = Object.entries(values).filter(
    ([key]) => !offer.picks.some((pick) => pick.key === key),
  );
  inHand.value = (await send({ ...offer.command, ...values }))
    ? null
    : { offer, values: Object.fromEntries(unpicked) };
}
