/** Pings, which everyone on the map sees for a moment. */
import { signal } from "@preact/signals";
import { lookToward } from "../map/camera";
import type { Handling } from "../map/handling";
import { isGm, latest, sendSignal, signalListeners } from "../table/connection";
import { isOnlooker } from "../table/focus";
import type { Point } from "../wire";

const PING_MS = 3000;
const MOST_PINGS = 12;

export const pings = signal<{ key: number; at: Point; name: string; isCall: boolean }[]>([]);
/** The GM's pings bring everyone's view along. */
export const summons = signal(false);
let pingCount = 0;

function showPing(at: Point, name: string, isCall: boolean): void {
  const key = pingCount++;
  pings.value = [...pings.value.slice(1 - MOST_PINGS), { key, at, name, isCall }];
  setTimeout(() => (pings.value = pings.value.filter((each) => each.key !== key)), PING_MS);
}

export function ping(at: Point, isCall = false): void {
  if (!isOnlooker.value) sendSignal({ kind: isCall ? "look" : "ping", points: [at] });
}

export const pinging: Handling = { click: (point) => ping(point, isGm.value && summons.value) };

signalListeners.add(({ kind, points: [at], seat, name }) => {
  if (kind === "ruler" || !at) return;
  const isOwn = seat === latest.value?.seat;
  showPing(at, isOwn ? "" : name, kind === "look");
  if (kind === "look" && !isOwn) lookToward(at);
});
