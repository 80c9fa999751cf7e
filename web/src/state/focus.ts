/** What this browser is working with: the active tool, the active character and the selection. */
import { batch, computed, effect, signal } from "@preact/signals";
import { lookUp } from "../ui/lookUp";
import type { TokenView } from "../wire";
import { ask, liveQuery } from "./commands";
import { arranged } from "./dockLayout";
import { isGm, isReplaying, table, tableOrNull, viewpoint } from "./view";
import { dependOn } from "../ui/dependOn";

export type Tool =
  | "select"
  | "gather"
  | "throw"
  | "add"
  | "build"
  | "ground"
  | "fog"
  | "ruler"
  | "draw"
  | "ping"
  | "pin";

export const tool = signal<Tool>("select");
/** The token, wall or object in the side panel. */
export const inspected = signal<string | null>(null);
/** The selection, when it has several things. Scenery has no ids, so it is listed by index. */
export const selectedItems = signal<{ targets: string[]; scenery: number[] } | null>(null);
export const chosenActor = signal<string | null>(null);

const seat = computed(() => tableOrNull.value?.seat);

export const controls = (token: TokenView) =>
  !isReplaying.value && (isGm.value || token.owner === seat.value);

/**
 * Whether this browser can only look: as a spectator, in a replay, or as the GM in a player's view.
 */
export const isOnlooker = computed(
  () =>
    isReplaying.value ||
    !!viewpoint.value.as ||
    !!(tableOrNull.value && lookUp(tableOrNull.value.seats, seat.value)?.watches),
);

export const mayMove = (token: TokenView) => controls(token) && !isOnlooker.value;

/** A key that changes when the page shows another map, or another seat's view. */
export const viewKey = computed(() => JSON.stringify([tableOrNull.value?.map_id, seat.value]));

effect(() => {
  dependOn(viewKey, isReplaying);
  inspected.value = selectedItems.value = null;
  tool.value = "select";
});

/** The id of the token that may act: one that is using a held action, or else the clock's. */
const actingId = computed(
  () => tableOrNull.value?.waiting?.may_act[0] ?? tableOrNull.value?.clock?.acting ?? null,
);

/**
 * A key that changes with the clock or the prompt, when any unfinished action should be cleared.
 */
export const turnKey = computed(() =>
  JSON.stringify([tableOrNull.value?.clock, tableOrNull.value?.waiting?.text]),
);

/** The last of a player's characters to act or be asked. It stays in hand while others act. */
const lastActed = signal<string | null>(null);

effect(() => {
  const { tokens = {}, waiting } = tableOrNull.value ?? {};
  const own = [waiting?.token, actingId.value]
    .flatMap((id) => lookUp(tokens, id) ?? [])
    .find(controls);
  if (own) lastActed.value = own.id;
});

/** The character whose buttons are showing. */
export const actor = computed(() => {
  if (!tableOrNull.value) return undefined;
  const { tokens } = tableOrNull.value;
  const own = isGm.value ? [] : [lookUp(tokens, lastActed.value), ...Object.values(tokens)];
  return [lookUp(tokens, chosenActor.value), lookUp(tokens, actingId.value), ...own].find(
    (token) => token && controls(token),
  );
});

export const actorId = computed(() => actor.value?.id ?? null);

effect(() => {
  dependOn(actingId);
  chosenActor.value = null;
});

/** The fields of the next move, as the player has set them. */
export const moveOptions = signal<Record<string, unknown>>({});

effect(() => {
  dependOn(actorId, turnKey);
  moveOptions.value = {};
});

const actionMenuQuery = liveQuery(
  () => (actorId.value === null ? null : { by: actorId.value, moving: moveOptions.value }),
  (query) => ask({ do: "offers", ...query }),
);

export const actionMenu = computed(() => {
  const known = actionMenuQuery.value;
  const token = actor.value;
  if (!token || known?.question.by !== token.id || !known.answer.ok) return null;
  return { ...known.answer.result, offers: arranged(token, known.answer.result.offers) };
});

/** The reason, outside the rules, that this seat cannot act now: a waiting prompt or a pause. */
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
