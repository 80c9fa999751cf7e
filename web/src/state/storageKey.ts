import { savedKeys } from "./api";
import { seatKey } from "./connection";

/** The name in localStorage for something about this seat. It outlasts any one link to the seat. */
export function storageKey(topic: string): string {
  const known = savedKeys.seats.find(({ key }) => key === seatKey.value);
  return `hexfall.${topic}.${known ? `${known.table}.${known.seat ?? ""}` : seatKey.value}`;
}
