import { Drama, Play, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { IconButton } from "../../ui/controls";
import { sentenceCase } from "../../ui/text";
import {
  isLoadingFight,
  rehearsals,
  rehearse,
  type Result,
  running,
  watchFight,
} from "./rehearsal";
import { isRehearsing } from "./rehearsing";
import { Cast, Notes, Wins } from "./Results";
import "./rehearsal.css";

const SIZES = [20, 50, 200, 500];

function close(): void {
  running.value?.cancel();
  isRehearsing.value = false;
}

/** Shows the GM's rehearsal of the map on show. */
export function RehearsalCard() {
  const { latest, previous } = rehearsals.value;
  return (
    <section class="card floating rehearsal" aria-label="Rehearsal">
      <header>
        <Drama />
        <h2>Rehearsal</h2>
        <IconButton icon={X} label="Close the rehearsal" onClick={close} />
      </header>
      <Controls isRepeat={!!latest} />
      <div class="body" tabIndex={0}>
        {latest ? (
          <>
            <Wins {...{ latest, previous }} />
            <p class="hint">People play differently from the computer, so take this as a guide.</p>
            <Cast {...{ latest, previous }} />
            <Notes {...latest} />
            {!running.value && <Watch key={latest.setup.seed} result={latest} />}
          </>
        ) : (
          <p class="hint">
            The computer plays everyone on this map, with the party as they are now. Nothing changes
            at the table, and players see nothing.
          </p>
        )}
      </div>
    </section>
  );
}

function Controls({ isRepeat }: { isRepeat: boolean }) {
  const [fights, setFights] = useState(200);
  const job = running.value;
  if (job)
    return (
      <div class="row">
        <progress class="grow" aria-label="Fights played" value={job.played} max={job.fights} />
        <small>{`${job.played} of ${job.fights}`}</small>
        <button onClick={job.cancel}>Cancel</button>
      </div>
    );
  return (
    <div class="row">
      <select
        aria-label="Fights"
        value={fights}
        onChange={({ currentTarget }) => setFights(Number(currentTarget.value))}
      >
        {SIZES.map((size) => (
          <option key={size} value={size}>{`${size} fights`}</option>
        ))}
      </select>
      <button class="primary grow" onClick={() => void rehearse(fights)}>
        {isRepeat ? "Rehearse again" : "Rehearse"}
      </button>
    </div>
  );
}

function Watch({ result }: { result: Result }) {
  const [run, setRun] = useState(0);
  return (
    <>
      <h3>Watch one</h3>
      <div class="row">
        <select
          class="grow"
          aria-label="The fight to watch"
          value={run}
          onChange={({ currentTarget }) => setRun(Number(currentTarget.value))}
        >
          {result.report.runs.map(({ winner, turns }, index) => (
            <option key={index} value={index}>
              {`${index + 1}: ${winner ? `won by ${sentenceCase(winner)}` : "drawn"} in Turn ${turns}`}
            </option>
          ))}
        </select>
        <button disabled={isLoadingFight.value} onClick={() => void watchFight(result, run)}>
          <Play /> {isLoadingFight.value ? "Loading…" : "Watch"}
        </button>
      </div>
    </>
  );
}
