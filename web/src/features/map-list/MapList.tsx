import { Map as MapIcon } from "lucide-preact";
import { useState } from "preact/hooks";
import { onDemand } from "../../ui/onDemand";

const MapListDialog = onDemand(async () => (await import("./MapListDialog")).MapListDialog);

/** The button that opens the GM's list of maps. */
export function MapListButton() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button onClick={() => setOpen(true)}>
        <MapIcon /> Maps
      </button>
      {isOpen && <MapListDialog onClose={() => setOpen(false)} />}
    </>
  );
}
