import { FolderOpen, Map as MapIcon, SquarePen } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../api";
import { importMap, job, MAP_FILES } from "../importing/importing";
import { Dialog, FileButton } from "../parts/controls";
import { complain } from "../parts/toasts";
import { lookAt, seatKey, send, table } from "../table/connection";
import "./atlas.css";
import { MapRow } from "./MapRow";

/** The GM's maps: the one in play, those being prepared, and ways to add another. */
export function Atlas() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button onClick={() => setOpen(true)}>
        <MapIcon /> Maps
      </button>
      {isOpen && <AtlasDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function AtlasDialog({ onClose }: { onClose: () => void }) {
  const [encounters, setEncounters] = useState<Record<string, string>>({});
  const [discarded, setDiscarded] = useState<{ title: string; seq: number } | null>(null);
  useEffect(
    () => void call<typeof encounters>(seatKey.value, "encounters").then(setEncounters, complain),
    [],
  );

  // A file that is chosen here, or dropped here, has a dialog of its own.
  const isImporting = !!job.value;
  useEffect(() => void (isImporting && onClose()), [isImporting]);

  async function add(from: string | null) {
    const added = await send<{ id: string }>({ do: "add_map", from });
    if (added && !from) {
      void lookAt({ map: added.id });
      onClose();
    }
  }
  async function discard(target: string, title: string) {
    const done = await send<{ seq: number }>({ do: "discard_map", target });
    if (done) setDiscarded({ title, seq: done.seq });
  }
  async function restore(seq: number) {
    if (await send({ do: "restore_map", seq })) setDiscarded(null);
  }

  return (
    <Dialog title="Maps" class="atlas" onClose={onClose}>
      <ul aria-label="This table's maps">
        {Object.entries(table.value.maps).map(([id, title]) => (
          <MapRow key={id} {...{ id, title }} onDone={onClose} onDiscard={discard} />
        ))}
      </ul>
      {discarded && (
        <p class="notice row">
          <span class="grow">“{discarded.title}” is discarded.</span>
          <button onClick={() => void restore(discarded.seq)}>Bring it back</button>
        </p>
      )}
      <h3>Add a map</h3>
      <p class="hint">Players see nothing of it until you bring them there.</p>
      <div class="chips">
        <FileButton accept={MAP_FILES} multiple onFiles={(files) => importMap(...files)}>
          <FolderOpen /> From a file or picture
        </FileButton>
        <button onClick={() => void add(null)}>
          <SquarePen /> Blank, to draw on
        </button>
      </div>
      <h3>Or an encounter, ready to run</h3>
      <div class="chips" role="group" aria-label="Bundled encounters">
        {Object.entries(encounters).map(([name, title]) => (
          <button key={name} class="chip" onClick={() => void add(name)}>
            {title}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
