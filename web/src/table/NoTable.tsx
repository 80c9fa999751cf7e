import { computed } from "@preact/signals";
import { LoaderCircle, WifiOff } from "lucide-preact";
import { Frame } from "../lobby/Frame";
import { Welcome } from "../lobby/Welcome";
import { latest, link, trouble } from "./connection";

export const isSeated = computed(() => !!latest.value && link.value !== "refused");

/** In place of a table that has not come yet, or cannot be had. */
export function NoTable() {
  if (link.value === "refused")
    return (
      <Welcome
        problem={trouble.value ?? "This link has stopped working. Ask your GM for a new one."}
      />
    );
  return (
    <Frame narrow>
      <div class="waiting" role="status">
        {link.value === "lost" ? (
          <>
            <WifiOff />
            <h1>The table cannot be reached</h1>
            <p>
              {trouble.value ?? "Check your connection, and that the host has Hexfall running."}{" "}
              This page keeps trying, and will open by itself.
            </p>
          </>
        ) : (
          <>
            <LoaderCircle class="spinning" />
            <h1>Finding the table…</h1>
          </>
        )}
      </div>
    </Frame>
  );
}
