/** Pointing at a target: which attack, the server's preview of it, and the attack itself. */
import { batch, computed, effect, signal } from "@preact/signals";
import { game } from "../games";
import type { Values } from "../parts/Fields";
import { lookUp } from "../parts/lookUp";
import type { ActionOption, AttackPreview, Hex, Point, TokenView } from "../wire";
import { ask, type Command, following, isBusy, isGm, send, table } from "./connection";
import { actor, actorId, choices, moment, standstill, tool } from "./focus";
import { drag } from "./moving";
import { inHand, onlyLooking } from "./ordering";

export interface Mark {
  target: string | Hex;
  /** Where on a wall. */
  spot?: Point;
}

export const hovered = signal<Mark | null>(null);
/** A click holds the preview still, so that the attack can be tuned and confirmed. */
export const pinned = signal<Mark | null>(null);
/** The attack that was picked. With none, the first that reaches is used. */
export const armed = signal<ActionOption | null>(null);
/** The maneuver, the push, the swing of the knockback, and whatever else was set on the card. */
export const tuning = signal<Values>({});

export const sameMark = (a: Mark | null, b: Mark | null) =>
  JSON.stringify(a?.target) === JSON.stringify(b?.target);

export function lowerAim(): void {
  batch(() => {
    pinned.value = armed.value = null;
    tuning.value = {};
  });
}

effect(() => {
  void [actorId.value, moment.value, tool.value];
  lowerAim();
});

export function arm(offer: ActionOption): void {
  batch(() => {
    armed.value = armed.value?.label === offer.label ? null : offer;
    tuning.value = {};
    inHand.value = null;
    if (typeof pinned.value?.target !== "string") pinned.value = null;
    if (armed.value && offer.command.target)
      pinned.value = { target: offer.command.target as string };
  });
}

export function tune(key: string, value: unknown): void {
  batch(() => {
    armed.value ??= aimed.value?.offer ?? null;
    // What was picked on the map was for the maneuver before.
    tuning.value = key === "maneuver" ? { [key]: value } : { ...tuning.value, [key]: value };
  });
}

export function pin(mark: Mark): void {
  batch(() => {
    pinned.value = mark;
    tuning.value = { ...tuning.value, toward: null };
  });
}

/** Foes are targets without more ado; anything else, once an attack has been picked. */
export function isTarget(target: Mark["target"]): boolean {
  const by = actor.value;
  const { tokens, seats, clock, waiting } = table.value;
  if (!by || tool.value !== "select" || inHand.value || (waiting && standstill.value)) return false;
  if (armed.value) return armed.value.targets === "hex" || typeof target === "string";
  const token = typeof target === "string" ? lookUp(tokens, target) : undefined;
  const isPlaying = !isGm.value || (!lookUp(seats, by.owner) && clock?.acting === by.id);
  return isPlaying && !!token && token.side !== by.side && (isGm.value || token.owner !== by.owner);
}

function question() {
  const mark = pinned.value ?? hovered.value;
  if (!mark || drag.value || !isTarget(mark.target)) return null;
  const usual = choices.value?.offers.filter(({ targets, menu }) => targets && !menu) ?? [];
  const offers = armed.value ? [armed.value] : usual;
  return offers.length ? { mark, offers, tuning: tuning.value } : null;
}

const previewed = following(question, async ({ mark, offers, tuning }) => {
  let first: { aim: AttackPreview; offer: ActionOption } | false = false;
  for (const offer of offers) {
    const reply = await ask<AttackPreview>({ ...offer.command, ...tuning, ...mark, do: "aim" });
    if (!reply.ok) break;
    const tried = { aim: reply.result, offer };
    if (tried.aim.terms.length) return tried;
    first ||= tried;
  }
  return first;
});

export const aimed = computed(() => {
  const known = previewed.value;
  const mark = pinned.value ?? hovered.value;
  // An area follows the pointer from hex to hex, and would flicker if each answer were dropped.
  const isCurrent =
    known && (sameMark(known.question.mark, mark) || armed.value?.targets === "hex");
  return (isCurrent && known.answer) || null;
});

export const whyNoAttack = computed(
  () => onlyLooking.value ?? standstill.value ?? aimed.value?.aim.why_not ?? null,
);

const lastAttacks = signal<Command[]>([]);

const sheetOf = (token: TokenView) => ("sheet" in token ? JSON.stringify(token.sheet) : token.id);

/** The GM's minions on one side, or copies of one character. */
function isSameMob(one: TokenView, other: TokenView | undefined): boolean {
  if (!other || one.owner || other.owner || one.side !== other.side) return false;
  const areMinions = [one, other].every(({ conditions }) => conditions.includes("minion"));
  return areMinions || sheetOf(one) === sheetOf(other);
}

/** The latest attack of a character or of its mob. Failing that, a comrade's with the same weapon. */
export const repeatable = computed((): Command | null => {
  const by = actor.value;
  const { tokens } = table.value;
  const mine = choices.value?.offers.filter(({ targets }) => targets) ?? [];
  const isOwn = (last: Command) =>
    !!by && (last.by === by.id || isSameMob(by, lookUp(tokens, last.by as string)));
  const possible = lastAttacks.value.filter(
    (last) =>
      (isOwn(last) ||
        (by?.owner === null &&
          !!last.with &&
          lookUp(tokens, last.by as string)?.side === by.side)) &&
      mine.some(({ command }) => command.with === last.with) &&
      (typeof last.target !== "string" ||
        (lookUp(tokens, last.target)?.health ?? "down") !== "down"),
  );
  const last = possible.find(isOwn) ?? possible[0];
  return last && by ? { ...last, by: by.id } : null;
});

async function launch(command: Command): Promise<void> {
  batch(() => {
    lowerAim();
    hovered.value = null;
  });
  if (!(await send(command))) return;
  const { by, target } = command;
  const kept = game.value.repeated.map((key) => [key, command[key]] as const);
  const again = { do: "attack", by, target, with: command.with, ...Object.fromEntries(kept) };
  lastAttacks.value = [again, ...lastAttacks.value.filter((last) => last.by !== by)];
}

export async function attack(force = false): Promise<void> {
  // The preview may be a moment behind the pointer. What the player last chose is what counts.
  const offer = armed.value ?? aimed.value?.offer;
  if (pinned.value && offer)
    await launch({ ...offer.command, ...tuning.value, ...pinned.value, force });
}

export async function attackAgain(): Promise<void> {
  if (repeatable.value && !isBusy.value) await launch(repeatable.value);
}
