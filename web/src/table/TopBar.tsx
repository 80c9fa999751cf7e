import { computed } from "@preact/signals";
import { BookUser, Flag, Pause, Play, Settings, Swords, UserPlus } from "lucide-preact";
import { useState } from "preact/hooks";
import { Atlas } from "../atlas/Atlas";
import { Presence } from "./Presence";
import { game } from "../games";
import { IconButton } from "../parts/controls";
import { Emblem } from "../parts/Emblem";
import logo from "../parts/logo.svg";
import { showsRoster } from "../roster/roster";
import { isGm, send, table } from "./connection";
import { actor, lookUp, pick } from "./focus";
import { InviteDialog } from "./InviteDialog";
import { SettingsDialog } from "./SettingsDialog";

const acting = computed(() => lookUp(table.value.tokens, table.value.clock?.acting));

export const isMyTurn = computed(() => acting.value?.owner === table.value.seat);

export function TopBar() {
  const { title, clock, seat, seats } = table.value;
  const { Clock } = game.value;
  const [showsSettings, setShowsSettings] = useState(false);
  return (
    <header class="top">
      <a href="/" title="Home">
        <img src={logo} alt="Hexfall" />
      </a>
      {clock ? (
        <>
          <Clock clock={clock} mine={actor.value} />
          <Turns />
        </>
      ) : (
        <h1>
          {title} <small>Out of combat: anyone may move and act</small>
        </h1>
      )}
      <div class="row">
        <Presence />
        {isGm.value ? <GmButtons /> : <span class="whoami">{lookUp(seats, seat)?.name}</span>}
        {isGm.value && <Atlas />}
        <IconButton icon={BookUser} label="Characters" onClick={() => (showsRoster.value = true)} />
        <IconButton
          icon={Settings}
          label={isGm.value ? "Table settings" : "House rules"}
          onClick={() => setShowsSettings(true)}
        />
      </div>
      {showsSettings && <SettingsDialog onClose={() => setShowsSettings(false)} />}
    </header>
  );
}

function Turns() {
  const { tokens, up_next } = table.value;
  const now = acting.value;
  return (
    <div class="turns" role="status">
      <strong class={isMyTurn.value ? "now mine" : "now"}>
        <small>{isMyTurn.value ? "Your turn" : "Now"}</small>
        {now && <Emblem of={now} />}
        <span>{now?.name ?? (isGm.value ? "Nobody can act" : "The GM")}</span>
      </strong>
      <div class="coming">
        {up_next.length > 0 && (
          <span class="next">
            <small>Next</small> {up_next.map((id) => tokens[id]?.name).join(", ")}
          </span>
        )}
        <ul class="pending" aria-label="Held and pending">
          {Object.values(tokens)
            .filter(({ pending }) => pending.length)
            .map(({ id, name, pending }) => (
              <li key={id}>
                <button class="link" onClick={() => pick(id)}>
                  {name}: {pending.join(", ")}
                </button>
              </li>
            ))}
        </ul>
      </div>
    </div>
  );
}

function GmButtons() {
  const { clock, paused } = table.value;
  const [isInviting, setInviting] = useState(false);
  return (
    <>
      {clock ? (
        <IconButton icon={Flag} label="End combat" onClick={() => send({ do: "end_combat" })} />
      ) : (
        <button class="primary" onClick={() => void send({ do: "start_combat" })}>
          <Swords /> Start combat
        </button>
      )}
      <IconButton
        icon={paused ? Play : Pause}
        label={paused ? "Resume the table" : "Pause the table"}
        onClick={() => send({ do: "pause", on: !paused })}
      />
      <button onClick={() => setInviting(true)}>
        <UserPlus /> Invite
      </button>
      {isInviting && <InviteDialog onClose={() => setInviting(false)} />}
    </>
  );
}
