/** Moves a token by dragging: previews the server's route, and sends the move on the drop. */
import { computed, effect, signal } from "@preact/signals";
import { sameHex } from "../../map/geometry/hexes";
import type { Hex } from "../../wire";
import { ask, liveQuery, send } from "../../state/commands";
import { isGm, table } from "../../state/view";
import { actor, actorId, actionMenu, moveOptions } from "../../state/focus";
import type { FieldType } from "../../state/commandTypes";
import { dependOn } from "../../ui/dependOn";

export interface Drag {
  id: string;
  from: Hex;
  to: Hex;
  via: Hex[];
  /** Whether the GM is placing the token directly, ignoring the movement rules. */
  isPlacement: boolean;
}

export const drag = signal<Drag | null>(null);
export const chosenMode = signal<string | null>(null);
/** The altitude to fly at, or null to keep the current one. */
export const chosenAltitude = signal<number | null>(null);

effect(() => {
  dependOn(actorId);
  chosenMode.value = chosenAltitude.value = null;
});

export const movementMode = computed(() => {
  const ways = actionMenu.value?.travel ?? [];
  return ways.find(({ mode }) => mode === chosenMode.value) ?? ways[0];
});

function moveOf({ id, to, via }: Drag) {
  const way = id === actorId.value ? movementMode.value : undefined;
  return {
    ...(way && moveOptions.value),
    by: id,
    to,
    via,
    mode: way?.mode as FieldType<"move", "mode">,
    altitude: way?.airborne ? chosenAltitude.value : null,
  };
}

const goesNowhere = ({ from, to, via }: Drag) => sameHex(from, to) && !via.length;

const routeQuery = liveQuery(
  () =>
    drag.value && !drag.value.isPlacement && !goesNowhere(drag.value) ? moveOf(drag.value) : null,
  (move) => ask({ do: "route", ...move }),
);

export const route = computed(() => routeQuery.value?.answer ?? null);

export function startDrag(id: string, from: Hex, isForced: boolean): void {
  const { clock, waiting } = table.value;
  const mayAct = waiting ? waiting.may_act.includes(id) : clock?.acting === id;
  const isHolder =
    id === actorId.value && !!clock && !waiting && actionMenu.value?.cannot_move === null;
  const isPlacement = isGm.value && (isForced || !(mayAct || isHolder));
  drag.value = { id, from, to: from, via: [], isPlacement };
}

export function addWaypoint(): void {
  const now = drag.value;
  if (now && !now.isPlacement) drag.value = { ...now, via: [...now.via, now.to] };
}

export async function dropToken(): Promise<void> {
  const dropped = drag.value;
  drag.value = null;
  if (!dropped || goesNowhere(dropped)) return;
  const move = moveOf(dropped);
  if (dropped.isPlacement || (isGm.value && !(await isLegal(move)))) {
    await send({ do: "place", target: dropped.id, to: dropped.to });
  } else if (await send({ do: "move", ...move })) chosenAltitude.value = null;
}

async function isLegal(move: ReturnType<typeof moveOf>): Promise<boolean> {
  const reply = await ask({ do: "route", ...move });
  return reply.ok && !reply.result.why_not;
}

/** Moves the character straight up or down to the chosen altitude. */
export async function changeAltitude(): Promise<void> {
  const { id, at } = actor.value!;
  const move = moveOf({ id, from: at, to: at, via: [], isPlacement: false });
  if (await send({ do: "move", ...move })) chosenAltitude.value = null;
}
