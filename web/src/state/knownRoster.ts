/** A GM's view has only a part of a large roster. The rest is asked for when it is wanted. */
import { computed, signal } from "@preact/signals";
import { ask } from "./commands";
import { tableOrNull } from "./view";
import { lookUp } from "../ui/lookUp";
import { showError } from "../ui/toasts";
import type { RosterListing, RosterRow } from "../wire";

/** The most that the server takes. A roster holds far fewer. */
const EVERY_CHARACTER = 9999;
const fetched = signal<Record<string, RosterListing>>({});

/** The characters in the view, and those that have been opened or placed from this tab. */
export const knownRoster = computed(() => ({ ...fetched.value, ...tableOrNull.value?.roster }));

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
    fetched.value = { ...fetched.value, [id]: row.listing };
    next();
  });
}

export function forgetCharacter(id: string): void {
  fetched.value = Object.fromEntries(Object.entries(fetched.value).filter(([key]) => key !== id));
}
