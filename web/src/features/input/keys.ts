import { ARROWS, clickCursor, cursor, nextTarget, handleArrowKey } from "./keyboardCursor";
import { type KeyCommand, toolCommandFor, toolKeys } from "./toolKeys";
import { fitMap, ZOOM_STEP, zoomBy } from "../../map/camera";
import { lookUp } from "../../ui/lookUp";
import { focusByKey, isTabbing, stopTabbing } from "../../ui/tabbing";
import { showError } from "../../ui/toasts";
import { attack, attackAgain, clearAim, pinnedTarget } from "../combat/aiming";
import { isBusy, redo, send, undo } from "../../state/commands";
import { isGm, isReplaying, table } from "../../state/view";
import { actor, actionMenu, isOnlooker, selectOne, blockedReason, tool } from "../../state/focus";
import { addWaypoint, cancelDrag, drag, dropToken } from "../combat/movement";
import { chooseAction } from "../combat/ActionButton";
import { sendPendingAction, pendingAction, nextPick } from "../combat/pendingAction";
import { scene } from "../../state/scene";
import { showsNotebook } from "../notebook/notebook";
import { openDialog, panel } from "../../state/panels";
import { acceptHitAndKnockback } from "../combat/Prompt";
import { answersWithKeys, dockHasKeys, playerOf } from "../combat/shortcuts";
import { knockbackDraft, confirmKnockback } from "../combat/knockback";
import { goTo, position, replaySteps, stopReplay, togglePlaying } from "../replay/replay";
import { offeredCommand } from "../../state/commandTypes";
import { hasStoreys, stepStorey } from "../../map/shownStorey";
import { suggestionKey } from "../autopilot/autopilot";

type KeyRows = [keys: string, does: string][];

export const keyHelp = (): Record<string, KeyRows> => ({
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
    ...(isGm.value ? ([["N", "Do what is suggested"]] as KeyRows) : []),
    ...(isGm.value ? ([["Shift+Enter", "Take a blow and its knockback too"]] as KeyRows) : []),
  ],
  "Looking around": [
    ["L", "List the tokens"],
    ["J", "Open the journal"],
    ["C", "Chat. Esc leaves the box"],
    ["+ and −", "Zoom"],
    ["F", "Fit the map to the window"],
    ["PgUp, PgDn", "Show the storey above, or below"],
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

function cancelCurrent(): void {
  if (drag.value) cancelDrag();
  else if (pendingAction.value) pendingAction.value = null;
  else if (tool.value !== "select") tool.value = "select";
  else {
    panel.value = null;
    clearAim();
    selectOne(null);
  }
}

function enterCommand(): KeyCommand {
  if (drag.value) return dropToken;
  if (knockbackDraft.value) return confirmKnockback;
  if (cursor.value && !pinnedTarget.value && !nextPick.value?.many) return clickCursor;
  if (pendingAction.value) return sendPendingAction;
  if (pinnedTarget.value) return attack;
  // Enter answers only for this seat's own token, so that the GM cannot answer for a player by
  // accident.
  const { waiting, tokens, seat } = table.value;
  const usual = lookUp(tokens, waiting?.token)?.owner === seat && answersWithKeys.value[0];
  return usual && (() => send(offeredCommand(usual)));
}

const mainActions = (endsTurn: boolean) =>
  actionMenu.value?.offers.filter(({ menu, ends_turn }) => !menu && ends_turn === endsTurn) ?? [];

/**
 * Returns a dock button's key command. If a player should press it, the command tells the GM so.
 */
function dockCommand(command: KeyCommand): KeyCommand {
  if (dockHasKeys.value) return command;
  const token = actor.value;
  const player = playerOf(actor.value);
  if (!token || !player || answersWithKeys.value.length) return false;
  return () => showError(`${player} plays ${token.name}. To act for them, click a button.`);
}

function digitCommand(index: number): KeyCommand {
  const answer = answersWithKeys.value[index];
  if (answer) return () => chooseAction(answer);
  const offer = mainActions(false)[index];
  return dockCommand(offer && (() => chooseAction(offer, blockedReason.value)));
}

function endTurn(): void {
  const [offer] = mainActions(true);
  if (offer) chooseAction(offer, blockedReason.value);
}

function openMore(): void {
  document.getElementById("more")?.showPopover();
  focusByKey(document.querySelector<HTMLElement>("#more section button"));
}

function openPanel(opened: typeof panel.value, selector: string): void {
  panel.value = opened;
  requestAnimationFrame(() => focusByKey(document.querySelector<HTMLElement>(selector)));
}

const VIEW_KEYS: Record<string, () => unknown> = {
  "?": () => (openDialog.value = "help"),
  f: fitMap,
  j: () => (showsNotebook.value = true),
  "+": () => zoomBy(ZOOM_STEP),
  "=": () => zoomBy(ZOOM_STEP),
  "-": () => zoomBy(1 / ZOOM_STEP),
  l: () => openPanel("tokens", ".token-list button"),
  c: () => openPanel("log", '.composer [aria-label="Chat"]'),
};

const STOREY_STEPS: Record<string, number> = { PageUp: 1, PageDown: -1 };

const replayCommandFor = (key: string): KeyCommand =>
  ({
    ArrowLeft: () => goTo(position.value - 1),
    ArrowRight: () => goTo(position.value + 1),
    Home: () => goTo(0),
    End: () => goTo(replaySteps.value.length - 1),
    " ": togglePlaying,
    Escape: stopReplay,
  })[key];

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
  if (letter in VIEW_KEYS) return VIEW_KEYS[letter];
  if (key in STOREY_STEPS) return hasStoreys.value && (() => stepStorey(STOREY_STEPS[key]!));
  if (isReplaying.value) return replayCommandFor(key);
  if (key in ARROWS && scene.value && tool.value === "select") return false;
  if (key in ARROWS) return () => handleArrowKey(ARROWS[key]!);
  if (key === "Escape") return cancelCurrent;
  if (key === " ") return drag.value ? addWaypoint : cursor.value && clickCursor;
  if (letter === "t") return () => nextTarget(shiftKey ? -1 : 1);
  if (key === "0") return openMore;
  if (isBusy.value || isOnlooker.value) return false;
  if (key === "Enter") return (shiftKey && acceptHitAndKnockback()) || enterCommand();
  if (/^[1-9]$/.test(key)) return digitCommand(Number(key) - 1);
  if (letter === "n") return suggestionKey.value;
  if (letter === "r") return dockCommand(attackAgain);
  return letter === "e" && dockCommand(endTurn);
}

/** Returns whether the focused control or an open dialog should handle a key. */
function isForControl({ key, target }: KeyboardEvent): boolean {
  const element = target as Element;
  if (document.querySelector("dialog[open], .menu:popover-open")) return true;
  if (element.closest("input, select, textarea")) return true;
  if (!isTabbing()) return false;
  if (key in ARROWS || key in STOREY_STEPS) return !!element.closest(".side, .card .body");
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
