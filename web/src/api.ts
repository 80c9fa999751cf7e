/** The server's HTTP routes, and the links that this browser has been given. */
import { download as saveAs } from "./parts/download";

export interface NewKey {
  table: string;
  key: string;
}

/** The server's own sentence. With no status, it was not Hexfall that answered. */
export class Failure extends Error {
  readonly status?: number;
  constructor(message: string, status?: number) {
    super(message);
    this.status = status;
  }
}

export const isUnreachable = (error: unknown) => error instanceof Failure && !error.status;
export const isStopped = (error: unknown) => error instanceof Failure && error.status === 401;

const UNREACHABLE = "The server cannot be reached. Is Hexfall still running?";
const TOO_BIG = "That file is too large for the proxy or tunnel in front of Hexfall.";

async function request(key: string, route: string, body?: object | Blob): Promise<Response> {
  const response = await fetch(`/api/${route}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${encodeURIComponent(key)}` },
    body: body instanceof Blob ? body : body && JSON.stringify(body),
  }).catch(() => null);
  if (response?.ok) return response;
  const answer = (await response?.json().catch(() => null)) as { error?: string } | null;
  if (answer?.error) throw new Failure(answer.error, response?.status);
  throw response?.status === 413 ? new Failure(TOO_BIG, 413) : new Failure(UNREACHABLE);
}

function cutShort(): never {
  throw new Failure(UNREACHABLE);
}

/** A GET with no body, or else a POST. It throws a `Failure`. */
export async function call<T>(key: string, route: string, body?: object | Blob): Promise<T> {
  return (await request(key, route, body)).json().catch(cutShort) as Promise<T>;
}

const KEY_CHECK_MS = 3000;

/** Resolves once the server accepts this key again, as it does when a deleted table is brought back. */
export async function untilKeyWorks(key: string): Promise<void> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, KEY_CHECK_MS));
    if (!document.hidden && (await call(key, "key").catch(() => null))) return;
  }
}

export async function download(key: string, route: string, name: string): Promise<void> {
  saveAs(name, await (await request(key, route)).blob().catch(cutShort));
}

export const linkTo = (key: string, origin = location.origin) => `${origin}/join#${key}`;

export interface KnownSeat extends NewKey {
  title: string;
  seat: string | null;
  name: string;
}

const keepSeats = (seats: KnownSeat[]) =>
  localStorage.setItem("hexfall.seats", JSON.stringify(seats));

export const remembered = {
  get hostKey() {
    return localStorage.getItem("hexfall.host") ?? "";
  },
  set hostKey(key: string) {
    localStorage.setItem("hexfall.host", key);
  },
  get seats() {
    return JSON.parse(localStorage.getItem("hexfall.seats") ?? "[]") as KnownSeat[];
  },
  addSeat(latest: KnownSeat) {
    const others = this.seats.filter((s) => s.table !== latest.table || s.seat !== latest.seat);
    keepSeats([latest, ...others]);
  },
  forgetSeat(key: string) {
    keepSeats(this.seats.filter((seat) => seat.key !== key));
  },
};
