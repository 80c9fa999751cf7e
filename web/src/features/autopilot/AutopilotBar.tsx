import { Bot, Lightbulb, Play, Square, X } from "lucide-preact";
import { send } from "../../state/commands";
import { isOnlooker } from "../../state/focus";
import { isGm, table } from "../../state/view";
import { IconButton } from "../../ui/controls";
import type { AutopilotView } from "../../wire";
import { suggestionKey } from "./autopilot";
import { isAutopilotsTurn, selfPlaying } from "./orders";
import { playSuggestion, setWantsSuggestions, suggestion, wantsSuggestions } from "./suggestion";
import "./autopilot.css";

const PACES: Record<AutopilotView["pace"], string> = {
  slow: "Slow",
  steady: "Steady",
  quick: "Quick",
};

const WHY_STOPPED: Record<NonNullable<AutopilotView["stopped"]>, string> = {
  by_gm: "The autopilot is stopped.",
  undo: "The autopilot stopped when you went back.",
  over: "The autopilot stopped: nobody is left to fight.",
  unattended: "The autopilot stopped after playing alone for a long time.",
  stuck: "The autopilot stopped: it found nothing that it could do.",
};

/** Shows the suggestion, and the state of the autopilot, in a corner of the map. */
export function AutopilotBar() {
  return (
    <div class="autopilot-corner">
      {isGm.value ? (
        <>
          <SuggestionBar />
          <RunningBar />
        </>
      ) : (
        <HandedOverBar />
      )}
    </div>
  );
}

function SuggestionBar() {
  if (!wantsSuggestions.value)
    return (
      <div class="autopilot-bar closed">
        <IconButton
          icon={Lightbulb}
          label="Show suggestions"
          onClick={() => setWantsSuggestions(true)}
        />
      </div>
    );
  if (!suggestion.value) return null;
  return (
    <section class="autopilot-bar" aria-label="Suggestion">
      <Lightbulb />
      <p>{suggestion.value.reason}</p>
      <button onClick={() => void playSuggestion()}>
        Do it {suggestionKey.value && <kbd>N</kbd>}
      </button>
      <IconButton icon={X} label="Hide suggestions" onClick={() => setWantsSuggestions(false)} />
    </section>
  );
}

function RunningBar() {
  const { autopilot, clock, paused } = table.value;
  const count = selfPlaying.value.length;
  if (!count || !clock) return null;
  const { pace, stopped } = autopilot;
  const running = paused ? "The autopilot is paused." : `${count} on autopilot`;
  return (
    <section
      class={isAutopilotsTurn.value || stopped ? "autopilot-bar lit" : "autopilot-bar"}
      aria-label="Autopilot"
    >
      <Bot />
      <p>{stopped ? WHY_STOPPED[stopped] : running}</p>
      {!stopped && (
        <select
          aria-label="Pace"
          value={pace}
          onChange={({ currentTarget }) => {
            void send({ do: "run_autopilot", pace: currentTarget.value as typeof pace });
            currentTarget.blur();
          }}
        >
          {Object.entries(PACES).map(([key, label]) => (
            <option key={key} value={key}>
              {label}
            </option>
          ))}
        </select>
      )}
      <button onClick={() => void send({ do: "run_autopilot", on: !!stopped })}>
        {stopped ? <Play /> : <Square />} {stopped ? "Carry on" : "Stop"}
      </button>
      {stopped === "over" && (
        <button class="primary" onClick={() => void send({ do: "end_combat" })}>
          End the fight
        </button>
      )}
    </section>
  );
}

function HandedOverBar() {
  const tokens = selfPlaying.value;
  if (!tokens.length) return null;
  const names =
    tokens.length > 2 ? `${tokens.length} of yours` : tokens.map(({ name }) => name).join(" and ");
  const targets = tokens.map(({ id }) => id);
  return (
    <section class="autopilot-bar lit" aria-label="Autopilot">
      <Bot />
      <p>
        The autopilot plays {names}
        {table.value.autopilot.stopped && ", once the GM starts it again"}.
      </p>
      {!isOnlooker.value && (
        <button onClick={() => void send({ do: "autopilot", targets, on: false })}>
          Take over
        </button>
      )}
    </section>
  );
}
