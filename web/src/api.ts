/** The server's HTTP routes, and the links that this browser has been given. */

export interface NewKey {
  table: string;
  key: string;
}

/** A GET with no body, or else a POST. It throws the server's own sentence. */
export async function call<T>(key: string, route: string, body?: object | Blob): Promise<T> {
  const response = await fetch(`/api/${route}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${encodeURIComponent(key)}` },
    body: body instanceof Blob ? body : body && JSON.stringify(body),
  }).catch(() => null);
  const answer = (await response?.json().catch(() => null)) as (T & { error?: string }) | null;
  if (response?.ok && answer) return answer;
  throw new Error(answer?.error ?? "The server cannot be reached. Is Hexfall still running?");
}

export const linkTo = (key: string) => `${location.origin}/join#${key}`;

export interface KnownSeat extends NewKey {
  title: string;
  seat: string | null;
  name: string;
}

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
    localStorage.setItem("hexfall.seats", JSON.stringify([latest, ...others]));
  },
};
