/** Pointing at a target: which attack, the server's preview of it, and the attack itself. */
import { batch, computed, effect, signal } from "@preact/signals";
import type { Aim, Offer, Point, Throw } from "../wire";
import { ask, following, isGm, latest, send, table } from "./connection";
import { actor, actorId, choices, lookUp, standstill, tool } from "./focus";
import { drag } from "./moving";

export interface Mark {
  target: string;
  /** Where on a wall. */
  spot?: Point;
}

export const hovered = signal<Mark | null>(null);
/** A click holds the preview still, so that the aim can be swung and the attack confirmed. */
export const pinned = signal<Mark | null>(null);
export const swung = signal<Throw["toward"] | null>(null);
/** The label of the attack that was picked. With none, the first that reaches is used. */
export const armed = signal<string | null>(null);

export function lowerAim(): void {
  batch(() => (pinned.value = swung.value = armed.value = null));
}

const moment = computed(() => JSON.stringify(latest.value?.clock));

effect(() => {
  void [actorId.value, moment.value, tool.value];
  lowerAim();
});

const attacks = computed(() => choices.value?.offers.filter(({ targets }) => targets) ?? []);

/** Foes are targets without more ado; anything else, once an attack has been picked. */
export function isTarget(id: string): boolean {
  const by = actor.value;
  if (!by || by.id === id || tool.value !== "select" || table.value.waiting) return false;
  if (armed.value) return true;
  const token = lookUp(table.value.tokens, id);
  const isPlaying = !isGm.value || (by.owner === null && table.value.clock?.acting === by.id);
  return isPlaying && !!token && token.side !== by.side && (isGm.value || token.owner !== by.owner);
}

function question() {
  const mark = pinned.value ?? hovered.value;
  if (!mark || drag.value || !isTarget(mark.target)) return null;
  const offers = attacks.value.filter(({ label }) => !armed.value || label === armed.value);
  return offers.length ? { mark, offers, toward: pinned.value && swung.value } : null;
}

export interface Aimed {
  aim: Aim;
  offer: Offer;
}

const previewed = following(question, async ({ mark, offers, toward }) => {
  let first: Aimed | false = false;
  for (const offer of offers) {
    const command = { ...offer.command, ...mark, toward };
    const reply = await ask<Aim>({ ...command, do: "aim" });
    if (!reply.ok) break;
    const tried = { aim: reply.result, offer };
    if (tried.aim.terms.length) return tried;
    first ||= tried;
  }
  return first;
});

export const aimed = computed(() => {
  const known = previewed.value;
  const target = (pinned.value ?? hovered.value)?.target;
  return (known?.question.mark.target === target && known?.answer) || null;
});

export const whyNoAttack = computed(() => standstill.value ?? aimed.value?.aim.why_not ?? null);

export function pin(mark: Mark): void {
  batch(() => {
    pinned.value = mark;
    swung.value = null;
  });
}

export async function attack(): Promise<void> {
  const [mark, ready] = [pinned.value, aimed.value];
  if (!mark || !ready) return;
  // The preview may be a moment behind the pointer. What the player last chose is what counts.
  const offer = attacks.value.find(({ label }) => label === armed.value) ?? ready.offer;
  const command = { ...offer.command, ...mark, toward: swung.value };
  batch(() => {
    lowerAim();
    hovered.value = null;
  });
  await send(command);
}
