import { computed } from "@preact/signals";
import { Flag, Pause, Play, Settings, Swords, UserPlus } from "lucide-preact";
import { useState } from "preact/hooks";
import { game } from "../games";
import { IconButton } from "../parts/controls";
import { Emblem } from "../parts/Emblem";
import logo from "../parts/logo.svg";
import { isGm, send, table } from "./connection";
import { actor, lookUp } from "./focus";
import { InviteDialog } from "./InviteDialog";
import { SettingsDialog } from "./SettingsDialog";

const acting = computed(() => lookUp(table.value.tokens, table.value.clock?.acting));

export const isMyTurn = computed(() => acting.value?.owner === table.value.seat);

export function TopBar() {
  const { title, clock, seat, seats } = table.value;
  const { Clock } = game.value;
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
      {isGm.value ? <GmButtons /> : <span class="whoami">{lookUp(seats, seat)?.name}</span>}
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
      {up_next.length > 0 && (
        <span class="next">
          <small>Next</small> {up_next.map((id) => tokens[id]?.name).join(", ")}
        </span>
      )}
    </div>
  );
}

function GmButtons() {
  const { clock, paused } = table.value;
  const [dialog, setDialog] = useState<"invite" | "settings" | null>(null);
  const close = () => setDialog(null);
  return (
    <div class="row">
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
      <IconButton icon={Settings} label="Table settings" onClick={() => setDialog("settings")} />
      <button onClick={() => setDialog("invite")}>
        <UserPlus /> Invite
      </button>
      {dialog === "invite" && <InviteDialog onClose={close} />}
      {dialog === "settings" && <SettingsDialog onClose={close} />}
    </div>
  );
}
