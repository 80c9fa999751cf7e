/** The pages that are shown before a link has opened. */
import { LoaderCircle, Unlink, WifiOff } from "lucide-preact";
import { savedKeys } from "../../state/api";
import { Frame } from "./Frame";
import { KnownSeats } from "./KnownSeats";

/** The page for a browser with no key, or a wrong one. */
export function Welcome({ problem }: { problem?: string }) {
  return (
    <Frame narrow>
      <h1>
        {problem && <Unlink />} {problem ? "This link did not open" : "You need a link to get in"}
      </h1>
      {problem && <p class="problem">{problem}</p>}
      <p>
        <strong>Playing?</strong> Ask your GM for an invitation. It also gets you your old seat
        back.
      </p>
      {savedKeys.hostKey && location.hash ? (
        <p>
          <strong>Hosting?</strong> <a href="/">Your home page</a> opens any of your tables.
        </p>
      ) : (
        <p>
          <strong>Hosting?</strong> Open the link that Hexfall printed when it started. It lasts a
          day, and <code>hexfall host-link</code> prints another.
        </p>
      )}
      <KnownSeats />
    </Frame>
  );
}

export function Opening() {
  return (
    <Frame narrow>
      <p class="waiting-for" role="status">
        <LoaderCircle class="spinning" /> Opening your link…
      </p>
    </Frame>
  );
}

/**
 * The page for a lost server. `reason` is given when the server answers but cannot open the table.
 */
export function Offline({ reason }: { reason?: string | null }) {
  return (
    <Frame narrow>
      <h1>
        <WifiOff /> The {reason ? "table" : "server"} cannot be reached
      </h1>
      <p>
        {reason ??
          "Hexfall may have been stopped, or this device may be offline. Nothing has been lost."}
      </p>
      <p class="waiting-for" role="status">
        <LoaderCircle class="spinning" /> This page opens by itself when{" "}
        {reason ? "it can" : "the server is back"}.
      </p>
    </Frame>
  );
}
