import { FileText, Pencil, Printer, X } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { game } from "../../games";
import { send } from "../../state/commands";
import { controls, isOnlooker } from "../../state/focus";
import { isReplaying, log, table } from "../../state/view";
import { Dialog, IconButton } from "../../ui/controls";
import { Emblem } from "../../ui/Emblem";
import { lookUp } from "../../ui/lookUp";
import { Terms } from "../../ui/Terms";
import type { Command, ShownSheet } from "../../wire";
import { needsAttention } from "../alerts/notifications";
import { Report } from "../roster/ImportDialog";
import { characterOf, openSheet, shownSheet } from "../roster/roster";
import { knownRoster } from "../../state/knownRoster";
import { LastRoll } from "../roster/LastRoll";
import { coversTheMap, sheetReply, sheetToken } from "./sheetActions";
import { SheetSection } from "./SheetSection";
import "./play-sheet.css";

const close = () => (shownSheet.value = null);

/** The sheet to play from: beside the map, or over it on a small screen. */
export function PlaySheet() {
  const id = shownSheet.value;
  const who = sheetToken.value ?? lookUp(knownRoster.value, id);
  const panel = useRef<HTMLElement>(null);
  const [showsReport, setShowsReport] = useState(false);
  const isAsked = needsAttention.value && !!table.value.waiting;
  useEffect(() => {
    if (isAsked && coversTheMap()) close();
  }, [isAsked]);
  useEffect(() => {
    if (!who) close();
  }, [!who]);
  useEffect(() => panel.current?.focus(), [id]);
  if (id === null || !who || isReplaying.value) return null;

  const reply = sheetReply.value;
  const shown = reply?.ok ? reply.result : null;
  const character = lookUp(knownRoster.value, id) ? id : characterOf(id);
  return (
    <aside
      ref={panel}
      class="play-sheet"
      aria-label={`${who.name}'s sheet`}
      tabIndex={-1}
      onKeyDown={(event) => event.key === "Escape" && coversTheMap() && close()}
    >
      <header class="row">
        <Emblem of={who} />
        <div class="grow">
          <h2>{who.name}</h2>
          <small>{shown?.about}</small>
        </div>
        {character && !isOnlooker.value && (
          <button onClick={() => (openSheet.value = character)}>
            <Pencil /> Edit
          </button>
        )}
        {shown?.report && (
          <IconButton icon={FileText} label="Import report" onClick={() => setShowsReport(true)} />
        )}
        <IconButton icon={Printer} label="Print" onClick={() => print()} />
        <IconButton icon={X} label="Close the sheet" onClick={close} />
      </header>
      {shown ? (
        <Contents key={id} shown={shown} />
      ) : (
        <p class="hint">{reply && !reply.ok ? reply.error : "Reading…"}</p>
      )}
      {showsReport && shown?.report && (
        <Dialog title="Import report" class="imports" onClose={() => setShowsReport(false)}>
          <section>
            <Report report={shown.report} isOpen />
          </section>
        </Dialog>
      )}
    </aside>
  );
}

function Contents({ shown: { sheet } }: { shown: ShownSheet }) {
  const token = sheetToken.value;
  const [rolledAfter, setRolledAfter] = useState<number | null>(null);
  const vitals = (token ? game.value.vitals(token) : []).map(({ label, value, max }) => ({
    label,
    value: `${value}/${max}`,
  }));
  function roll(command: Record<string, unknown>) {
    setRolledAfter(log.value.at(-1)?.seq ?? 0);
    void send(command as unknown as Command);
  }
  const onRoll = token && controls(token) && !isOnlooker.value ? roll : undefined;
  const sections = (isNarrow: boolean) =>
    sheet.sections
      .filter(({ is_narrow }) => is_narrow === isNarrow)
      .map((section) => <SheetSection key={section.title} section={section} onRoll={onRoll} />);
  return (
    <>
      <div class="contents" role="group" aria-label="The sheet" tabIndex={0}>
        <Terms terms={sheet.headline} class="headline" />
        <Terms terms={vitals} class="headline current" />
        <div class="columns">{sections(true)}</div>
        <div class="lists">
          {sections(false)}
          {sheet.notes && (
            <section aria-label="Background and notes">
              <h3>Background and notes</h3>
              <p class="notes">{sheet.notes}</p>
            </section>
          )}
        </div>
      </div>
      <div class="last-roll" role="status">
        <LastRoll after={rolledAfter} />
      </div>
    </>
  );
}
