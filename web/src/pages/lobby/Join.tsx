import { useState } from "preact/hooks";
import { callApi, linkTo, type NewKey } from "../../state/api";
import { Emblem } from "../../ui/Emblem";
import { showError } from "../../ui/toasts";
import type { Invitation } from "../../wire";
import { ReturningPlayers } from "./ComingBack";
import { Frame } from "./Frame";
import { KnownSeats } from "./KnownSeats";

const NO_HERO = {
  seat: null,
  name: "No hero yet",
  about: "Sit down first. Then import your own, make one, or get one from the GM.",
  icon: "user",
  colour: "#8b95a5",
};

export function Join(props: { invitationKey: string; invitation: Invitation }) {
  const [{ table, title, heroes, players }, setInvitation] = useState(props.invitation);
  const [name, setName] = useState("");
  const [seat, setSeat] = useState(heroes[0]?.seat ?? null);
  const [isJoining, setJoining] = useState(false);

  const hasPlayers = Object.keys(players).length > 0;

  async function join() {
    setJoining(true);
    try {
      const { key } = await callApi<NewKey>(props.invitationKey, "join", { name, seat });
      location.replace(linkTo(key));
    } catch (error) {
      showError(error);
      setJoining(false);
      const fresh = await callApi<Invitation>(props.invitationKey, "key");
      setInvitation(fresh);
      if (!fresh.heroes.some((hero) => hero.seat === seat)) setSeat(fresh.heroes[0]?.seat ?? null);
    }
  }

  return (
    <Frame narrow>
      <p class="kicker">You are invited to</p>
      <h1>{title}</h1>
      <KnownSeats which={(known) => known.table === table} />
      {hasPlayers && (
        <>
          <ReturningPlayers invitationKey={props.invitationKey} players={players} />
          <h2>New to this table?</h2>
        </>
      )}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          join().catch(showError);
        }}
      >
        <label class="field">
          Your name
          <input
            required
            autofocus={!hasPlayers}
            maxLength={100}
            pattern=".*\S.*"
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <fieldset class="heroes">
          <legend>Your hero</legend>
          {[...heroes, NO_HERO].map((hero) => (
            <label key={hero.seat}>
              <Emblem of={hero} />
              <span>
                <strong>{hero.name}</strong>
                <small>{hero.about}</small>
              </span>
              <input
                type="radio"
                name="hero"
                checked={hero.seat === seat}
                onChange={() => setSeat(hero.seat)}
              />
            </label>
          ))}
        </fieldset>
        <button class="primary large" disabled={isJoining}>
          Take a seat
        </button>
        <p class="hint">
          There are no accounts. Bookmark the page that opens: it is your way back. If the address
          changes, the GM sends a new invitation.
        </p>
      </form>
    </Frame>
  );
}
