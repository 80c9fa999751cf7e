import { Check, LibraryBig } from "lucide-preact";
import { useState } from "preact/hooks";
import { callApi, savedKeys } from "../../state/api";
import { seatKey } from "../../state/connection";
import { IconButton } from "../../ui/controls";
import { showError } from "../../ui/toasts";
import type { SeatInfo } from "../../wire";

type Thing = { character: string } | { map: string };

/** Puts a character or a map in the library. Only the host's browser has this button. */
export function ShareButton({ thing, disabled }: { thing: Thing; disabled?: boolean }) {
  const [isDone, setDone] = useState(false);
  if (!savedKeys.hostKey) return null;
  async function share() {
    const { table } = await callApi<SeatInfo>(seatKey.value, "key");
    await callApi(savedKeys.hostKey, `tables/${table}/to-library`, thing);
    setDone(true);
  }
  return (
    <IconButton
      icon={isDone ? Check : LibraryBig}
      label={isDone ? "It is in the library" : "Put in the library, for every table's GM"}
      disabled={disabled}
      onClick={() => share().catch(showError)}
    />
  );
}
