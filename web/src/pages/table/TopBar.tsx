import {
  BookUser,
  NotebookText,
  CircleHelp,
  Flag,
  ListOrdered,
  Pause,
  Play,
  Settings,
  Swords,
  UserPlus,
} from "lucide-preact";
import { useState } from "preact/hooks";
import { MapListButton } from "../../features/map-list/MapList";
import { preparingStatusText } from "../../features/map-list/status";
import { game } from "../../games";
import { isInviting } from "../../features/invite/sharing";
import { shownTable } from "../../map/playback";
import { IconButton } from "../../ui/controls";
import { Emblem } from "../../ui/Emblem";
import logo from "../../ui/logo.svg";
import { lookUp } from "../../ui/lookUp";
import { showsNotebook } from "../../features/notebook/notebook";
import { showsRoster } from "../../features/roster/roster";
import { send } from "../../state/commands";
import { isGm, isReplaying, table } from "../../state/view";
import { actor, selectOne } from "../../state/focus";
import { openDialog } from "../../state/panels";
import { Presence } from "../../features/chat/Presence";
import { onDemand } from "../../ui/onDemand";

const InviteDialog = onDemand(
  async () => (await import("../../features/invite/InviteDialog")).InviteDialog,
);
const TurnOrderDialog = onDemand(
  async () => (await import("../../features/turn-order/TurnOrderDialog")).TurnOrderDialog,
);
const SettingsDialog = onDemand(
  async () => (await import("../../features/settings/SettingsDialog")).SettingsDialog,
);

/**
 * Returns the state whose clock is shown: the replay's, or else the latest, without waiting for
 * animations.
 */
const clockView = () => (isReplaying.value ? shownTable.value : table.value);

function Subtitle() {
  const { live_status } = table.value;
  if (isReplaying.value) return <small>Replay</small>;
  if (live_status) return <small>{preparingStatusText(live_status)}</small>;
  return (
    <small>
      Out of combat<span class="when-wide">: anyone may move and act</span>
    </small>
  );
}

const showRoster = () => (showsRoster.value = true);

export function TopBar() {
  const { map_title, clock, tokens, seat, seats } = clockView();
  const { Clock } = game.value;
  const [showsSettings, setShowsSettings] = useState(false);
  return (
    <header class="top">
      <a href="/" title="Home">
        <img src={logo} alt="Hexfall" />
      </a>
      {clock ? (
        <>
          <Clock clock={clock} tokens={Object.values(tokens)} mine={actor.value} />
          {!isReplaying.value && <TurnOrderButton />}
          <Turns />
        </>
      ) : (
        <h1>
          {map_title} <Subtitle />
        </h1>
      )}
      <div class="row buttons">
        <Presence />
        {isGm.value ? <GmButtons /> : <span class="whoami">{lookUp(seats, seat)?.name}</span>}
        {isGm.value && <MapListButton />}
        {clock || !isGm.value ? (
          <IconButton icon={BookUser} label="Characters" onClick={showRoster} />
        ) : (
          <button onClick={showRoster}>
            <BookUser /> Characters
          </button>
        )}
        <IconButton
          icon={NotebookText}
          label="Journal"
          shortcut="J"
          onClick={() => (showsNotebook.value = true)}
        />
        <IconButton
          icon={Settings}
          label={isGm.value ? "Table settings" : "House rules"}
          onClick={() => setShowsSettings(true)}
        />
        <IconButton
          icon={CircleHelp}
          label="Help"
          shortcut="?"
          onClick={() => (openDialog.value = "help")}
        />
      </div>
      {showsSettings && <SettingsDialog onClose={() => setShowsSettings(false)} />}
    </header>
  );
}

function TurnOrderButton() {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <div class="order-button">
      <IconButton icon={ListOrdered} label="Order of the Turn" onClick={() => setIsOpen(true)} />
      {isOpen && <TurnOrderDialog onClose={() => setIsOpen(false)} />}
    </div>
  );
}

function Turns() {
  const { tokens, up_next, clock, seat, waiting } = clockView();
  const asked = waiting?.is_ruling ? undefined : lookUp(tokens, waiting?.token);
  const now = asked ?? lookUp(tokens, clock?.acting);
  const isMine = now?.owner === seat && !isReplaying.value;
  const [mine, theirs] = asked ? ["Your answer", "Waiting for"] : ["Your turn", "Now"];
  return (
    <div class="turns">
      <strong class={isMine ? "now mine" : "now"} role="status">
        <small>{isMine ? mine : isReplaying.value ? "Then" : theirs}</small>
        {now && <Emblem of={now} />}
        <span>{now?.name ?? (isGm.value && !waiting ? "Nobody can act" : "The GM")}</span>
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
                <button class="link" onClick={() => selectOne(id)}>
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
  const { clock, paused, backstage } = table.value;
  return (
    <>
      {clock ? (
        <IconButton icon={Flag} label="End combat" onClick={() => send({ do: "end_combat" })} />
      ) : (
        !backstage && (
          <button class="primary" onClick={() => void send({ do: "start_combat" })}>
            <Swords /> Start combat
          </button>
        )
      )}
      <IconButton
        icon={paused ? Play : Pause}
        label={paused ? "Resume the table" : "Pause the table"}
        onClick={() => send({ do: "pause", on: !paused })}
      />
      <button onClick={() => (isInviting.value = true)}>
        <UserPlus /> Invite
      </button>
      {isInviting.value && <InviteDialog onClose={() => (isInviting.value = false)} />}
    </>
  );
}
