/** Manages the socket, and applies the server's snapshots and updates to the view. */
import { batch, effect, signal } from "@preact/signals";
import { io, type Socket } from "socket.io-client";
import { savedKeys, untilKeyWorks } from "./api";
import { warnIfSlow } from "../ui/toasts";
import { preferWebSocket, switchTransport, WEBSOCKET_FIRST } from "./transports";
import { reloadIfUpgraded } from "./upgrade";
import type { LogEntry, Snapshot, TableView, Update } from "../wire";
import {
  applyPatch,
  log,
  online,
  table,
  tableListeners,
  tableOrNull,
  tableSeq,
  viewpoint,
  type Viewpoint,
} from "./view";

export const connectionStatus = signal<"connecting" | "live" | "lost" | "refused">("connecting");
export const seatKey = signal("");
/** Why the server refuses this browser, or for the GM, why it cannot save. */
export const serverProblem = signal<string | null>(null);

/** For the GM: why the last post to the table's chat service failed. */
export const postingProblem = signal<string | null>(null);
/** Counts the times that the server has said that the requests to come back have changed. */
export const seatRequestChanges = signal(0);
/** Counts the changes to pages that this seat may read. */
export const notebookChanges = signal(0);

export interface OutgoingSignal {
  kind: "ping" | "look" | "ruler";
  points: [number, number][];
  /** The elevation of the storey on which it is made. */
  height: number;
}
export interface Signal extends OutgoingSignal {
  seat: string | null;
  name: string;
}
/** Listeners that are called with each ping or ruler on this map, including this browser's own. */
export const signalListeners = new Set<(signal: Signal) => void>();

const RETRY_MS = 2000;
const OPEN_WITHIN_MS = 6000;
export const ANSWER_WITHIN_MS = 12_000;

let socket: Socket;

export function connect(key: string, tableId: string): void {
  seatKey.value = key;
  keepPreparedMap(key);
  socket = io({
    auth: (use) => use({ key, ...viewpoint.value }),
    query: { table: tableId },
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
      if (connectionStatus.value !== "live") serverProblem.value = postingProblem.value = null;
      connectionStatus.value = "live";
      applyState(snapshot.seq, snapshot.state, null);
    });
    const name = seats[seat ?? ""]?.name ?? "GM";
    if (!viewpoint.value.as) savedKeys.addSeat({ key, table: tableId, title, seat, name });
  });
  socket.on("update", (update: Update) => {
    if (!tableOrNull.value || update.seq !== tableSeq.value + 1) return void socket.emit("resync");
    batch(() => {
      log.value = update.log ?? (update.entry ? [...log.value, update.entry] : log.value);
      applyState(update.seq, update.patches.reduce(applyPatch, table.value), update.entry);
    });
  });
  socket.on("online", (seats: (string | null)[]) => (online.value = seats));
  socket.on("seat_requests", () => seatRequestChanges.value++);
  socket.on("notebook", () => notebookChanges.value++);
  socket.on("trouble", (text: string | null) => (serverProblem.value = text));
  socket.on("posting_problem", (text: string | null) => (postingProblem.value = text));
  socket.on("signal", (heard: Signal) => signalListeners.forEach((listener) => listener(heard)));
  socket.on("disconnect", (reason) => {
    if (reason === "io client disconnect") return;
    if (connectionStatus.value === "live") preferWebSocket(socket);
    else switchTransport(socket);
    // Socket.IO stops retrying only when the server has rejected the key.
    connectionStatus.value = socket.active ? "lost" : "refused";
    serverProblem.value = null;
    if (!socket.active) void rejoinWhenKeyWorks();
  });
  socket.on("connect_error", onConnectError);
}

/** Returns a GM who reloads to the map being prepared, or their next edit would be public. */
function keepPreparedMap(key: string): void {
  const name = `hexfall.preparing.${key}`;
  const map = sessionStorage.getItem(name);
  if (map) viewpoint.value = { map };
  effect(() => sessionStorage.setItem(name, viewpoint.value.map ?? ""));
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

/** Reconnects with another viewpoint. `{}` is the seat's own. */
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
  tableSeq.value = number;
  tableOrNull.value = state;
  const { as, map } = viewpoint.value;
  if (map && !state.backstage) viewpoint.value = {};
  if (as && !Object.hasOwn(state.seats, as)) queueMicrotask(() => void setViewpoint({}));
  for (const listener of tableListeners) listener(state, entry);
}

export const untilLive = () =>
  new Promise<void>((resolve) => {
    const stop = connectionStatus.subscribe((state) => {
      if (state === "live")
        queueMicrotask(() => {
          stop();
          resolve();
        });
    });
  });

/**
 * Emits an event and awaits the reply. It throws on a disconnection, and reconnects after a
 * timeout.
 */
export async function request<T>(
  event: string,
  message: unknown,
  limit = ANSWER_WITHIN_MS,
): Promise<T> {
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
