/** The GM's tool for adding tokens. */
import { signal } from "@preact/signals";
import { keyOf } from "../../map/geometry/hexes";
import { DOUBLE_CLICK_MS } from "../../ui/doubleClicks";
import { lookUp } from "../../ui/lookUp";
import type { Hex } from "../../wire";
import { send } from "../../state/commands";
import { table } from "../../state/view";
import { tool } from "../../state/focus";
import { hasStoreys, shownAltitudeAt } from "../../map/shownStorey";
import { findCharacters, knownRoster } from "../../state/knownRoster";

/** The tool's settings. `who` is a roster id, or the name of one of the game's stock characters. */
export const newTokenSettings = signal<{
  who: string;
  count: number;
  side: string;
  hidden: boolean;
  isBystander: boolean;
}>({ who: "", count: 1, side: "", hidden: false, isBystander: false });

export const characterToAdd = () =>
  newTokenSettings.value.who || Object.keys(table.value.game.stock)[0]!;

/**
 * Returns a character's roster id. A stock character is added on first use, so its copies share a
 * sheet.
 */
async function rosterIdOf(who: string): Promise<string | undefined> {
  const { game } = table.value;
  if (lookUp(knownRoster.value, who) || !lookUp(game.stock, who)) return who;
  const rows = await findCharacters({ search: who });
  const known = rows.find(({ listing }) => listing.name === who && !listing.owner)?.id;
  const token = { ...lookUp(game.stock, who), name: who };
  return known ?? (await send({ do: "save_character", token }))?.id;
}

let lastClick = { hex: "", time: 0 };
let lastLookUp: Promise<string | undefined> = Promise.resolve(undefined);

export async function addTokensAt(at: Hex): Promise<void> {
  const first = lastClick;
  const click = { hex: keyOf(at), time: performance.now() };
  lastClick = click;
  if (click.hex === first.hex && click.time - first.time < DOUBLE_CLICK_MS) return;
  const { count, hidden, isBystander } = newTokenSettings.value;
  const side = isBystander ? "" : newTokenSettings.value.side || null;
  const who = characterToAdd();
  const altitude = hasStoreys.value ? shownAltitudeAt(at) : 0;
  // Wait for the last lookup, so that two quick clicks do not add the same stock character twice.
  lastLookUp = lastLookUp.then(() => rosterIdOf(who));
  const target = await lastLookUp;
  if (target && (await send({ do: "deploy", target, at, count, side, hidden, altitude }))) {
    if (lookUp(table.value.roster, target)?.owner) tool.value = "select";
  }
}
