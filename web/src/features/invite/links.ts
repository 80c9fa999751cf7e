import { useState } from "preact/hooks";
import { callApi, type NewKey } from "../../state/api";
import { showError } from "../../ui/toasts";
import { seatKey } from "../../state/connection";

export const post = <T>(route: string, body: object = {}) => callApi<T>(seatKey.value, route, body);

/**
 * Holds a key that a route creates. The key is null until it is requested, and empty once revoked.
 */
export function useNewKey(route: string) {
  const [key, setKey] = useState<string | null>(null);
  const make = (body?: object) =>
    post<NewKey>(route, body).then((made) => setKey(made.key), showError);
  return { key, make, forget: () => setKey("") };
}
