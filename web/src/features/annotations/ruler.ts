/** The ruler: this browser's own, and those of the others on the map. */
import { batch, computed, effect, signal } from "@preact/signals";
import type { PointerTool } from "../../map/PointerTool";
import { centre, hexAt, sameHex } from "../../map/geometry/hexes";
import { pointedHex } from "../../map/hitTest";
import { ask, liveQuery } from "../../state/commands";
import { isGm, online, tableOrNull } from "../../state/view";
import { sendSignal, signalListeners } from "../../state/connection";
import { isOnlooker, tool, viewKey } from "../../state/focus";
import type { Hex, Measurement } from "../../wire";
import { dependOn } from "../../ui/dependOn";
import { hasStoreys, shownStorey } from "../../map/shownStorey";

/** The least time between ruler updates, because the server limits signals per second. */
const RULER_MS = 50;
const MAX_WAYPOINTS = 20;

const waypoints = signal<Hex[]>([]);
/** Whether the ruler's end follows the pointer. */
const isOpen = signal(false);

const ownRulerJson = computed(() => {
  const fixed = waypoints.value;
  const end = isOpen.value && pointedHex.value;
  return JSON.stringify(
    end && fixed.length && !sameHex(end, fixed.at(-1)!) ? [...fixed, end] : fixed,
  );
});
const ownRuler = computed(() => JSON.parse(ownRulerJson.value) as Hex[]);

export const hasRuler = () => waypoints.value.length > 0;
export const isMeasuring = () => isOpen.value;

function setRuler(hexes: Hex[], open: boolean): void {
  batch(() => {
    waypoints.value = hexes.slice(0, MAX_WAYPOINTS - 1);
    isOpen.value = open;
  });
}

export const clearRuler = () => setRuler([], false);
export const addRulerPoint = () => isOpen.value && setRuler(ownRuler.value, true);
const closeRuler = () => setRuler(ownRuler.value, false);

export const rulerTool: PointerTool = {
  gestureAt: (start) => ({
    begin: () => isOpen.value || setRuler([hexAt(start)], true),
    move() {},
    end: closeRuler,
    cancel: clearRuler,
  }),
  click(point) {
    const hex = hexAt(point);
    const fixed = isOpen.value ? waypoints.value : [];
    if (fixed.length && sameHex(hex, fixed.at(-1)!)) setRuler(fixed, false);
    else setRuler([...fixed, hex], true);
  },
  rightClick: () => (isOpen.value ? addRulerPoint() : clearRuler()),
};

export const chosenPrivacy = signal<boolean | null>(null);
/**
 * Whether the ruler is hidden from others. The GM's is by default when it could give away a secret.
 */
export const isRulerPrivate = computed(() => {
  if (!isGm.value) return isOnlooker.value;
  const { map, tokens } = tableOrNull.value!;
  const hasSecrets = map.fog !== "off" || Object.values(tokens).some(({ hidden }) => hidden);
  return chosenPrivacy.value ?? hasSecrets;
});

const sharedRulerJson = computed(() =>
  ownRuler.value.length > 1 && !isRulerPrivate.value ? ownRulerJson.value : "[]",
);
let lastSent = "[]";
let sendTimer = 0;
effect(() => {
  if (sharedRulerJson.value === lastSent) return;
  sendTimer ||= window.setTimeout(() => {
    lastSent = sharedRulerJson.peek();
    sendTimer = 0;
    const points = (JSON.parse(lastSent) as Hex[]).map(centre);
    sendSignal({ kind: "ruler", points, height: shownStorey.peek().elevation });
  }, RULER_MS);
});

effect(() => {
  dependOn(tool);
  clearRuler();
});

interface Ruler {
  seat: string | null;
  name: string;
  hexes: Hex[];
  height: number;
}

const otherRulers = signal<Ruler[]>([]);

effect(() => {
  dependOn(viewKey);
  otherRulers.value = [];
  chosenPrivacy.value = null;
});

effect(() => {
  const present = online.value;
  otherRulers.value = otherRulers.peek().filter(({ seat }) => present.includes(seat));
});

signalListeners.add(({ kind, points, height, seat, name }) => {
  if (kind !== "ruler" || seat === tableOrNull.value?.seat) return;
  const rest = otherRulers.value.filter((ruler) => ruler.seat !== seat);
  otherRulers.value =
    points.length > 1 ? [...rest, { seat, name, height, hexes: points.map(hexAt) }] : rest;
});

/** Every ruler on the map. The server measures them, so that they always agree with the rules. */
export const rulers = computed(() => [
  ...otherRulers.value,
  ...(ownRuler.value.length
    ? [{ seat: "", name: "", hexes: ownRuler.value, height: shownStorey.value.elevation }]
    : []),
]);

const measurements = liveQuery(
  () => {
    const all = rulers.value.filter(({ hexes }) => hexes.length > 1);
    return rulers.value.length
      ? all.map((ruler) => ({ ...ruler, height: hasStoreys.value ? ruler.height : null }))
      : null;
  },
  (all) => Promise.all(all.map(({ hexes, height }) => ask({ do: "ruler", points: hexes, height }))),
);

export function lengthOf({ seat }: Ruler): Measurement | null {
  const known = measurements.value;
  const reply = known?.answer[known.question.findIndex((ruler) => ruler.seat === seat)];
  return reply?.ok ? reply.result : null;
}
