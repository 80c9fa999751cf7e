/** Checked by `tsc`, and never run: each line marked below must fail to compile. */
import { ask, send } from "../src/state/commands";

export async function mistakesInCommands(): Promise<unknown> {
  await send({ do: "door", target: "gate", state: "open" });
  // @ts-expect-error a misspelt command
  await send({ do: "dor", target: "gate", state: "open" });
  // @ts-expect-error a misspelt optional field
  await send({ do: "door", target: "gate", state: "open", bye: "hero" });
  const misspelt = { hiden: true };
  // @ts-expect-error a misspelt field in a spread
  await send({ do: "set", target: "hero", ...misspelt });
  // @ts-expect-error another command's field
  await send({ do: "undo", target: "gate" });
  // @ts-expect-error a missing field
  await send({ do: "door", target: "gate" });
  // @ts-expect-error a value that is not allowed
  await send({ do: "door", target: "gate", state: "ajar" });
  // @ts-expect-error a query sent as a command
  await send({ do: "offers", by: "hero" });
  const added = await send({ do: "add_map" });
  // @ts-expect-error a misspelt field of a result
  return [added?.id, added?.ids];
}

export async function mistakesInQueries(): Promise<unknown> {
  // @ts-expect-error a misspelt query
  await ask({ do: "ofers", by: "hero" });
  // @ts-expect-error a misspelt optional field
  await ask({ do: "route", by: "hero", to: [1, 0], vai: [] });
  const reply = await ask({ do: "route", by: "hero", to: [1, 0] });
  // @ts-expect-error a field of another query's answer
  return reply.ok && [reply.result.path, reply.result.offers];
}
