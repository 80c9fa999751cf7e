/** The socket: the table as the server last told it, and the way to send it commands. */
import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { io, type Socket } from "socket.io-client";
import { remembered } from "../api";
import { complain, dismiss } from "../parts/toasts";
import { askForDice, usesRealDice } from "./realDice";
import type { DiceWanted, LogEntry, Patch, Snapshot, TableView, Update } from "../wire";

export type Command = Record<string, unknown>;
export type Reply<T> =
  { ok: true; result: T } | { ok: false; error: string; can_force?: boolean; wants?: DiceWanted };

export const latest = signal<TableView | null>(null);
/** For all that is drawn only once a snapshot has come. */
export const table = latest as ReadonlySignal<TableView>;
export const isGm = computed(() => latest.value?.seat === null);
export const log = signal<LogEntry[]>([]);
export const link = signal<"connecting" | "live" | "lost" | "refused">("connecting");
export const seatKey = signal("");
/** A command is on its way. */
export const isBusy = signal(false);

/** Hears of each new state, with the log entry that led to it if there is one. */
export const listeners = new Set<(table: TableView, entry: LogEntry | null) => void>();

let socket: Socket;
const seq = signal(0);

export function connect(key: string, tableId: string): void {
  seatKey.value = key;
  socket = io({
    auth: { key },
    transports: ["websocket", "polling"],
    tryAllTransports: true,
    reconnectionDelay: 300,
    reconnectionDelayMax: 2000,
  });
  socket.on("snapshot", (snapshot: Snapshot) => {
    const { title, seat, seats } = snapshot.state;
    batch(() => {
      log.value = snapshot.log;
      link.value = "live";
      arrive(snapshot.seq, snapshot.state, null);
    });
    remembered.addSeat({ key, table: tableId, title, seat, name: seats[seat ?? ""]?.name ?? "GM" });
  });
  socket.on("update", (update: Update) => {
    if (!latest.value || update.seq !== seq.value + 1) return void socket.emit("resync");
    batch(() => {
      log.value = update.log ?? (update.entry ? [...log.value, update.entry] : log.value);
      arrive(update.seq, update.patches.reduce(patched, table.value), update.entry);
    });
  });
  // It stops trying only when the server has turned its key away.
  const dropped = () => (link.value = socket.active ? "lost" : "refused");
  socket.on("disconnect", dropped);
  socket.on("connect_error", dropped);
}

function arrive(number: number, state: TableView, entry: LogEntry | null): void {
  seq.value = number;
  latest.value = state;
  for (const listener of listeners) listener(state, entry);
}

/** Copies only along the path, so that what did not change need not be drawn again. */
export function patched<T>(node: T, { path: [key, ...path], value }: Patch): T {
  if (key === undefined) return value as T;
  const child = patched((node as Record<string, unknown>)[key], { path, value });
  const copy = { ...node, [key]: child };
  if (child === undefined) delete copy[key];
  return copy;
}

const untilLive = () =>
  new Promise<void>((resolve) => {
    const stop = link.subscribe((state) => {
      if (state === "live") queueMicrotask(() => (stop(), resolve()));
    });
  });

/** If the line drops first, the same id goes again, and the server does it only once. */
async function deliver(command: Command): Promise<Reply<unknown>> {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const message = { ...command, id, seen: seq.value };
  for (;;) {
    try {
      return (await socket.emitWithAck("command", message)) as Reply<unknown>;
    } catch {
      await untilLive();
    }
  }
}

/** The server decides afresh each time, and asks for the next roll that it lacks. */
async function deliverWithRealDice(command: Command): Promise<Reply<unknown>> {
  const dice: Record<string, number[]> = {};
  for (;;) {
    const reply = await deliver({ ...command, dice });
    if (reply.ok || !reply.wants) return reply;
    const faces = await askForDice(reply.wants);
    if (!faces) return { ok: false, error: "No dice were given, so nothing happened." };
    dice[reply.wants.purpose] = [...(dice[reply.wants.purpose] ?? []), ...faces];
  }
}

let outbox: Promise<unknown> = Promise.resolve();

/** Commands go one at a time, so that a quick second is not made stale by the first. A refusal is null. */
export function send<Result = object>(command: Command): Promise<Result | null> {
  if (link.value !== "live") {
    complain("That was not sent: the server cannot be reached.");
    return Promise.resolve(null);
  }
  isBusy.value = true;
  const sent = outbox.then(async () => {
    const reply = await (usesRealDice.value ? deliverWithRealDice : deliver)(command);
    const overrule = { label: "Overrule", apply: () => send({ ...command, force: true }) };
    if (reply.ok) dismiss();
    else complain(reply.error, reply.can_force ? overrule : undefined);
    if (outbox === sent) isBusy.value = false;
    return reply.ok ? (reply.result as Result) : null;
  });
  outbox = sent;
  return sent;
}

export const ask = <T>(query: Command) => socket.emitWithAck("command", query) as Promise<Reply<T>>;

/**
 * The server's answer to a question that keeps changing, such as one that follows the pointer.
 * One is asked at a time, and again whenever the table changes.
 */
export function following<Q, A>(
  question: () => Q | null,
  answer: (question: Q) => Promise<A>,
): ReadonlySignal<{ question: Q; answer: A } | null> {
  const spelled = computed(() => JSON.stringify(latest.value && question()));
  const known = signal<{ question: Q; answer: A } | null>(null);
  let wanted: Q | null = null;
  let isAsking = false;

  async function catchUp() {
    isAsking = true;
    for (let asked: Q | null = null; wanted !== null && wanted !== asked;) {
      asked = wanted;
      const got = await answer(asked).catch(() => null);
      if (wanted !== null && got !== null) known.value = { question: asked, answer: got };
    }
    isAsking = false;
  }

  effect(() => {
    void seq.value;
    wanted = link.value === "live" ? (JSON.parse(spelled.value) as Q | null) : null;
    if (wanted === null) known.value = null;
    else if (!isAsking) queueMicrotask(() => void (isAsking || catchUp()));
  });
  return known;
}

export async function loadEarlier(): Promise<boolean> {
  const first = log.value[0]?.seq ?? seq.value + 1;
  const earlier = (await socket.emitWithAck("earlier", first)) as LogEntry[];
  log.value = [
    ...earlier.filter((entry) => entry.seq < (log.value[0]?.seq ?? first)),
    ...log.value,
  ];
  return earlier.length > 0;
}
