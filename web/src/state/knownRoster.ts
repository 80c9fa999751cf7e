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
const fetched = signal<Record<string, RosterListing>>({});

/** Every character that this seat may edit. */
export const knownRoster = computed(() => ({
  ...(isGm.value && fetched.value),
  ...tableOrNull.value?.roster,
}));

/** The view has everyone who is on the map, so the tokens of any other listing are out of date. */
const offMap = ({ id, listing }: RosterRow): [string, RosterListing] => [
  id,
  { ...listing, tokens: [] },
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
