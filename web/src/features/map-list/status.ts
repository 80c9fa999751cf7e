import type { LiveStatus } from "../../wire";

/** Returns the top bar's text for a GM who is preparing a map. */
export function preparingStatusText({ in_combat, needs_gm, text }: LiveStatus): string {
  if (needs_gm) return "Preparing: the players are waiting for you";
  return in_combat ? `Preparing: the players are in combat. ${text}` : "Preparing";
}
