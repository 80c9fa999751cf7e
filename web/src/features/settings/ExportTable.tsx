import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { downloadFromApi } from "../../state/api";
import { showError } from "../../ui/toasts";
import { table } from "../../state/view";
import { seatKey } from "../../state/connection";

/** Returns an exported table's file name. The browser removes any invalid characters. */
export const fileNameOf = (title: string) => `${title.slice(0, 60)}.hexfall`;

/** The GM's button that downloads the table. */
export function ExportTable() {
  const [isPacking, setPacking] = useState(false);
  async function pack() {
    setPacking(true);
    await downloadFromApi(seatKey.value, "export", fileNameOf(table.value.title)).catch(showError);
    setPacking(false);
  }
  return (
    <div class="row">
      <small class="grow">
        One file with every map, character, picture and secret, and the log. Any Hexfall can import
        it.
      </small>
      <button disabled={isPacking} onClick={() => void pack()}>
        <Download /> {isPacking ? "Packing…" : "Export the table"}
      </button>
    </div>
  );
}
