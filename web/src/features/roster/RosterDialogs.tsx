import { useEffect } from "preact/hooks";
import { storageKey } from "../../state/storageKey";
import { lookUp } from "../../ui/lookUp";
import { importJob } from "../map-import/importJob";
import { hasUnsavedEdits } from "./drafts";
import { knownRoster, withCharacter } from "../../state/knownRoster";
import { imports, listenForDrops, openSheet, showsRoster } from "./roster";
import { onDemand } from "../../ui/onDemand";

const MapImport = onDemand(async () => (await import("../map-import/MapImport")).MapImport);
const ImportDialog = onDemand(async () => (await import("./ImportDialog")).ImportDialog);
const RosterDialog = onDemand(async () => (await import("./RosterDialog")).RosterDialog);
const SheetDialog = onDemand(async () => (await import("./SheetDialog")).SheetDialog);

/** Opens the sheet that this tab was editing when it was reloaded. */
function reopenAfterReload(): void {
  const id = sessionStorage.getItem(storageKey("sheet"));
  if (id && hasUnsavedEdits(id)) withCharacter(id, () => (openSheet.value = id));
}

export function RosterDialogs() {
  useEffect(listenForDrops, []);
  useEffect(reopenAfterReload, []);
  const id = openSheet.value;
  const listing = lookUp(knownRoster.value, id);
  return (
    <>
      {showsRoster.value && <RosterDialog />}
      {id && listing && <SheetDialog key={id} id={id} listing={listing} />}
      {importJob.value && <MapImport />}
      {imports.value.length > 0 && <ImportDialog />}
    </>
  );
}
