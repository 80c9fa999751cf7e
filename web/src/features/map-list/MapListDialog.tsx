import { FolderOpen, LibraryBig, SquarePen, Trash2, Undo2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { callApi } from "../../state/api";
import { importMap, importJob, MAP_FILES } from "../map-import/importJob";
import { askToConfirm } from "../../ui/confirm";
import { Dialog, FileButton, IconButton } from "../../ui/controls";
import { oneAtATime } from "../../ui/doubleClicks";
import { showError } from "../../ui/toasts";
import { send } from "../../state/commands";
import { table } from "../../state/view";
import { seatKey, setViewpoint } from "../../state/connection";
import { LibraryDialog } from "../library/LibraryDialog";
import { AddSceneButton } from "../scenes/SceneButtons";
import { MapRow } from "./MapRow";

/** Adds a map. A blank one is opened at once, ready to draw on. */
const addMap = oneAtATime(async (from: string | null, onOpened: () => void) => {
  const added = await send({ do: "add_map", from });
  if (added && !from) {
    void setViewpoint({ map: added.id });
    onOpened();
  }
});

export function MapListDialog({ onClose }: { onClose: () => void }) {
  const [encounters, setEncounters] = useState<Record<string, string>>({});
  const [showsLibrary, setShowsLibrary] = useState(false);
  useEffect(
    () =>
      void callApi<typeof encounters>(seatKey.value, "encounters").then(setEncounters, showError),
    [],
  );

  // An import has its own dialog, so close this one when it starts.
  const isImporting = !!importJob.value;
  useEffect(() => {
    if (isImporting) onClose();
  }, [isImporting]);

  return (
    <Dialog title="Maps" class="map-list" onClose={onClose}>
      <ul aria-label="This table's maps">
        {Object.entries(table.value.maps).map(([id, title]) => (
          <MapRow key={id} {...{ id, title }} onDone={onClose} />
        ))}
      </ul>
      <h3>Add a map</h3>
      <p class="hint">Players see nothing of it until you bring them there.</p>
      <div class="chips">
        <FileButton accept={MAP_FILES} multiple onFiles={(files) => importMap(...files)}>
          <FolderOpen /> From a file or picture
        </FileButton>
        <button onClick={() => void addMap(null, onClose)}>
          <SquarePen /> Blank, to draw on
        </button>
        <button onClick={() => setShowsLibrary(true)}>
          <LibraryBig /> From the library
        </button>
        <AddSceneButton />
      </div>
      <h3>Or an encounter, ready to run</h3>
      <div class="chips" role="group" aria-label="Bundled encounters">
        {Object.entries(encounters).map(([name, title]) => (
          <button key={name} class="chip" onClick={() => void addMap(name, onClose)}>
            {title}
          </button>
        ))}
      </div>
      <DiscardedMaps />
      {showsLibrary && <LibraryDialog kind="map" onClose={() => setShowsLibrary(false)} />}
    </Dialog>
  );
}

async function eraseMap(target: string, title: string) {
  const text = "Its picture and its save points go too. This cannot be undone.";
  if (await askToConfirm({ title: `Erase “${title}”?`, text, action: "Erase it for good" }))
    await callApi(seatKey.value, "erase-map", { target }).catch(showError);
}

function DiscardedMaps() {
  const newestFirst = Object.entries(table.value.discarded_maps).sort(
    ([, a], [, b]) => b.seq - a.seq,
  );
  if (!newestFirst.length) return null;
  return (
    <>
      <h3>Discarded maps</h3>
      <ul class="discarded" aria-label="Discarded maps">
        {newestFirst.map(([id, { title, seq }]) => (
          <li key={seq} class="row">
            <span class="grow">{title}</span>
            <button onClick={() => void send({ do: "restore_map", seq })}>
              <Undo2 /> Bring it back
            </button>
            <IconButton icon={Trash2} label="Erase for good" onClick={() => eraseMap(id, title)} />
          </li>
        ))}
      </ul>
    </>
  );
}
