/** Lets a player who has no working link ask for their seat, and wait for the GM's answer. */
import { LoaderCircle } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { callApi, isUnauthorised, linkTo, type NewKey } from "../../state/api";
import { oneAtATime } from "../../ui/doubleClicks";
import { showError } from "../../ui/toasts";
import type { Invitation, Returning, SeatInfo } from "../../wire";
import { Frame } from "./Frame";

const CHECK_MS = 1000;

const askForSeat = oneAtATime(async (invitationKey: string, seat: string) => {
  const { key } = await callApi<NewKey>(invitationKey, "seat-requests", { seat });
  // The Back button then returns to the invitation.
  location.assign(linkTo(key));
});

export function ReturningPlayers(props: { invitationKey: string; players: Invitation["players"] }) {
  return (
    <section class="returning" aria-label="Coming back?">
      <h2>Coming back?</h2>
      <p class="hint">Pick your name, and the GM lets you in to your seat and characters.</p>
      <div class="chips">
        {Object.entries(props.players).map(([seat, name]) => (
          <button
            key={seat}
            class="large"
            onClick={() => void askForSeat(props.invitationKey, seat).catch(showError)}
          >
            I am {name}
          </button>
        ))}
      </div>
    </section>
  );
}

export function WaitingForGm(props: { requestKey: string; request: Returning; onLetIn(): void }) {
  const [outcome, setOutcome] = useState<"refused" | "expired" | null>(
    props.request.is_refused ? "refused" : null,
  );
  useEffect(() => {
    if (outcome) return;
    const check = oneAtATime(async () => {
      try {
        const now = await callApi<Returning | SeatInfo>(props.requestKey, "key");
        if (now.type === "seat") {
          clearInterval(timer);
          props.onLetIn();
        } else if (now.is_refused) setOutcome("refused");
      } catch (error) {
        if (isUnauthorised(error)) setOutcome("expired");
      }
    });
    const timer = setInterval(() => void check(), CHECK_MS);
    return () => clearInterval(timer);
  }, [outcome]);

  if (outcome)
    return (
      <Frame narrow>
        <h1>{outcome === "refused" ? "The GM did not let you in" : "The GM has not answered"}</h1>
        <p>Have a word with them. You can ask again from the invitation.</p>
        <button onClick={() => history.back()}>Back to the invitation</button>
      </Frame>
    );
  return (
    <Frame narrow>
      <h1>The GM has been asked</h1>
      <p class="waiting-for" role="status">
        <LoaderCircle class="spinning" /> Your seat opens here as soon as they let you in.
      </p>
      <p>
        If they ask whether it is you, your number is <strong>{props.request.code}</strong>.
      </p>
    </Frame>
  );
}
