import { Drama } from "lucide-preact";
import { setViewpoint } from "../../state/connection";
import { table } from "../../state/view";
import { IconButton } from "../../ui/controls";
import { isRehearsing } from "./rehearsing";

/** Shows a map to the GM, with the rehearsal card open. */
export function RehearseButton(props: { map: string; disabled: boolean; onDone: () => void }) {
  const { map, disabled, onDone } = props;
  async function open() {
    const { map_id, map_in_play } = table.value;
    onDone();
    if (map !== map_id) await setViewpoint(map === map_in_play ? {} : { map });
    isRehearsing.value = true;
  }
  return <IconButton icon={Drama} label="Rehearse the fight" disabled={disabled} onClick={open} />;
}
