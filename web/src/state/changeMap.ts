import { send } from "./commands";
import { setViewpoint } from "./connection";

/** The GM goes too, in their own view. It says whether the server agreed. */
export async function bringPlayersTo(to: string): Promise<boolean> {
  if (!(await send({ do: "change_map", to }))) return false;
  void setViewpoint({});
  return true;
}
