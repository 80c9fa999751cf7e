import { History, Play, X } from "lucide-preact";
import { game } from "../../games";
import { withSpaces } from "../../ui/text";
import { Dialog, IconButton } from "../../ui/controls";
import { startReplay } from "../replay/replay";
import { table } from "../../state/view";
import { Lines } from "./Log";
import { closeDialog, openDialog } from "../../state/panels";
import { absence, markCaughtUp, missedEntries } from "./bookmark";

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

function ago(time: number): string {
  const gone = Date.now() - time;
  const [unit, length] = UNITS.find(([, length]) => gone >= length) ?? UNITS[2];
  return new Intl.RelativeTimeFormat("en").format(-Math.round(gone / length), unit);
}

function dismissCatchUp(): void {
  markCaughtUp();
  closeDialog();
}

export function MissedBanner() {
  const count = missedEntries.value.length;
  if (!count) return null;
  return (
    <p class="banner missed">
      <History /> {count === 1 ? "One thing" : `${count} things`} happened while you were away.
      <button class="chip primary" onClick={() => (openDialog.value = "missed")}>
        Catch up
      </button>
      <IconButton icon={X} label="Dismiss" onClick={dismissCatchUp} />
    </p>
  );
}

export function MissedDialog() {
  const { tokens, seat } = table.value;
  const left = absence.value;
  if (!left) return null;
  const own = Object.values(tokens).filter(({ owner }) => seat && owner === seat);
  return (
    <Dialog
      title={left.at ? `Since you left, ${ago(left.at)}` : "Since you last did anything"}
      class="reading"
      onClose={dismissCatchUp}
    >
      <section class="log" aria-label="What happened" tabIndex={0}>
        {missedEntries.value.map((entry) => (
          <article key={entry.seq}>
            <Lines entry={entry} />
          </article>
        ))}
      </section>
      {own.map((token) => (
        <p key={token.id} class="notice">
          <b>{token.name}</b> now has{" "}
          {[
            ...game.value.vitals(token).map(({ label, value, max }) => `${value}/${max} ${label}`),
            ...token.conditions.map((condition) => `is ${withSpaces(condition)}`),
          ].join(", ")}
          .
        </p>
      ))}
      <div class="row ends">
        <button
          onClick={() => {
            dismissCatchUp();
            void startReplay(left.seq);
          }}
        >
          <Play /> Watch it on the map
        </button>
        <button class="primary" onClick={dismissCatchUp}>
          Back to the table
        </button>
      </div>
    </Dialog>
  );
}
