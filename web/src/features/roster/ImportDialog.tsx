import { MapPin } from "lucide-preact";
import { isGm } from "../../state/view";
import { Dialog } from "../../ui/controls";
import type { FileReport, ImportReport, UpdateOffer } from "../../wire";
import { ConversionChoice } from "./ConversionChoice";
import { startPlacing } from "./placing";
import { importMatched, imports, openCharacter } from "./roster";

export function ImportDialog() {
  const close = () => (imports.value = []);
  return (
    <Dialog title="Import" class="imports" onClose={close}>
      {imports.value.map(({ file, over, offer, update, newTable, report, problem }, index) => (
        <section key={index} aria-label={file.name}>
          <div class="row">
            <strong class="grow">
              {(report ?? offer ?? update)?.name} <small>{file.name}</small>
            </strong>
            {report && (
              <button
                onClick={() => {
                  close();
                  openCharacter(report.id);
                }}
              >
                Open the sheet
              </button>
            )}
            {report && isGm.value && !over && (
              <button onClick={() => startPlacing(report.id)}>
                <MapPin /> Place
              </button>
            )}
          </div>
          {report ? (
            <Report report={report} isOpen={imports.value.length === 1} />
          ) : update ? (
            <UpdateChoice {...{ file, update }} />
          ) : offer ? (
            <ConversionChoice {...{ file, over, offer, newTable }} />
          ) : (
            <p class={problem ? "problem" : "hint"}>{problem ?? "Reading…"}</p>
          )}
        </section>
      ))}
    </Dialog>
  );
}

function UpdateChoice({ file, update }: { file: File; update: UpdateOffer }) {
  return (
    <div class="conversion">
      <p>
        {update.name} is in the roster already. An update keeps wounds, and changes made by hand.
      </p>
      <div class="row ends">
        <button onClick={() => void importMatched(file)}>Add as another</button>
        {Object.entries(update.matches).map(([id, label]) => (
          <button key={id} class="primary" onClick={() => void importMatched(file, id)}>
            Update {label}
          </button>
        ))}
      </div>
    </div>
  );
}

interface ReportProps {
  report: FileReport & Partial<ImportReport>;
  isOpen: boolean;
}

export function Report({ report, isOpen }: ReportProps) {
  const { automated, as_text, notes, kept = [], replaced = [] } = report;
  const parts = {
    "Replaced by the file": replaced,
    "Changed by hand, and kept": kept,
    "Ready to use in a fight": automated,
    "Kept as text": as_text,
    "Worth knowing": notes,
  };
  return (
    <>
      {Object.entries(parts).map(
        ([heading, lines]) =>
          lines.length > 0 && (
            <details key={heading} open={isOpen || lines === notes}>
              <summary>
                {heading} ({lines.length})
              </summary>
              <ul>
                {lines.map((line, index) => (
                  <li key={index}>{line}</li>
                ))}
              </ul>
            </details>
          ),
      )}
    </>
  );
}
