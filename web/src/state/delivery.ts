/** Gets one command to the server, and sends it again when that is needed. */
import { lookUp } from "../ui/lookUp";
import type { Command, EnvelopeInput, Query } from "../wire";
import type { Reply } from "./commandTypes";
import { ANSWER_WITHIN_MS, request, untilLive } from "./connection";
import { askForDice, usesManualDice } from "./manualDice";
import { table, tableSeq } from "./view";

const MAX_MESSAGE_BYTES = 499_000;
/** After this long, the player may no longer want a move that was refused. */
const RESEND_MS = 5000;

/** Rewords an error that quotes an id that the server cannot find, since the page shows no ids. */
export function withoutIds<T>(message: Command | Query, reply: Reply<T>): Reply<T> {
  const { by, target, targets, map }: Record<string, unknown> = message;
  const ids = [by, target, targets, map].flat();
  const quoted = reply.ok ? undefined : /\bno [a-z, ]+ "(.+)"/.exec(reply.error)?.[1];
  const isGone = quoted !== undefined && ids.includes(quoted);
  return isGone ? { ok: false, error: "That is no longer there, or no longer yours." } : reply;
}

/**
 * Sends a command until it is answered. A retry has the same id, so the server applies it only
 * once.
 */
async function deliver(command: Command & EnvelopeInput): Promise<Reply<unknown>> {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const message = { ...command, id, seen: tableSeq.value };
  if (new Blob([JSON.stringify(message)]).size > MAX_MESSAGE_BYTES)
    return { ok: false, error: "That is too much to send at once. The most is 500 kB." };
  // Each try has longer, so that a large command gets through a slow connection.
  for (let tries = 1; ; tries++) {
    try {
      const limit = tries * ANSWER_WITHIN_MS;
      return withoutIds(command, await request<Reply<unknown>>("command", message, limit));
    } catch {
      await untilLive();
    }
  }
}

/** Sends a command repeatedly, asking the GM for each roll that the server still needs. */
async function deliverWithManualDice(command: Command): Promise<Reply<unknown>> {
  const dice: Record<string, number[]> = {};
  for (;;) {
    const reply = await deliver({ ...command, dice });
    if (reply.ok || !reply.wants) return reply;
    const faces = await askForDice(reply.wants);
    if (!faces) return { ok: false, error: "No dice were given, so nothing happened." };
    if (faces === "server") return deliver({ ...command, dice, roll_rest: true });
    dice[reply.wants.purpose] = [...(dice[reply.wants.purpose] ?? []), ...faces];
  }
}

/** Returns a key that changes with all that a move outside combat depends on, or null in combat. */
function freeMoveKey({ by }: { by?: string | null }): string | null {
  const { clock, waiting, map_id, tokens } = table.value;
  return clock || waiting ? null : JSON.stringify([map_id, lookUp(tokens, by)?.at]);
}

/** Sends a move again if another came first, since outside combat everybody moves at once. */
async function deliverMove(command: Command & { by?: string | null }): Promise<Reply<unknown>> {
  const [key, start] = [freeMoveKey(command), performance.now()];
  for (;;) {
    const seen = tableSeq.value;
    const reply = await deliver(command);
    const wasOvertaken = !reply.ok && tableSeq.value !== seen;
    const isStillMeant =
      key && key === freeMoveKey(command) && performance.now() - start < RESEND_MS;
    if (!wasOvertaken || !isStillMeant) return reply;
  }
}

/** Sends a command in the way that it needs, and returns the last reply. */
export function deliverCommand(command: Command): Promise<Reply<unknown>> {
  if (usesManualDice.value) return deliverWithManualDice(command);
  const isMove = command.do === "move" || command.do === "face" || command.do === "door";
  return isMove ? deliverMove(command) : deliver(command);
}
