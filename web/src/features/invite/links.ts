import { useState } from "preact/hooks";
import { callApi, type NewKey } from "../../state/api";
import { showError } from "../../ui/toasts";
import { seatKey } from "../../state/connection";

export const post = <T>(route: string, body: object = {}) => callApi<T>(seatKey.value, route, body);

/** A key that the route makes. It is null until asked for, and empty once it has been stopped. */
export function useNewKey(route: string) {
  const [key, setKey] = useState<string | null>(null);
  const make = (body?: object) =>
    post<NewKey>(route, body).then((made) => setKey(made.key), showError);
  return { key, make, forget: () => setKey("") };
}
