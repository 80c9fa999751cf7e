/** Sends commands and queries to the server. */
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { dismissError, showError } from "../ui/toasts";
import type { Answers, Command, EnvelopeInput, LogEntry, Query } from "../wire";
import type { NoUnknownFields, Reply, ResultOf } from "./commandTypes";
import { connectionStatus, request, untilLive } from "./connection";
import { deliverCommand, withoutIds } from "./delivery";
import { isGm, log, table, tableOrNull, tableSeq } from "./view";
import { dependOn } from "../ui/dependOn";

const UNREACHABLE = { ok: false, error: "The server cannot be reached." } as const;

/** Whether a command is waiting for its reply. */
export const isBusy = signal(false);

/** Returns the attributes for a button that does nothing until the last command is answered. */
export const waitsWhileBusy = () => isBusy.value && { "aria-disabled": true, "data-waiting": "" };

/** Adds the id of the map that the GM is preparing, if any. */
function withMapId<M extends Command | Query>(command: M): M {
  const state = tableOrNull.peek();
  return state?.backstage ? { map: state.map_id, ...command } : command;
}

let outbox: Promise<unknown> = Promise.resolve();

/**
 * Sends a command, and returns its result, or null after showing a refusal. Commands are sent one
 * at a time, so that the second of a quick pair is not refused as stale.
 */
export function send<C extends Command & EnvelopeInput>(
  wanted: C & NoUnknownFields<C>,
): Promise<ResultOf<C["do"]> | null> {
  return enqueue(wanted);
}

function enqueue<Result>(wanted: Command & EnvelopeInput): Promise<Result | null> {
  if (connectionStatus.value === "connecting")
    return untilLive().then(() => enqueue<Result>(wanted));
  if (connectionStatus.value !== "live") {
    showError("That was not sent: the server cannot be reached.");
    return Promise.resolve(null);
  }
  isBusy.value = true;
  dismissError();
  const command = withMapId(wanted);
  const sent = outbox.then(async () => {
    const reply = await deliverCommand(command);
    const overrule = { label: "Overrule", apply: () => enqueue({ ...command, force: true }) };
    if (!reply.ok) showError(reply.error, reply.can_force ? overrule : undefined);
    if (outbox === sent) isBusy.value = false;
    return reply.ok ? (reply.result as Result) : null;
  });
  outbox = sent;
  return sent;
}

/**
 * Sends a query once. It is not retried after a lost connection, since its answer would be
 * outdated.
 */
async function query<T>(event: string, message: unknown): Promise<T | typeof UNREACHABLE> {
  return connectionStatus.peek() === "lost"
    ? UNREACHABLE
    : request<T>(event, message).catch(() => UNREACHABLE);
}

/** Sends a query, and returns the server's reply. */
export async function ask<Q extends Query>(
  question: Q & NoUnknownFields<Q>,
): Promise<Reply<Answers[Q["do"]]>> {
  const message = withMapId(question);
  return withoutIds(message, await query<Reply<Answers[Q["do"]]>>("command", message));
}

/**
 * Returns a signal with the server's answer to a changing query, such as one that follows the
 * pointer. One request runs at a time, and the query is repeated when the table changes.
 */
export function liveQuery<Q, A>(
  question: () => Q | null,
  answer: (question: Q) => Promise<A>,
): ReadonlySignal<{ question: Q; answer: A } | null> {
  const questionJson = computed(() => JSON.stringify(tableOrNull.value && question()));
  const known = signal<{ question: Q; answer: A } | null>(null);
  let wanted: Q | null = null;
  let isAsking = false;

  async function catchUp() {
    isAsking = true;
    for (let asked: Q | null = null; wanted !== null && wanted !== asked;) {
      asked = wanted;
      const got = await answer(asked);
      if (wanted !== null) known.value = { question: asked, answer: got };
    }
    isAsking = false;
  }

  effect(() => {
    dependOn(tableSeq);
    wanted =
      connectionStatus.value === "live" ? (JSON.parse(questionJson.value) as Q | null) : null;
    if (wanted === null) known.value = null;
    else if (!isAsking)
      queueMicrotask(() => {
        if (!isAsking) void catchUp();
      });
  });
  return known;
}

/** Loads an earlier page of the log. Returns false if there is none. */
export async function loadEarlier(): Promise<boolean> {
  const first = log.value[0]?.seq ?? tableSeq.value + 1;
  const earlier = await query<LogEntry[] | { error: string }>("earlier", first);
  if ("error" in earlier) {
    showError(earlier.error);
    return true;
  }
  log.value = [
    ...earlier.filter((entry) => entry.seq < (log.value[0]?.seq ?? first)),
    ...log.value,
  ];
  return earlier.length > 0;
}

export function undo(): Promise<unknown> {
  if (!isGm.value) return send({ do: "take_back" });
  const { autopilot, clock } = table.value;
  // Otherwise its next step could come first, and the undo would be refused as stale.
  if (clock && !autopilot.stopped && autopilot.orders.some(({ on }) => on))
    void send({ do: "run_autopilot", on: false });
  return send({ do: "undo" });
}

export const redo = () => send({ do: "redo" });
