import { Drama } from "lucide-preact";
import { setViewpoint } from "../../state/connection";
import { table } from "../../state/view";
import { isRehearsing } from "./rehearsing";

/** Shows a map to the GM, with the rehearsal card open. */
export function RehearseButton({ map, onDone }: { map: string; onDone: () => void }) {
  async function open() {
    const { map_id, map_in_play } = table.value;
    onDone();
    if (map !== map_id) await setViewpoint(map === map_in_play ? {} : { map });
    isRehearsing.value = true;
  }
  return (
    <button
      aria-label="Rehearse the fight"
      title="Have the computer play this fight many times"
      onClick={() => void open()}
    >
      <Drama /> Rehearse
    </button>
  );
}
