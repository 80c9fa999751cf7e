import { remembered } from "../api";
import { seatKey } from "./connection";

/** The name in localStorage for something about this seat. It outlasts any one link to the seat. */
export function noteOn(topic: string): string {
  const known = remembered.seats.find(({ key }) => key === seatKey.value);
  return `hexfall.${topic}.${known ? `${known.table}.${known.seat ?? ""}` : seatKey.value}`;
}
