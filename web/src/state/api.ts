/** The server's HTTP routes, and the links that this browser has been given. */
import { download as saveAs } from "../ui/download";
import { TOO_BIG_FOR_PROXY, tunnelRefusal } from "./quickTunnel";

export interface NewKey {
  table: string;
  key: string;
}

/** An error with the server's message. It has no status if the answer did not come from Hexfall. */
export class ApiError extends Error {
  readonly status?: number;
  constructor(message: string, status?: number) {
    super(message);
    this.status = status;
  }
}

export const isUnreachable = (error: unknown) => error instanceof ApiError && !error.status;
export const isUnauthorised = (error: unknown) => error instanceof ApiError && error.status === 401;

export const UNREACHABLE = "The server cannot be reached. Is Hexfall still running?";

/** The table that each key opens, as the route "key" has said. */
const tablesByKey = new Map<string, string>();

/** Returns a request's headers. A proxy uses the table's id to choose the worker that has it. */
export function headersFor(key: string): Record<string, string> {
  const table = tablesByKey.get(key);
  return {
    Authorization: `Bearer ${encodeURIComponent(key)}`,
    ...(table && { "Hexfall-Table": table }),
  };
}

export async function request(
  key: string,
  route: string,
  body?: object | Blob,
  signal?: AbortSignal,
): Promise<Response> {
  const refusal = body instanceof Blob && tunnelRefusal(body);
  if (refusal) throw new ApiError(refusal, 413);
  const response = await fetch(`/api/${route}`, {
    method: body ? "POST" : "GET",
    headers: headersFor(key),
    signal,
    body: body instanceof Blob ? body : body && JSON.stringify(body),
  }).catch(() => null);
  if (response?.ok) return response;
  const answer = (await response?.json().catch(() => null)) as { error?: string } | null;
  if (answer?.error) throw new ApiError(answer.error, response?.status);
  throw response?.status === 413 ? new ApiError(TOO_BIG_FOR_PROXY, 413) : new ApiError(UNREACHABLE);
}

function throwUnreachable(): never {
  throw new ApiError(UNREACHABLE);
}

/** Calls an API route: a POST if there is a body, or else a GET. It throws an `ApiError`. */
export async function callApi<T>(key: string, route: string, body?: object | Blob): Promise<T> {
  const answer: unknown = await (await request(key, route, body)).json().catch(throwUnreachable);
  const table = route === "key" && (answer as { table?: string }).table;
  if (table) tablesByKey.set(key, table);
  return answer as T;
}

const KEY_CHECK_MS = 3000;

/** Resolves once the server accepts this key again, as it does when a deleted table is brought back. */
export async function untilKeyWorks(key: string): Promise<void> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, KEY_CHECK_MS));
    if (!document.hidden && (await callApi(key, "key").catch(() => null))) return;
  }
}

export const fetchBlob = async (key: string, route: string) =>
  (await request(key, route)).blob().catch(throwUnreachable);

export async function downloadFromApi(key: string, route: string, name: string): Promise<void> {
  saveAs(name, await fetchBlob(key, route));
}

export const linkTo = (key: string, origin = location.origin) => `${origin}/join#${key}`;

export interface KnownSeat extends NewKey {
  title: string;
  seat: string | null;
  name: string;
}

const storeSeats = (seats: KnownSeat[]) =>
  localStorage.setItem("hexfall.seats", JSON.stringify(seats));

export const savedKeys = {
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
    storeSeats([latest, ...others]);
  },
  forgetSeat(key: string) {
    storeSeats(this.seats.filter((seat) => seat.key !== key));
  },
};
