/** Moves a token by dragging: previews the server's route, and sends the move on the drop. */
import { batch, computed, effect, signal } from "@preact/signals";
import { centre, sameHex } from "../../map/geometry/hexes";
import type { Hex } from "../../wire";
import { ask, liveQuery, send } from "../../state/commands";
import { isGm, table } from "../../state/view";
import { actor, actorId, actionMenu, moveOptions } from "../../state/focus";
import type { FieldType } from "../../state/commandTypes";
import { dependOn } from "../../ui/dependOn";
import { lookUp } from "../../ui/lookUp";
import { clearanceOf, groundAt } from "../../map/geometry/floorIndex";
import {
  hasStoreys,
  isOnShownStorey,
  shownAltitudeAt,
  shownHeight,
  shownStorey,
} from "../../map/shownStorey";
import { type Footing, footingAfter, footingOf } from "./dragOnStairs";
import { hasCell } from "../../map/geometry/cellMask";
import { shownFloorAt } from "../../map/hitTest";

export interface Drag {
  id: string;
  from: Hex;
  to: Hex;
  via: Hex[];
  /** Whether the GM is placing the token directly, ignoring the movement rules. */
  isPlacement: boolean;
  /** The elevation of the storey that was shown at the start. */
  storey: number;
  footing: Footing;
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

/** Returns whether fog may hide a floor of the storey shown in a hex. */
function isUnknown(hex: Hex): boolean {
  const { explored } = table.value;
  const floor = shownFloorAt(hex);
  if (!explored || (floor && isOnShownStorey(floor.elevation))) return false;
  return !hasCell(explored, centre(hex), floor?.elevation ?? null);
}

/**
 * Returns the altitude that puts a token on the storey shown, or null if the server's choice is
 * right. One who is in the air stays there.
 */
function altitudeOnStorey(id: string, to: Hex, isAirborne: boolean): number | null {
  if (!hasStoreys.value) return null;
  const { tokens, map } = table.value;
  const token = lookUp(tokens, id);
  const surface = shownAltitudeAt(to);
  if (!isAirborne) return token && isOnShownStorey(token) && isUnknown(to) ? null : surface;
  if (token && isOnShownStorey(token)) return null;
  return Math.max(surface, shownStorey.value.elevation - groundAt(map, to));
}

function isAloft(id: string): boolean {
  const token = lookUp(table.value.tokens, id);
  return !!token && clearanceOf(table.value.map, token) > 0;
}

function moveOf({ id, to, via }: Drag) {
  const way = id === actorId.value ? movementMode.value : undefined;
  return {
    ...(way && moveOptions.value),
    by: id,
    to,
    via,
    mode: way?.mode as FieldType<"move", "mode">,
    altitude:
      (way?.airborne ? chosenAltitude.value : null) ??
      altitudeOnStorey(id, to, way?.airborne ?? isAloft(id)),
  };
}

function goesNowhere({ from, to, via, storey }: Drag): boolean {
  return sameHex(from, to) && !via.length && storey === shownStorey.value.elevation;
}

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
  drag.value = newDrag(id, from, isPlacement);
}

function newDrag(id: string, from: Hex, isPlacement: boolean): Drag {
  const storey = shownStorey.value.elevation;
  return { id, from, to: from, via: [], isPlacement, storey, footing: footingOf(id) };
}

export function dragTo(to: Hex): void {
  const now = drag.value;
  if (!now || sameHex(to, now.to)) return;
  batch(() => {
    const footing = hasStoreys.value ? footingAfter(now.footing, now.to, to) : now.footing;
    drag.value = { ...now, to, footing };
  });
}

/** Puts a dragged token back, and with it the storey that was shown. */
export function cancelDrag(): void {
  if (drag.value) shownHeight.value = drag.value.storey;
  drag.value = null;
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
    const { id, to } = dropped;
    await send({ do: "place", target: id, to, altitude: altitudeOnStorey(id, to, isAloft(id)) });
  } else if (await send({ do: "move", ...move })) chosenAltitude.value = null;
}

async function isLegal(move: ReturnType<typeof moveOf>): Promise<boolean> {
  const reply = await ask({ do: "route", ...move });
  return reply.ok && !reply.result.why_not;
}

/** Moves the character straight up or down to the chosen altitude. */
export async function changeAltitude(): Promise<void> {
  const { id, at } = actor.value!;
  const move = moveOf(newDrag(id, at, false));
  if (await send({ do: "move", ...move })) chosenAltitude.value = null;
}
