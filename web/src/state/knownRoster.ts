/** A GM's view has only a part of a large roster. The rest is asked for. */
import { computed, effect, signal } from "@preact/signals";
import { ask } from "./commands";
import { connectionStatus } from "./connection";
import { isGm, tableOrNull } from "./view";
import { dependOn } from "../ui/dependOn";
import { lookUp } from "../ui/lookUp";
import { showError } from "../ui/toasts";
import type { RosterListing, RosterRow } from "../wire";

/** The most that the server takes. A roster holds far fewer. */
const EVERY_CHARACTER = 9999;
/** Importing many files asks once, after the last. */
const SETTLE_MS = 300;
/** `map` is the title of a map that has its token, and tells namesakes apart. */
type Listing = RosterListing & { map?: string | null };
const fetched = signal<Record<string, Listing>>({});

/** Every character that this seat may edit. */
export const knownRoster = computed((): Record<string, Listing> => ({
  ...(isGm.value && fetched.value),
  ...tableOrNull.value?.roster,
}));

/** The same characters, in the order and with the labels that they have in a list to choose from. */
export const rosterChoices = computed(() => {
  const entries = Object.entries(knownRoster.value);
  const counts = new Map<string, number>();
  for (const [, { name }] of entries) counts.set(name, (counts.get(name) ?? 0) + 1);
  return entries
    .map(([id, { map, ...listing }]) => {
      const label =
        map && counts.get(listing.name)! > 1 ? `${listing.name} (${map})` : listing.name;
      return { ...listing, id, label };
    })
    .sort((a, b) => a.label.localeCompare(b.label, undefined, { numeric: true }));
});

/** The view has everyone who is on the map, so the tokens of any other listing are out of date. */
const offMap = ({ id, listing, copies }: RosterRow): [string, Listing] => [
  id,
  { ...listing, tokens: [], map: copies[0]?.map },
];

// Adding or editing a character brings it into the view, so the rest change only when this does.
const idsInView = computed(() => Object.keys(tableOrNull.value?.roster ?? {}).join());

effect(() => {
  dependOn(idsInView);
  if (!isGm.value || connectionStatus.value !== "live") return;
  const timer = setTimeout(() => {
    void ask({ do: "roster", most: EVERY_CHARACTER }).then((reply) => {
      if (reply.ok) fetched.value = Object.fromEntries(reply.result.rows.map(offMap));
    });
  }, SETTLE_MS);
  return () => clearTimeout(timer);
});

export async function findCharacters(wanted: {
  search?: string;
  target?: string;
}): Promise<readonly RosterRow[]> {
  const reply = await ask({ do: "roster", most: EVERY_CHARACTER, ...wanted });
  if (!reply.ok) showError(reply.error);
  return reply.ok ? reply.result.rows : [];
}

/** Calls `next` once a character is in `knownRoster`. */
export function withCharacter(id: string, next: () => void): void {
  if (lookUp(tableOrNull.value?.roster ?? {}, id)) return next();
  void findCharacters({ target: id }).then(([row]) => {
    if (!row) return forgetCharacter(id);
    fetched.value = { ...fetched.value, ...Object.fromEntries([offMap(row)]) };
    next();
  });
}

export function forgetCharacter(id: string): void {
  fetched.value = Object.fromEntries(Object.entries(fetched.value).filter(([key]) => key !== id));
}
