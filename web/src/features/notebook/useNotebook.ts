import { useEffect, useState } from "preact/hooks";
import { ApiError } from "../../state/api";
import { connectionStatus, notebookChanges } from "../../state/connection";
import { readNotebook } from "../../state/notebookApi";
import { viewpoint } from "../../state/view";

interface Fetched<T> {
  /** The last answer, which stays until the next arrives, or the server says that it is gone. */
  value?: T;
  problem?: string;
  isGone?: boolean;
}

/** Reads a route of the notebook, and reads it again whenever the notebook changes. */
export function useNotebook<T>(route: string, query: Record<string, string> | null): Fetched<T> {
  const [fetched, setFetched] = useState<Fetched<T>>({});
  const isLive = connectionStatus.value === "live";
  useEffect(() => {
    let isWanted = true;
    const fail = (error: Error) => {
      const isGone = error instanceof ApiError && error.status === 404;
      setFetched(({ value }) => ({
        value: isGone ? undefined : value,
        problem: error.message,
        isGone,
      }));
    };
    if (query)
      readNotebook<T>(route, query).then(
        (value) => isWanted && setFetched({ value }),
        (error: Error) => isWanted && fail(error),
      );
    return () => void (isWanted = false);
  }, [route, JSON.stringify(query), notebookChanges.value, isLive, viewpoint.value.as]);
  return fetched;
}
