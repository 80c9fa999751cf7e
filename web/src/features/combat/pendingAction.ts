/** Holds an action that still needs input: fields to fill in, or places to pick on the map. */
import { computed, effect, signal } from "@preact/signals";
import type { Values } from "../../ui/Fields";
import type { ActionOption, Hex, Pick, Point } from "../../wire";
import { isBusy, send } from "../../state/commands";
import { actorId, isOnlooker, turnKey, tool } from "../../state/focus";
import { offeredCommand } from "../../state/commandTypes";
import { dependOn } from "../../ui/dependOn";

export interface MapClick {
  point: Point;
  hex: Hex;
  token?: string;
}

/** Why the buttons do nothing while the GM is in a player's view, or null otherwise. */
export const onlookerReason = computed(() =>
  isOnlooker.value ? "You are only looking. Go back to the GM's view to act." : null,
);

export const pendingAction = signal<{ offer: ActionOption; values: Values } | null>(null);

effect(() => {
  dependOn(actorId, turnKey, tool);
  pendingAction.value = null;
});

export const nextPick = computed(() => {
  const now = pendingAction.value;
  return now?.offer.picks.find(({ key, many }) => many || !(key in now.values));
});

export function startAction(offer: ActionOption, extra: Values = {}): void {
  const usual = Object.fromEntries(offer.fields.map(({ key, value }) => [key, value]));
  if (offer.fields.length || offer.picks.length)
    pendingAction.value = { offer, values: { ...usual, ...extra } };
  else void send(offeredCommand(offer, extra));
}

export function setActionValue(key: string, value: unknown): void {
  const now = pendingAction.value;
  if (now) pendingAction.value = { ...now, values: { ...now.values, [key]: value } };
}

/** Returns a pick's value after a click. In a list, a second click on an item removes it. */
export function valueAfterClick({ kind, many }: Pick, before: unknown, click: MapClick): unknown {
  const value = click[kind];
  if (value === undefined) return before;
  if (!many) return value;
  const others = ((before ?? []) as unknown[]).filter((each) => String(each) !== String(value));
  return others.length < ((before ?? []) as unknown[]).length ? others : [...others, value];
}

export function applyPick(pick: Pick, click: MapClick): void {
  const value = valueAfterClick(pick, pendingAction.value?.values[pick.key], click);
  if (value !== undefined) setActionValue(pick.key, value);
  if (!nextPick.value) void sendPendingAction();
}

export async function sendPendingAction(): Promise<void> {
  if (!pendingAction.value || isBusy.value) return;
  const { offer, values } = pendingAction.value;
  const unpicked = Object.entries(values).filter(
    ([key]) => !offer.picks.some((pick) => pick.key === key),
  );
  pendingAction.value = (await send(offeredCommand(offer, values)))
    ? null
    : { offer, values: Object.fromEntries(unpicked) };
}
