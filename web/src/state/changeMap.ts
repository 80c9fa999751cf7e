import { send } from "./commands";
import { setViewpoint } from "./connection";

/**
 * Moves the players to a map, and returns the GM to their own view. Returns whether it succeeded.
 */
export async function bringPlayersTo(to: string): Promise<boolean> {
  if (!(await send({ do: "change_map", to }))) return false;
  void setViewpoint({});
  return true;
}
