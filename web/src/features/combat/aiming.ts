/** Aims an attack: its target, its options, the server's preview, and sending it. */
import { batch, computed, effect, signal } from "@preact/signals";
import { game } from "../../games";
import type { Values } from "../../ui/Fields";
import { lookUp } from "../../ui/lookUp";
import type { ActionOption, AttackPreview, Hex, Point, TokenView } from "../../wire";
import { ask, isBusy, liveQuery, send } from "../../state/commands";
import { isGm, table } from "../../state/view";
import { actor, actorId, actionMenu, turnKey, blockedReason, tool } from "../../state/focus";
import { drag } from "./movement";
import { pendingAction, onlookerReason } from "./pendingAction";
import { type MessageOf, offeredCommand } from "../../state/commandTypes";
import { dependOn } from "../../ui/dependOn";

type Attack = MessageOf<"attack">;

export interface AimTarget {
  target: string | Hex;
  /** The point that is aimed at, if the target is a wall, or the hex, if it is a floor. */
  spot?: Point;
  /** The altitude of the surface that is aimed at, if the target is a hex among storeys. */
  surface?: number;
}

export const hoveredTarget = signal<AimTarget | null>(null);
/** The target that was clicked. Its preview stays while the attack is adjusted and confirmed. */
export const pinnedTarget = signal<AimTarget | null>(null);
/** The attack that the user chose. If null, the first that can reach the target is used. */
export const chosenAttack = signal<ActionOption | null>(null);
/** The fields set on the aim card, such as the maneuver, the push and the knockback's direction. */
export const attackOptions = signal<Values>({});

export const sameTarget = (a: AimTarget | null, b: AimTarget | null) =>
  JSON.stringify([a?.target, a?.surface]) === JSON.stringify([b?.target, b?.surface]);

export function clearAim(): void {
  batch(() => {
    pinnedTarget.value = chosenAttack.value = null;
    attackOptions.value = {};
  });
}

effect(() => {
  dependOn(actorId, turnKey, tool);
  clearAim();
});

export function chooseAttack(offer: ActionOption): void {
  batch(() => {
    chosenAttack.value = chosenAttack.value?.label === offer.label ? null : offer;
    attackOptions.value = {};
    pendingAction.value = null;
    if (typeof pinnedTarget.value?.target !== "string") pinnedTarget.value = null;
    if (chosenAttack.value && offer.command.target)
      pinnedTarget.value = { target: offer.command.target as string };
  });
}

export function setAttackOption(key: string, value: unknown): void {
  batch(() => {
    chosenAttack.value ??= attackPreview.value?.offer ?? null;
    // A new maneuver clears the other options, which were chosen for the old one.
    attackOptions.value =
      key === "maneuver" ? { [key]: value } : { ...attackOptions.value, [key]: value };
  });
}

export function pinTarget(mark: AimTarget): void {
  batch(() => {
    pinnedTarget.value = mark;
    attackOptions.value = { ...attackOptions.value, toward: null };
  });
}

/**
 * Returns whether a click aims at this. Foes are targets by default, friends for a character with
 * a helpful power, and anything else once an attack is chosen.
 */
export function isTarget(target: AimTarget["target"]): boolean {
  const by = actor.value;
  const { tokens, seats, clock, waiting } = table.value;
  if (!by || tool.value !== "select" || pendingAction.value || (waiting && blockedReason.value))
    return false;
  if (chosenAttack.value) return chosenAttack.value.targets === "hex" || typeof target === "string";
  const token = typeof target === "string" ? lookUp(tokens, target) : undefined;
  const isPlaying = !isGm.value || (!lookUp(seats, by.owner) && clock?.acting === by.id);
  if (!isPlaying || !token) return false;
  // A click on a player's other character switches to it.
  if (!isGm.value && token.owner === by.owner && token.id !== by.id) return false;
  return !isFriend(target) || usualOffers(target).length > 0;
}

export function isFriend(target: AimTarget["target"]): boolean {
  const token = typeof target === "string" ? lookUp(table.value.tokens, target) : undefined;
  return !!token && token.side === actor.value?.side;
}

/** Returns what a click tries: helpful powers on a friend, and the plain attacks on a foe. */
function usualOffers(target: AimTarget["target"]): ActionOption[] {
  const aimed = actionMenu.value?.offers.filter(({ targets }) => targets) ?? [];
  return isFriend(target)
    ? aimed.filter(({ is_helpful }) => is_helpful)
    : aimed.filter(({ is_helpful, is_main, menu }) => !is_helpful && !is_main && !menu);
}

function previewRequest() {
  const mark = pinnedTarget.value ?? hoveredTarget.value;
  if (!mark || drag.value || !isTarget(mark.target)) return null;
  // The pointer often rests on a friend, or on oneself before a move, so that takes a click.
  if (!chosenAttack.value && !pinnedTarget.value && isFriend(mark.target)) return null;
  const offers = chosenAttack.value ? [chosenAttack.value] : usualOffers(mark.target);
  return offers.length ? { mark, offers, options: attackOptions.value } : null;
}

const previewQuery = liveQuery(previewRequest, async ({ mark, offers, options }) => {
  let first: { aim: AttackPreview; offer: ActionOption } | false = false;
  for (const offer of offers) {
    const attack = offeredCommand<Attack>(offer, { ...options, ...mark });
    const reply = await ask({ ...attack, do: "aim" });
    if (!reply.ok) break;
    const tried = { aim: reply.result, offer };
    if (tried.aim.terms.length) return tried;
    first ||= tried;
  }
  return first;
});

export const attackPreview = computed(() => {
  const known = previewQuery.value;
  const mark = pinnedTarget.value ?? hoveredTarget.value;
  // An area follows the pointer from hex to hex, and would flicker if each answer were dropped.
  const isCurrent =
    known && (sameTarget(known.question.mark, mark) || chosenAttack.value?.targets === "hex");
  return (isCurrent && known.answer) || null;
});

export const whyNoAttack = computed(
  () => onlookerReason.value ?? blockedReason.value ?? attackPreview.value?.aim.why_not ?? null,
);

const lastAttacks = signal<Attack[]>([]);

const sheetOf = (token: TokenView) => ("sheet" in token ? JSON.stringify(token.sheet) : token.id);

/** Returns whether two of the GM's tokens on one side are both minions, or share a sheet. */
function isSameMob(one: TokenView, other: TokenView | undefined): boolean {
  if (!other || one.owner || other.owner || one.side !== other.side) return false;
  const areMinions = [one, other].every(({ conditions }) => conditions.includes("minion"));
  return areMinions || sheetOf(one) === sheetOf(other);
}

/**
 * The attack that "Again" repeats: the last by this character or its mob, or else by an ally with
 * the same weapon.
 */
export const repeatableAttack = computed((): Attack | null => {
  const by = actor.value;
  const { tokens } = table.value;
  const mine = actionMenu.value?.offers.filter(({ targets }) => targets) ?? [];
  const isOwn = (last: Attack) =>
    !!by && (last.by === by.id || isSameMob(by, lookUp(tokens, last.by)));
  const possible = lastAttacks.value.filter(
    (last) =>
      (isOwn(last) ||
        (by?.owner === null && !!last.with && lookUp(tokens, last.by)?.side === by.side)) &&
      mine.some(({ command }) => command.with === last.with) &&
      (typeof last.target !== "string" ||
        (lookUp(tokens, last.target)?.health ?? "down") !== "down"),
  );
  const last = possible.find(isOwn) ?? possible[0];
  return last && by ? { ...last, by: by.id } : null;
});

async function sendAttack(command: Attack): Promise<void> {
  batch(() => {
    clearAim();
    hoveredTarget.value = null;
  });
  if (!(await send(command))) return;
  const { by, target } = command;
  const fields: Record<string, unknown> = command;
  const kept = game.value.repeatedFields.map((key) => [key, fields[key]] as const);
  const again: Attack = {
    do: "attack",
    by,
    target,
    with: command.with,
    surface: command.surface,
    ...Object.fromEntries(kept),
  };
  lastAttacks.value = [again, ...lastAttacks.value.filter((last) => last.by !== by)];
}

export async function attack(force = false): Promise<void> {
  // The preview may lag behind the pointer, so prefer the attack that the user chose.
  const offer = chosenAttack.value ?? attackPreview.value?.offer;
  if (pinnedTarget.value && offer)
    await sendAttack(
      offeredCommand(offer, { ...attackOptions.value, ...pinnedTarget.value, force }),
    );
}

export async function attackAgain(): Promise<void> {
  if (repeatableAttack.value && !isBusy.value) await sendAttack(repeatableAttack.value);
}
