/** Asks the server what the awaited character should do, and plays it. */
import { computed, effect, signal } from "@preact/signals";
import { ask, isBusy, send } from "../../state/commands";
import { offeredCommand } from "../../state/commandTypes";
import { connectionStatus } from "../../state/connection";
import { tool, turnKey } from "../../state/focus";
import { isGm, isReplaying, table, tableOrNull, tableSeq } from "../../state/view";
import { isBehind } from "../../map/playback";
import { dependOn } from "../../ui/dependOn";
import type { Suggestion } from "../../wire";
import { pinnedTarget } from "../combat/aiming";
import { drag } from "../combat/movement";
import { pendingAction } from "../combat/pendingAction";
import { playerOf } from "../combat/shortcuts";
import { suggestionKey } from "./autopilot";
import { awaited, isAutopilotsTurn, ordersFor } from "./orders";

/** How long the table must be still before asking, so that no move waits behind a suggestion. */
const QUIET_MS = 400;
const STORAGE_KEY = "hexfall.suggestions";

export const wantsSuggestions = signal(localStorage.getItem(STORAGE_KEY) !== "off");

export function setWantsSuggestions(on: boolean): void {
  wantsSuggestions.value = on;
  localStorage.setItem(STORAGE_KEY, on ? "on" : "off");
}

const known = signal<{ seq: number; suggestion: Suggestion } | null>(null);
const isPlaying = signal(false);
/** The turn in which a suggested command was refused. The next suggestion then has no move. */
const refusedIn = signal<string | null>(null);

const isWanted = computed(
  () =>
    !!tableOrNull.value?.clock &&
    isGm.value &&
    wantsSuggestions.value &&
    !!awaited.value &&
    !(isAutopilotsTurn.value || isReplaying.value || isPlaying.value || isBusy.value) &&
    !(drag.value || pinnedTarget.value || pendingAction.value) &&
    tool.value === "select" &&
    connectionStatus.value === "live",
);

effect(() => {
  dependOn(tableSeq, refusedIn);
  if (!isWanted.value) return;
  const timer = setTimeout(() => void askForSuggestion(), QUIET_MS);
  return () => clearTimeout(timer);
});

async function askForSuggestion(): Promise<void> {
  const [seq, by] = [tableSeq.value, awaited.value!.id];
  if (known.value?.seq === seq) return;
  const { temperament, target } = ordersFor(by);
  const stay = refusedIn.value === turnKey.value;
  const reply = await ask({ do: "suggest", by, temperament, target, stay });
  if (reply.ok && reply.result.steps.length) known.value = { seq, suggestion: reply.result };
}

/** The suggestion to show. There is none while the GM has something else in hand. */
export const suggestion = computed(() =>
  isWanted.value && !isBehind.value && known.value?.seq === tableSeq.value
    ? known.value.suggestion
    : null,
);

/** Sends the suggestion's commands, for as long as the fight waits for its character. */
export async function playSuggestion(): Promise<void> {
  const chosen = suggestion.value;
  if (!chosen) return;
  const wasAsked = !!table.value.waiting;
  isPlaying.value = true;
  for (const { command } of chosen.steps) {
    if (!(await send(offeredCommand({ command })))) {
      known.value = null;
      refusedIn.value = turnKey.value;
      break;
    }
    if (awaited.value?.id !== chosen.by || (!wasAsked && table.value.waiting)) break;
  }
  isPlaying.value = false;
}

// A connected player's character is played only by a click, as with the dock's keys.
effect(() => {
  suggestionKey.value = suggestion.value && !playerOf(awaited.value) ? playSuggestion : null;
});
