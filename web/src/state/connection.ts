/** The socket: the table as the server last told it, and the way to send it commands. */
import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { io, type Socket } from "socket.io-client";
import { savedKeys, untilKeyWorks } from "./api";
import { showError, dismissError, warnIfSlow } from "../ui/toasts";
import { askForDice, usesManualDice } from "./manualDice";
import { preferWebSocket, switchTransport, WEBSOCKET_FIRST } from "./transports";
import { reloadIfUpgraded } from "./upgrade";
import type { DiceWanted, LogEntry, Patch, Snapshot, TableView, Update } from "../wire";

export type Command = Record<string, unknown>;
export type Reply<T> =
  { ok: true; result: T } | { ok: false; error: string; can_force?: boolean; wants?: DiceWanted };

export const tableOrNull = signal<TableView | null>(null);
/** For all that is drawn only once a snapshot has come. */
export const table = tableOrNull as ReadonlySignal<TableView>;
export const isGm = computed(() => tableOrNull.value?.seat === null);
export const log = signal<LogEntry[]>([]);
export const connectionStatus = signal<"connecting" | "live" | "lost" | "refused">("connecting");
export const seatKey = signal("");
/** A command is on its way. */
export const isBusy = signal(false);

/** Hears of each new state, with the log entry that led to it if there is one. */
export const tableListeners = new Set<(table: TableView, entry: LogEntry | null) => void>();

export interface Viewpoint {
  as?: string;
  map?: string;
}
/** The GM may see the table as a player does, or work on a map that is not in play. */
export const viewpoint = signal<Viewpoint>({});
/** The seats that have a browser open. The GM's is null. */
export const online = signal<(string | null)[]>([]);
/** Why the server will not seat this browser, or for the GM why it cannot save. */
export const serverProblem = signal<string | null>(null);

export interface OutgoingSignal {
  kind: "ping" | "look" | "ruler";
  points: [number, number][];
}
export interface Signal extends OutgoingSignal {
  seat: string | null;
  name: string;
}
/** Hears of each signal on this map, this browser's own included. */
export const signalListeners = new Set<(signal: Signal) => void>();

const MAX_MESSAGE_BYTES = 499_000;
const RETRY_MS = 2000;
const OPEN_WITHIN_MS = 6000;
const ANSWER_WITHIN_MS = 12_000;
const UNREACHABLE = { ok: false, error: "The server cannot be reached." } as const;

let socket: Socket;
const seq = signal(0);

export function connect(key: string, tableId: string): void {
  seatKey.value = key;
  socket = io({
    auth: (use) => use({ key, ...viewpoint.value }),
    transports: WEBSOCKET_FIRST,
    tryAllTransports: true,
    timeout: OPEN_WITHIN_MS,
    reconnectionDelay: 300,
    reconnectionDelayMax: 2000,
  });
  socket.on("snapshot", (snapshot: Snapshot) => {
    const { title, seat, seats } = snapshot.state;
    if (connectionStatus.value === "lost") void reloadIfUpgraded();
    batch(() => {
      log.value = snapshot.log;
      if (connectionStatus.value !== "live") serverProblem.value = null;
      connectionStatus.value = "live";
      applyState(snapshot.seq, snapshot.state, null);
    });
    const name = seats[seat ?? ""]?.name ?? "GM";
    if (!viewpoint.value.as) savedKeys.addSeat({ key, table: tableId, title, seat, name });
  });
  socket.on("update", (update: Update) => {
    if (!tableOrNull.value || update.seq !== seq.value + 1) return void socket.emit("resync");
    batch(() => {
      log.value = update.log ?? (update.entry ? [...log.value, update.entry] : log.value);
      applyState(update.seq, update.patches.reduce(applyPatch, table.value), update.entry);
    });
  });
  socket.on("online", (seats: (string | null)[]) => (online.value = seats));
  socket.on("trouble", (text: string | null) => (serverProblem.value = text));
  socket.on("signal", (heard: Signal) => signalListeners.forEach((listener) => listener(heard)));
  socket.on("disconnect", (reason) => {
    if (reason === "io client disconnect") return;
    if (connectionStatus.value === "live") preferWebSocket(socket);
    else switchTransport(socket);
    // It stops trying only when the server has turned its key away.
    connectionStatus.value = socket.active ? "lost" : "refused";
    serverProblem.value = null;
    if (!socket.active) void rejoinWhenKeyWorks();
  });
  socket.on("connect_error", onConnectError);
}

function onConnectError({ message, data }: Error & { data?: { retry: boolean } }) {
  if (socket.active) {
    connectionStatus.value = "lost";
    return switchTransport(socket);
  }
  if (!data?.retry && viewpoint.value.as) return void setViewpoint({}); // that player may have left
  serverProblem.value = data ? message : null;
  connectionStatus.value = data?.retry ? "lost" : "refused";
  if (data?.retry) setTimeout(() => socket.connect(), RETRY_MS);
  else if (!data) void rejoinWhenKeyWorks();
}

async function rejoinWhenKeyWorks(): Promise<void> {
  await untilKeyWorks(seatKey.value);
  socket.connect();
}

/** Joins afresh with another viewpoint. `{}` is one's own. */
export function setViewpoint(wanted: Viewpoint): Promise<void> {
  batch(() => {
    viewpoint.value = wanted;
    connectionStatus.value = "connecting";
  });
  socket.disconnect().connect();
  return untilLive();
}

export function sendSignal(gesture: OutgoingSignal): void {
  if (connectionStatus.value === "live") socket.emit("signal", gesture);
}

function applyState(number: number, state: TableView, entry: LogEntry | null): void {
  seq.value = number;
  tableOrNull.value = state;
  const { as, map } = viewpoint.value;
  if (map && !state.backstage) viewpoint.value = {};
  if (as && !Object.hasOwn(state.seats, as)) queueMicrotask(() => void setViewpoint({}));
  for (const listener of tableListeners) listener(state, entry);
}

/** Copies only along the path, so that what did not change need not be drawn again. */
export function applyPatch<T>(node: T, { path: [key, ...path], value }: Patch): T {
  if (key === undefined) return value as T;
  const child = applyPatch((node as Record<string, unknown>)[key], { path, value });
  const copy = { ...node, [key]: child };
  if (child === undefined) delete copy[key];
  return copy;
}

const untilLive = () =>
  new Promise<void>((resolve) => {
    const stop = connectionStatus.subscribe((state) => {
      if (state === "live") queueMicrotask(() => (stop(), resolve()));
    });
  });

/** Fails if the connection drops first. If no answer comes in time, the connection is replaced. */
async function request<T>(event: string, message: unknown, limit = ANSWER_WITHIN_MS): Promise<T> {
  try {
    return await warnIfSlow(socket.timeout(limit).emitWithAck(event, message) as Promise<T>);
  } catch (error) {
    if (socket.connected) {
      connectionStatus.value = "lost";
      switchTransport(socket);
      socket.disconnect().connect();
    }
    throw error;
  }
}

/** If the line drops first, the same id goes again, and the server does it only once. */
async function deliver(command: Command): Promise<Reply<unknown>> {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const message = { ...command, id, seen: seq.value };
  if (new Blob([JSON.stringify(message)]).size > MAX_MESSAGE_BYTES)
    return { ok: false, error: "That is too much to send at once. The most is 500 kB." };
  // Each try has longer, so that a large command gets through a slow connection.
  for (let tries = 1; ; tries++) {
    try {
      return await request<Reply<unknown>>("command", message, tries * ANSWER_WITHIN_MS);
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
    if (faces === "server") return deliver({ ...command, dice, roll_rest: true });
    dice[reply.wants.purpose] = [...(dice[reply.wants.purpose] ?? []), ...faces];
  }
}

function withMapId(command: Command): Command {
  const state = tableOrNull.peek();
  return state?.backstage ? { map: state.map_id, ...command } : command;
}

let outbox: Promise<unknown> = Promise.resolve();

/** Commands go one at a time, so that a quick second is not made stale by the first. A refusal is null. */
export function send<Result = object>(wanted: Command): Promise<Result | null> {
  if (connectionStatus.value === "connecting") return untilLive().then(() => send<Result>(wanted));
  if (connectionStatus.value !== "live") {
    showError("That was not sent: the server cannot be reached.");
    return Promise.resolve(null);
  }
  isBusy.value = true;
  const command = withMapId(wanted);
  const sent = outbox.then(async () => {
    const reply = await (usesManualDice.value ? deliverWithRealDice : deliver)(command);
    const overrule = { label: "Overrule", apply: () => send({ ...command, force: true }) };
    if (reply.ok) dismissError();
    else showError(reply.error, reply.can_force ? overrule : undefined);
    if (outbox === sent) isBusy.value = false;
    return reply.ok ? (reply.result as Result) : null;
  });
  outbox = sent;
  return sent;
}

/** Unlike a command, a query is not kept until the line is back: its answer would come too late. */
async function query<T>(event: string, message: unknown): Promise<T | typeof UNREACHABLE> {
  return connectionStatus.peek() === "lost"
    ? UNREACHABLE
    : request<T>(event, message).catch(() => UNREACHABLE);
}

export const ask = <T>(question: Command): Promise<Reply<T>> =>
  query<Reply<T>>("command", withMapId(question));

/**
 * The server's answer to a question that keeps changing, such as one that follows the pointer.
 * One is asked at a time, and again whenever the table changes.
 */
export function liveQuery<Q, A>(
  question: () => Q | null,
  answer: (question: Q) => Promise<A>,
): ReadonlySignal<{ question: Q; answer: A } | null> {
  const spelled = computed(() => JSON.stringify(tableOrNull.value && question()));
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
    void seq.value;
    wanted = connectionStatus.value === "live" ? (JSON.parse(spelled.value) as Q | null) : null;
    if (wanted === null) known.value = null;
    else if (!isAsking) queueMicrotask(() => void (isAsking || catchUp()));
  });
  return known;
}

/** False once there is nothing earlier. */
export async function loadEarlier(): Promise<boolean> {
  const first = log.value[0]?.seq ?? seq.value + 1;
  const earlier = await query<LogEntry[] | { error: string }>("earlier", first);
  if ("error" in earlier) return (showError(earlier.error), true);
  log.value = [
    ...earlier.filter((entry) => entry.seq < (log.value[0]?.seq ?? first)),
    ...log.value,
  ];
  return earlier.length > 0;
}
