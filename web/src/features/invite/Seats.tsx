/** Lists everybody who has a link to the table, with the GM's controls for those links. */
import type { ComponentChildren } from "preact";
import { linkTo, type NewKey } from "../../state/api";
import { askToConfirm } from "../../ui/confirm";
import { showError } from "../../ui/toasts";
import { online, table } from "../../state/view";
import { post, useNewKey } from "./links";
import { SharedLink } from "./SharedLink";

export function Seats({ onRemoved }: { onRemoved: () => void }) {
  const players = Object.entries(table.value.seats).filter(([, { watches }]) => !watches);
  return (
    <>
      <Row name="You" about="the GM" seat={null}>
        <button title="For when somebody else has seen your link" onClick={() => void renewOwn()}>
          Renew your link
        </button>
      </Row>
      {players.map(([seat, { name }]) => (
        <Player key={seat} {...{ seat, name, onRemoved }} />
      ))}
      {!players.length && (
        <small>Nobody has taken a seat yet. They appear here as they join.</small>
      )}
      <Spectators />
    </>
  );
}

function Row(props: {
  name: string;
  about: string;
  /** The seat, or undefined if nobody has taken it. */
  seat?: string | null;
  children: ComponentChildren;
}) {
  const isOnline = props.seat !== undefined && online.value.includes(props.seat);
  return (
    <div class="seat-row" role="group" aria-label={props.name}>
      <span>
        <strong>{props.name}</strong>
        {props.seat !== undefined && (
          <span class={isOnline ? "whether online" : "whether"}>
            {isOnline ? "online" : "away"}
          </span>
        )}
        <small>{props.about}</small>
      </span>
      <span class="row">{props.children}</span>
    </div>
  );
}

async function renewOwn() {
  const question = {
    title: "Renew your link?",
    text: "Every GM's link to this table stops, on your other devices too. This browser gets the new one.",
    action: "Stop the old links",
  };
  if (await askToConfirm(question))
    await post<NewKey>("renew-gm-link").then(({ key }) => location.replace(linkTo(key)), showError);
}

function Player({ seat, name, onRemoved }: { seat: string; name: string; onRemoved: () => void }) {
  const { key, make } = useNewKey("seat-link");
  const heroes = Object.values(table.value.tokens).filter(({ owner }) => owner === seat);

  async function renew() {
    const text = `${name} is shown out at once, and needs the new link to come back.`;
    if (await askToConfirm({ title: `Renew ${name}'s link?`, text, action: "Stop the old link" }))
      await make({ seat, renew: true });
  }
  async function remove() {
    const text = "Their characters stay. The invitation closes, so that they cannot walk back in.";
    if (await askToConfirm({ title: `Remove ${name}?`, text, action: `Remove ${name}` }))
      await post("remove-player", { seat }).then(onRemoved, showError);
  }

  return (
    <>
      <Row {...{ name, seat }} about={heroes.map((hero) => hero.name).join(", ") || "no hero yet"}>
        {!key && <button onClick={() => void make({ seat })}>Lost their link?</button>}
        <button title="For when somebody else has seen their link" onClick={() => void renew()}>
          Renew
        </button>
        <button onClick={() => void remove()}>Remove</button>
      </Row>
      {key && <SharedLink label={`${name}'s link`} linkKey={key} />}
    </>
  );
}

function Spectators() {
  const { key, make, forget } = useNewKey("spectator-link");
  const [seat] = Object.entries(table.value.seats).find(([, { watches }]) => watches) ?? [];

  async function renew() {
    const text = "Everybody who is watching is shown out, and needs the new link to come back.";
    if (
      await askToConfirm({
        title: "Renew the spectators' link?",
        text,
        action: "Stop the old link",
      })
    )
      await make({ renew: true });
  }
  async function stop() {
    const text = "Their link stops, and everybody who is watching is shown out.";
    if (await askToConfirm({ title: "No more spectators?", text, action: "Show them out" }))
      await post("stop-spectators").then(forget, showError);
  }

  return (
    <>
      <Row name="Spectators" about="They watch, and can change nothing" seat={seat}>
        {!key && <button onClick={() => void make()}>Get a link to watch</button>}
        {seat && <button onClick={() => void renew()}>Renew</button>}
        {seat && <button onClick={() => void stop()}>Stop</button>}
      </Row>
      {key && <SharedLink label="Spectators' link" linkKey={key} />}
    </>
  );
}
