import { FileUp, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { callApi } from "../../state/api";
import { askToConfirm } from "../../ui/confirm";
import { Dialog, FileButton, IconButton } from "../../ui/controls";
import { showError } from "../../ui/toasts";
import type { LibraryItem } from "../../wire";
import { LibraryList, useLibrary } from "./LibraryList";

/** Lets the host add character files to the library, and remove what is in it. */
export function HostLibrary({ hostKey, onClose }: { hostKey: string; onClose: () => void }) {
  const { contents, refresh } = useLibrary(hostKey);
  const [news, setNews] = useState("");

  async function add(files: File[]) {
    const problems: string[] = [];
    for (const file of files) {
      setNews(`Reading ${file.name}…`);
      await callApi(hostKey, "library/characters", file).catch((error: Error) =>
        problems.push(`${file.name}: ${error.message}`),
      );
    }
    setNews([`Added ${files.length - problems.length} of ${files.length}.`, ...problems].join(" "));
    await refresh();
  }
  async function remove({ id, name }: LibraryItem) {
    const text = "Tables keep the copies that they have taken. This cannot be undone.";
    if (await askToConfirm({ title: `Remove “${name}”?`, text, action: "Remove it" }))
      await callApi(hostKey, "library/remove", { id }).then(refresh, showError);
  }
  return (
    <Dialog title="Library" class="library" onClose={onClose}>
      <p class="hint">
        Every table's GM can take copies of these. You can also put a character or a map here from
        its row at a table. A file replaces an earlier file's character of the same name.
      </p>
      <div class="row">
        <FileButton multiple accept=".hdc,.json" onFiles={add}>
          <FileUp /> Add character files
        </FileButton>
        <small role="status">{news}</small>
      </div>
      {contents && (
        <LibraryList
          {...contents}
          action={(item) => (
            <IconButton icon={Trash2} label="Remove" onClick={() => remove(item)} />
          )}
        />
      )}
    </Dialog>
  );
}
