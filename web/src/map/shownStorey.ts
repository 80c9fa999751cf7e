/** The storey that the map shows. It follows the character in hand until the user picks another. */
import { computed, effect, signal } from "@preact/signals";
import { actorId, viewKey } from "../state/focus";
import { isReplaying, tableOrNull } from "../state/view";
import { dependOn } from "../ui/dependOn";
import { lookUp } from "../ui/lookUp";
import type { Hex, MapObject, TokenView, Wall } from "../wire";
import { groundAt, HEIGHT_TOLERANCE, heightOf, type Land, spanOf } from "./geometry/floorIndex";
import { keyOf } from "./geometry/hexes";
import { shownTable } from "./playback";
import { holds, reaches, storeyAt, storeysOf, surfaceOn } from "./storeys";

const NO_LAND: Land = { floors: {}, ground: {} };
const land = computed<Land>(() => (tableOrNull.value ? shownTable.value.map : NO_LAND));

/** The map's storeys, lowest first. There is always at least one. */
export const storeys = computed(() => storeysOf(land.value));
export const hasStoreys = computed(() => storeys.value.length > 1);

/** A height on the storey shown. Unlike an index, it stays right as storeys are built or found. */
export const shownHeight = signal(0);
export const shownStorey = computed(() => storeyAt(storeys.value, shownHeight.value));

/** Returns whether a height, a token, a wall or an object is on the storey shown. */
export function isOnShownStorey(thing: number | TokenView | Wall | MapObject): boolean {
  if (!hasStoreys.value) return true;
  if (typeof thing === "number") return holds(shownStorey.value, thing);
  return "altitude" in thing
    ? holds(shownStorey.value, heightOf(land.value, thing))
    : reaches(shownStorey.value, spanOf(land.value, thing));
}

export type StoreySide = "above" | "below" | null;
export const SIDE_ARROWS = { above: "▲", below: "▼" };

/** Returns which side of the storey shown a height or a token is on, or null if it is on it. */
export function sideOfShownStorey(thing: number | TokenView): StoreySide {
  if (isOnShownStorey(thing)) return null;
  const height = typeof thing === "number" ? thing : heightOf(land.value, thing);
  return height < shownStorey.value.low ? "below" : "above";
}

/** Returns whether a height in a hex is on the storey shown, or in plain view below it. */
export const isExposed = (hex: Hex, height: number) =>
  height < shownStorey.value.high &&
  (isOnShownStorey(height) ||
    surfaceOn(land.value, shownStorey.value, hex) <= height + HEIGHT_TOLERANCE);

/** The keys of the hexes under each roof that is drawn over the storey shown. */
export const closedRoofs = signal<Set<string>[]>([]);
export const isRoofed = (hex: Hex) => closedRoofs.value.some((hexes) => hexes.has(keyOf(hex)));

/** Returns the altitude of the surface that is shown in a hex, as commands take it. */
export const shownAltitudeAt = (hex: Hex) =>
  surfaceOn(land.value, shownStorey.value, hex) - groundAt(land.value, hex);

export const showStoreyOf = (token: TokenView) => (shownHeight.value = heightOf(land.value, token));

/** Shows the storey that is `steps` above this one, if there is one. */
export function stepStorey(steps: number): void {
  const next = storeys.value[storeys.value.indexOf(shownStorey.value) + steps];
  if (next) shownHeight.value = next.elevation;
}

/** The character in hand, or for somebody who has none, the one who is acting. */
export const inHandId = computed(
  () => actorId.value ?? (tableOrNull.value && shownTable.value.clock?.acting),
);

const inHandHeight = computed(() => {
  const token = tableOrNull.value && lookUp(shownTable.value.tokens, inHandId.value);
  return token ? heightOf(land.value, token) : null;
});

export function showCharacterInHand(): void {
  if (inHandHeight.value !== null) shownHeight.value = inHandHeight.value;
}

effect(() => {
  dependOn(viewKey);
  shownHeight.value = inHandHeight.peek() ?? 0;
});

const isInHandActing = computed(
  () => !!tableOrNull.value && shownTable.value.clock?.acting === inHandId.value,
);

effect(() => {
  dependOn(inHandId, isReplaying);
  showCharacterInHand();
});

// A player who looked at another storey while waiting gets their own back with their turn.
isInHandActing.subscribe((isActing) => isActing && showCharacterInHand());
