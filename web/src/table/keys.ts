import { ARROWS, clickCursor, cursor, nextTarget, nudge } from "../access/cursor";
import { toolCommandFor, toolKeys } from "../editor/keys";
import { fitMap, zoomBy } from "../map/camera";
import { isReplaying } from "../map/playback";
import { lookUp } from "../parts/lookUp";
import { focusByKey, isTabbing, stopTabbing } from "../parts/tabbing";
import { complain } from "../parts/toasts";
import { replayCommandFor } from "../replay/replaying";
import { attack, attackAgain, lowerAim, pinned } from "./aiming";
import { isBusy, isGm, send, table } from "./connection";
import { actor, choices, isOnlooker, pick, standstill, tool } from "./focus";
import { addWaypoint, drag, drop } from "./moving";
import { choose } from "./OfferButton";
import { carryOut, inHand, nextPick } from "./ordering";
import { openDialog, panel } from "./panel";
import { takingItAll } from "./Prompt";
import { answersWithKeys, dockHasKeys, playerOf } from "./shortcuts";
import { draft, letFly } from "./throwing";

export type KeyCommand = (() => unknown) | false | null | undefined;

export const ZOOM_STEP = 1.4;

export const undo = () => send({ do: isGm.value ? "undo" : "take_back" });
export const redo = () => send({ do: "redo" });

type Listed = [keys: string, does: string][];

export const keysListed = (): Record<string, Listed> => ({
  "On your turn": [
    ["Arrows", "Carry your token, or aim the attack in hand"],
    ["Enter", "Go there, attack, or confirm the open card"],
    ["Space", "Drop a waypoint, or pick the hex pointed at"],
    ["T", "Aim at the next foe. Shift goes back"],
    ["1 to 9", "Answer a prompt, or press that button below"],
    ["0", "Open More"],
    ["R", "Repeat your last attack"],
    ["E", "End your turn"],
    ["Esc", "Put down whatever is in hand"],
    ["Ctrl+Z", isGm.value ? "Undo. Ctrl+Y redoes" : "Take back your move"],
    ...(isGm.value ? ([["Shift+Enter", "Take a blow and its knockback too"]] as Listed) : []),
  ],
  "Looking around": [
    ["L", "List the tokens"],
    ["C", "Chat. Esc leaves the box"],
    ["+ and −", "Zoom"],
    ["F", "Fit the map to the window"],
    ["?", "Show this help"],
  ],
  Tools: toolKeys().map(({ keys, does }) => [keys, does]),
  "In a replay": [
    ["← and →", "Step back and forward"],
    ["Home, End", "Go to either end"],
    ["Space", "Play or pause"],
    ["Esc", "Go back to the table"],
  ],
});

function escape(): void {
  if (drag.value) drag.value = null;
  else if (inHand.value) inHand.value = null;
  else if (tool.value !== "select") tool.value = "select";
  else {
    panel.value = null;
    lowerAim();
    pick(null);
  }
}

function confirmation(): KeyCommand {
  if (drag.value) return drop;
  if (draft.value) return letFly;
  if (cursor.value && !pinned.value && !nextPick.value?.many) return clickCursor;
  if (inHand.value) return carryOut;
  if (pinned.value) return attack;
  // The GM answers for a player only on purpose, so that a second Enter cannot do it.
  const { waiting, tokens, seat } = table.value;
  const usual = lookUp(tokens, waiting?.token)?.owner === seat && answersWithKeys.value[0];
  return usual && (() => send(usual.command));
}

const usualOffers = (endsTurn: boolean) =>
  choices.value?.offers.filter(({ menu, ends_turn }) => !menu && ends_turn === endsTurn) ?? [];

/** A key for a button in the dock. Where it is the player's to press, the GM is told so. */
function inDock(command: KeyCommand): KeyCommand {
  if (dockHasKeys.value) return command;
  const [token, player] = [actor.value, playerOf(actor.value)];
  if (!token || !player || answersWithKeys.value.length) return false;
  return () => complain(`${player} plays ${token.name}. To act for them, click a button.`);
}

function numbered(index: number): KeyCommand {
  const answer = answersWithKeys.value[index];
  if (answer) return () => choose(answer);
  const offer = usualOffers(false)[index];
  return inDock(offer && (() => choose(offer, standstill.value)));
}

function endTurn(): void {
  const [offer] = usualOffers(true);
  if (offer) choose(offer, standstill.value);
}

function openMore(): void {
  document.getElementById("more")?.showPopover();
  focusByKey(document.querySelector<HTMLElement>("#more button"));
}

function goTo(opened: typeof panel.value, selector: string): void {
  panel.value = opened;
  requestAnimationFrame(() => focusByKey(document.querySelector<HTMLElement>(selector)));
}

const LOOKING: Record<string, () => unknown> = {
  "?": () => (openDialog.value = "help"),
  f: fitMap,
  "+": () => zoomBy(ZOOM_STEP),
  "=": () => zoomBy(ZOOM_STEP),
  "-": () => zoomBy(1 / ZOOM_STEP),
  l: () => goTo("tokens", ".token-list button"),
  c: () => goTo("log", '.composer [aria-label="Chat"]'),
};

function commandFor(event: KeyboardEvent): KeyCommand {
  const { key, ctrlKey, metaKey, shiftKey, altKey } = event;
  const letter = key.toLowerCase();
  const ofTheTool = toolCommandFor(event);
  if (ofTheTool || altKey) return ofTheTool;
  if (ctrlKey || metaKey) {
    if (isOnlooker.value) return false;
    if (letter === "y" || (letter === "z" && shiftKey)) return table.value.can_redo && redo;
    return letter === "z" && table.value.can_undo && undo;
  }
  if (letter in LOOKING) return LOOKING[letter];
  if (isReplaying.value) return replayCommandFor(key);
  if (key in ARROWS) return () => nudge(ARROWS[key]!);
  if (key === "Escape") return escape;
  if (key === " ") return drag.value ? addWaypoint : cursor.value && clickCursor;
  if (letter === "t") return () => nextTarget(shiftKey ? -1 : 1);
  if (key === "0") return openMore;
  if (isBusy.value || isOnlooker.value) return false;
  if (key === "Enter") return (shiftKey && takingItAll()) || confirmation();
  if (/^[1-9]$/.test(key)) return numbered(Number(key) - 1);
  if (letter === "r") return inDock(attackAgain);
  return letter === "e" && inDock(endTurn);
}

/** Whether a key belongs to what has the focus. */
function isForControl({ key, target }: KeyboardEvent): boolean {
  const element = target as Element;
  if (document.querySelector("dialog[open], .menu:popover-open")) return true;
  if (element.closest("input, select, textarea")) return true;
  if (!isTabbing()) return false;
  if (key in ARROWS) return !!element.closest(".side, .card .body");
  // Enter presses a button that was tabbed to, but not one that was merely clicked last.
  return (key === "Enter" || key === " ") && element.matches("button, a, summary");
}

export function listenForKeys(): () => void {
  const listener = (event: KeyboardEvent) => {
    const target = event.target as HTMLElement;
    if (event.key === "Escape" && target.matches(":is(input, select):not(dialog *)"))
      return target.blur();
    if (isForControl(event) || (event.repeat && !(event.key in ARROWS))) return;
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    stopTabbing();
    void command();
  };
  addEventListener("keydown", listener);
  return () => removeEventListener("keydown", listener);
}
