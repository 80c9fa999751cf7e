import { useState } from "preact/hooks";
import { call, type NewKey } from "../api";
import { complain } from "../parts/toasts";
import { seatKey } from "../table/connection";

export const post = <T>(route: string, body: object = {}) => call<T>(seatKey.value, route, body);

/** A key that the route makes. It is null until asked for, and empty once it has been stopped. */
export function useNewKey(route: string) {
  const [key, setKey] = useState<string | null>(null);
  const make = (body?: object) =>
    post<NewKey>(route, body).then((made) => setKey(made.key), complain);
  return { key, make, forget: () => setKey("") };
}
