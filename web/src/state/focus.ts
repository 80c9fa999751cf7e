/** What this browser has in hand: a tool, a character, and something picked on the map. */
import { batch, computed, effect, signal } from "@preact/signals";
import { lookUp } from "../ui/lookUp";
import type { TokenView } from "../wire";
import { ask, liveQuery } from "./commands";
import { isGm, isReplaying, table, tableOrNull, viewpoint } from "./view";

export type Tool =
  "select" | "gather" | "throw" | "add" | "build" | "ground" | "fog" | "ruler" | "draw" | "ping";

export const tool = signal<Tool>("select");
/** The token, wall or object in the side panel. */
export const inspected = signal<string | null>(null);
/** Several at once. Scenery has no ids, and goes by its place in the map's list. */
export const selectedItems = signal<{ targets: string[]; scenery: number[] } | null>(null);
export const chosenActor = signal<string | null>(null);

const seat = computed(() => tableOrNull.value?.seat);

export const controls = (token: TokenView) =>
  !isReplaying.value && (isGm.value || token.owner === seat.value);

/** A spectator, a replay, or the GM looking through a player's eyes. */
export const isOnlooker = computed(
  () =>
    isReplaying.value ||
    !!viewpoint.value.as ||
    !!(tableOrNull.value && lookUp(tableOrNull.value.seats, seat.value)?.watches),
);

export const mayMove = (token: TokenView) => controls(token) && !isOnlooker.value;

/** It changes when the page turns to another map, or to another seat's view. */
export const viewKey = computed(() => JSON.stringify([tableOrNull.value?.map_id, seat.value]));

effect(() => {
  void [viewKey.value, isReplaying.value];
  inspected.value = selectedItems.value = null;
  tool.value = "select";
});

/** While the fight stands still for held actions, their holders have the floor. */
const actingId = computed(
  () => tableOrNull.value?.waiting?.may_act[0] ?? tableOrNull.value?.clock?.acting ?? null,
);

/** It changes whenever what was in hand should be put down. */
export const turnKey = computed(() =>
  JSON.stringify([tableOrNull.value?.clock, tableOrNull.value?.waiting?.text]),
);

/** The character whose buttons are showing. */
export const actor = computed(() => {
  if (!tableOrNull.value) return undefined;
  const { tokens } = tableOrNull.value;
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

/** The fields of the next move, as the player has set them. */
export const moveOptions = signal<Record<string, unknown>>({});

effect(() => {
  void [actorId.value, turnKey.value];
  moveOptions.value = {};
});

const actionMenuQuery = liveQuery(
  () => (actorId.value === null ? null : { by: actorId.value, moving: moveOptions.value }),
  (query) => ask({ do: "offers", ...query }),
);

export const actionMenu = computed(() => {
  const known = actionMenuQuery.value;
  return known?.question.by === actorId.value && known.answer.ok ? known.answer.result : null;
});

/** Why nobody in this seat can act just now, whatever the rules say. */
export const blockedReason = computed(() => {
  const waiting = tableOrNull.value?.waiting;
  if (waiting && !waiting.may_act.includes(actorId.value ?? ""))
    return "An action is waiting for an answer.";
  return tableOrNull.value?.paused && !isGm.value ? "The GM has paused the table." : null;
});

export function selectOne(id: string | null): void {
  const token = lookUp(table.value.tokens, id);
  batch(() => {
    inspected.value = id;
    selectedItems.value = null;
    if (id === null || (token && controls(token))) chosenActor.value = id;
  });
}
