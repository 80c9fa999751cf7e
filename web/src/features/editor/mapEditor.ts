import { signal } from "@preact/signals";
import { loadOrReport } from "../../ui/onDemand";

/** The GM's tools for the map. A player's browser never loads them. */
export const mapEditor = signal<typeof import("./editorParts") | null>(null);

let loading: Promise<unknown> | undefined;

/** Loads the editor once. The promise settles when it has arrived, or has failed to. */
export const loadMapEditor = () =>
  (loading ??= loadOrReport(() => import("./editorParts")).then(
    (parts) => (mapEditor.value = parts),
  ));
