import { ArrowRight, Eye, Users } from "lucide-preact";
import { linkTo } from "../api";
import { bringPlayersTo } from "../atlas/bringing";
import { Dialog } from "../parts/controls";
import { lookAt, table } from "../table/connection";
import type { MapReport } from "../wire";
import { job, next } from "./importing";
import "./importing.css";
import { Layout } from "./Layout";
import { Notes, Status } from "./parts";

export function MapImport() {
  if (!job.value) return null;
  const { file, preview, report, problem } = job.value;
  const isLayingOut = preview && !report;
  return (
    <Dialog
      key={file}
      title="Import a map"
      class={isLayingOut ? "map-import wide" : "map-import"}
      onClose={next}
    >
      {report ? (
        <Report report={report} />
      ) : preview ? (
        <Layout job={job.value} preview={preview} />
      ) : (
        <>
          <strong>{file.name}</strong>
          <Status job={job.value} />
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
          <button class="primary" onClick={() => (void lookAt({ map: id! }), next())}>
            <Eye /> Prepare it unseen
          </button>
          {!table.value.clock && (
            <button onClick={() => void bringPlayersTo(id!).then((done) => done && next())}>
              <Users /> Bring the players
            </button>
          )}
        </div>
      )}
    </>
  );
}
