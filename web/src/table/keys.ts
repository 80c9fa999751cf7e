import { fitMap } from "../map/camera";
import { attack, attackAgain, lowerAim, pinned } from "./aiming";
import { isBusy, isGm, send, table } from "./connection";
import { lookUp, pick, type Tool, tool } from "./focus";
import { addWaypoint, drag } from "./moving";
import { carryOut, inHand } from "./ordering";
import { draft, letFly } from "./throwing";

export const TOOL_KEYS: Record<string, Tool> = { v: "select", k: "throw", a: "add", g: "ground" };

export const undo = () => send({ do: isGm.value ? "undo" : "take_back" });
export const redo = () => send({ do: "redo" });

function escape(): void {
  if (drag.value) drag.value = null;
  else if (inHand.value) inHand.value = null;
  else if (tool.value !== "select") tool.value = "select";
  else {
    lowerAim();
    pick(null);
  }
}

function confirmation() {
  if (inHand.value) return carryOut;
  if (draft.value) return letFly;
  if (pinned.value) return attack;
  // The GM answers for a player only with a click, so that a second Enter cannot do it.
  const { waiting, tokens, seat } = table.value;
  const usual = lookUp(tokens, waiting?.token)?.owner === seat && waiting?.choices[0];
  return usual && (() => send(usual.command));
}

function commandFor({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent) {
  const letter = key.toLowerCase();
  if (ctrlKey || metaKey) {
    if (letter === "y" || (letter === "z" && shiftKey)) return table.value.can_redo && redo;
    return letter === "z" && table.value.can_undo && undo;
  }
  if (altKey) return false;
  if (key === "Escape") return escape;
  if (key === " ") return drag.value && addWaypoint;
  if (key === "Enter" && !isBusy.value) return confirmation();
  if (letter === "r" && !isBusy.value) return attackAgain;
  if (letter === "f") return fitMap;
  const chosen = TOOL_KEYS[letter];
  return chosen && isGm.value && (() => (tool.value = chosen));
}

export function listenForKeys(): () => void {
  const listener = (event: KeyboardEvent) => {
    const target = event.target as Element;
    // Enter presses a button that was tabbed to, but not one that was merely clicked last.
    const isForControl = event.key === "Enter" && target.matches(":focus-visible") && wasTabbed;
    wasTabbed ||= event.key === "Tab";
    if (
      isForControl ||
      event.repeat ||
      target.closest("input, select, textarea") ||
      document.querySelector("dialog[open], .menu:popover-open")
    )
      return;
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    void command();
  };
  let wasTabbed = false;
  const stop = new AbortController();
  addEventListener("keydown", listener, stop);
  addEventListener("pointerdown", () => (wasTabbed = false), stop);
  return () => stop.abort();
}
