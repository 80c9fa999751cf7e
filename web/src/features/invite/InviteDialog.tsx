import { useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { callApi } from "../../state/api";
import { Dialog } from "../../ui/controls";
import { showError } from "../../ui/toasts";
import { connectionStatus, seatKey } from "../../state/connection";
import type { ServerAddresses } from "../../wire";
import { serverAddresses } from "./address";
import { Directions, AudiencePicker } from "./Directions";
import { post, useNewKey } from "./links";
import { Seats } from "./Seats";
import { SharedLink } from "./SharedLink";

export function InviteDialog({ onClose }: { onClose: () => void }) {
  const { key, make, forget } = useNewKey("invitation");
  useEffect(() => void make(), []);
  // The GM may have restarted the server as directed, so fetch its addresses on each reconnection.
  useSignalEffect(() => {
    if (connectionStatus.value === "live")
      callApi<ServerAddresses>(seatKey.value, "reach").then(
        (now) => (serverAddresses.value = now),
        showError,
      );
  });
  const isClosed = key === "";
  return (
    <Dialog title="Invite your players" class="inviting" onClose={onClose}>
      <AudiencePicker />
      <Directions />
      <div class="row">
        <p class="grow">
          {isClosed
            ? "The invitation is closed: its links no longer work."
            : "Send everyone this link. Each types a name and takes a free hero."}
        </p>
        <button
          onClick={() =>
            void (isClosed ? make() : post("close-invitation").then(forget, showError))
          }
        >
          {isClosed ? "Invite again" : "Stop inviting"}
        </button>
      </div>
      {key && serverAddresses.value && <SharedLink label="Invitation" linkKey={key} />}
      <Seats onRemoved={forget} />
    </Dialog>
  );
}
