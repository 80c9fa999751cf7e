import { savedKeys } from "./api";
import { seatKey } from "./connection";

/**
 * Returns a storage key for this seat's data. It stays the same when the seat's link is renewed.
 */
export function storageKey(topic: string): string {
  const known = savedKeys.seats.find(({ key }) => key === seatKey.value);
  return `hexfall.${topic}.${known ? `${known.table}.${known.seat ?? ""}` : seatKey.value}`;
}
