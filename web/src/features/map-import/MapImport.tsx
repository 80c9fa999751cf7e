import { ArrowRight, Eye, Users } from "lucide-preact";
import { linkTo } from "../../state/api";
import { bringPlayersTo } from "../../state/changeMap";
import { Dialog } from "../../ui/controls";
import { table } from "../../state/view";
import { setViewpoint } from "../../state/connection";
import type { MapReport } from "../../wire";
import { importJob, startNextImport } from "./importJob";
import { Layout } from "./Layout";
import { Notes, Status } from "./fields";
import "./map-import.css";

export function MapImport() {
  if (!importJob.value) return null;
  const { file, preview, report, problem } = importJob.value;
  const isLayingOut = preview && !report;
  return (
    <Dialog
      key={file}
      title="Import a map"
      class={isLayingOut ? "map-import wide" : "map-import"}
      onClose={startNextImport}
    >
      {report ? (
        <Report report={report} />
      ) : preview ? (
        <Layout
          key={`${preview.source} ${preview.size.join()}`}
          job={importJob.value}
          preview={preview}
        />
      ) : (
        <>
          <strong>{file.name}</strong>
          <Status job={importJob.value} />
          {problem && <p class="hint">Nothing has been changed.</p>}
        </>
      )}
    </Dialog>
  );
}

function Report({ report: { id, key, title, found, notes } }: { report: MapReport }) {
  return (
    <>
      <p>
        <strong>{title}</strong> is ready: {found}
        {!key && " The players cannot see it yet."}
      </p>
      <Notes notes={notes} />
      {key ? (
        <button class="primary large" autofocus onClick={() => location.assign(linkTo(key))}>
          Open the table <ArrowRight />
        </button>
      ) : (
        <div class="row">
          <button
            class="primary"
            onClick={() => {
              void setViewpoint({ map: id! });
              startNextImport();
            }}
          >
            <Eye /> Prepare it unseen
          </button>
          {!table.value.clock && (
            <button
              onClick={() => void bringPlayersTo(id!).then((done) => done && startNextImport())}
            >
              <Users /> Bring the players
            </button>
          )}
        </div>
      )}
    </>
  );
}
