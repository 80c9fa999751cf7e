/** Pings, which everyone on the map sees for a moment. */
import { signal } from "@preact/signals";
import { centreOn } from "../../map/camera";
import type { PointerTool } from "../../map/PointerTool";
import { shownHeight, shownStorey } from "../../map/shownStorey";
import { isGm, tableOrNull } from "../../state/view";
import { sendSignal, signalListeners } from "../../state/connection";
import { isOnlooker } from "../../state/focus";
import type { Point } from "../../wire";

const PING_MS = 3000;
const MAX_PINGS = 12;

interface Ping {
  at: Point;
  height: number;
  name: string;
  isCall: boolean;
}

export const pings = signal<(Ping & { key: number })[]>([]);
/** Whether the GM's pings also move everyone's view. */
export const pingMovesViews = signal(false);
let pingCount = 0;

function showPing(shown: Ping): void {
  const key = pingCount++;
  pings.value = [...pings.value.slice(1 - MAX_PINGS), { ...shown, key }];
  setTimeout(() => (pings.value = pings.value.filter((each) => each.key !== key)), PING_MS);
}

export function ping(at: Point, isCall = false): void {
  const height = shownStorey.value.elevation;
  if (!isOnlooker.value) sendSignal({ kind: isCall ? "look" : "ping", points: [at], height });
}

export const pingTool: PointerTool = {
  click: (point) => ping(point, isGm.value && pingMovesViews.value),
};

signalListeners.add(({ kind, points: [at], height, seat, name }) => {
  if (kind === "ruler" || !at) return;
  const isOwn = seat === tableOrNull.value?.seat;
  showPing({ at, height, name: isOwn ? "" : name, isCall: kind === "look" });
  if (kind !== "look" || isOwn) return;
  shownHeight.value = height;
  centreOn(at);
});
