/** The ruler: this browser's own, and those of the others on the map. */
import { batch, computed, effect, signal } from "@preact/signals";
import type { Handling } from "../map/handling";
import { centre, hexAt, sameHex } from "../map/hexes";
import { pointedHex } from "../map/pointing";
import {
  ask,
  following,
  isGm,
  latest,
  online,
  sendSignal,
  signalListeners,
} from "../table/connection";
import { isOnlooker, tool, venue } from "../table/focus";
import type { Hex, Measurement } from "../wire";

/** The server passes on only so many signals a second. */
const RULER_MS = 50;
const MOST_WAYPOINTS = 20;

const waypoints = signal<Hex[]>([]);
/** The ruler's end follows the pointer. */
const isOpen = signal(false);

const spelled = computed(() => {
  const [fixed, end] = [waypoints.value, isOpen.value && pointedHex.value];
  return JSON.stringify(
    end && fixed.length && !sameHex(end, fixed.at(-1)!) ? [...fixed, end] : fixed,
  );
});
const ownRuler = computed(() => JSON.parse(spelled.value) as Hex[]);

export const hasRuler = () => waypoints.value.length > 0;
export const isMeasuring = () => isOpen.value;

function lay(hexes: Hex[], open: boolean): void {
  batch(() => {
    waypoints.value = hexes.slice(0, MOST_WAYPOINTS - 1);
    isOpen.value = open;
  });
}

export const clearRuler = () => lay([], false);
export const addRulerPoint = () => isOpen.value && lay(ownRuler.value, true);
const closeRuler = () => lay(ownRuler.value, false);

export const measuring: Handling = {
  grip: (start) => ({
    begin: () => isOpen.value || lay([hexAt(start)], true),
    move() {},
    end: closeRuler,
    cancel: clearRuler,
  }),
  click(point) {
    const [hex, fixed] = [hexAt(point), isOpen.value ? waypoints.value : []];
    if (fixed.length && sameHex(hex, fixed.at(-1)!)) lay(fixed, false);
    else lay([...fixed, hex], true);
  },
  rightClick: () => (isOpen.value ? addRulerPoint() : clearRuler()),
};

export const chosenPrivacy = signal<boolean | null>(null);
/** Where the GM measures from says where something is, so with secrets on the map it is not shown. */
export const isRulerPrivate = computed(() => {
  if (!isGm.value) return isOnlooker.value;
  const { map, tokens } = latest.value!;
  const hasSecrets = map.fog !== "off" || Object.values(tokens).some(({ hidden }) => hidden);
  return chosenPrivacy.value ?? hasSecrets;
});

const shown = computed(() =>
  ownRuler.value.length > 1 && !isRulerPrivate.value ? spelled.value : "[]",
);
let [lastSent, sending] = ["[]", 0];
effect(() => {
  if (shown.value === lastSent) return;
  sending ||= window.setTimeout(() => {
    [lastSent, sending] = [shown.peek(), 0];
    sendSignal({ kind: "ruler", points: (JSON.parse(lastSent) as Hex[]).map(centre) });
  }, RULER_MS);
});

effect(() => {
  void tool.value;
  clearRuler();
});

interface Ruler {
  seat: string | null;
  name: string;
  hexes: Hex[];
}

const others = signal<Ruler[]>([]);

effect(() => {
  void venue.value;
  others.value = [];
  chosenPrivacy.value = null;
});

effect(() => {
  const present = online.value;
  others.value = others.peek().filter(({ seat }) => present.includes(seat));
});

signalListeners.add(({ kind, points, seat, name }) => {
  if (kind !== "ruler" || seat === latest.value?.seat) return;
  const rest = others.value.filter((ruler) => ruler.seat !== seat);
  others.value = points.length > 1 ? [...rest, { seat, name, hexes: points.map(hexAt) }] : rest;
});

/** The server measures each, on what this seat knows, so a ruler never disagrees with a rule. */
export const rulers = computed(() => [
  ...others.value,
  ...(ownRuler.value.length ? [{ seat: "", name: "", hexes: ownRuler.value }] : []),
]);

const measured = following(
  () => (rulers.value.length ? rulers.value.filter(({ hexes }) => hexes.length > 1) : null),
  (all) => Promise.all(all.map(({ hexes }) => ask<Measurement>({ do: "ruler", points: hexes }))),
);

export function lengthOf({ seat }: Ruler): Measurement | null {
  const known = measured.value;
  const reply = known?.answer[known.question.findIndex((ruler) => ruler.seat === seat)];
  return reply?.ok ? reply.result : null;
}
