import { remembered } from "../api";
import { Frame, KnownSeats } from "./Frame";

/** For a browser with no key, or a wrong one. */
export function Welcome({ problem }: { problem?: string }) {
  return (
    <Frame narrow>
      <h1>{problem ? "This link did not open" : "You need a link to get in"}</h1>
      {problem && <p class="problem">{problem}</p>}
      <p>
        <strong>Playing?</strong> Ask your GM for an invitation.
      </p>
      <p>
        <strong>Hosting?</strong> Open the link that Hexfall printed when it started.
      </p>
      <KnownSeats seats={remembered.seats} />
    </Frame>
  );
}
