import { useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { call } from "../api";
import { Dialog } from "../parts/controls";
import { complain } from "../parts/toasts";
import { link, seatKey } from "../table/connection";
import type { ServerAddresses } from "../wire";
import { reach } from "./address";
import { Directions, Whereabouts } from "./Directions";
import "./inviting.css";
import { post, useNewKey } from "./links";
import { Seats } from "./Seats";
import { SharedLink } from "./SharedLink";

export function InviteDialog({ onClose }: { onClose: () => void }) {
  const { key, make, forget } = useNewKey("invitation");
  useEffect(() => void make(), []);
  // The directions may have had the server restarted, so ask again whenever it is back.
  useSignalEffect(() => {
    if (link.value === "live")
      call<ServerAddresses>(seatKey.value, "reach").then((now) => (reach.value = now), complain);
  });
  const isClosed = key === "";
  return (
    <Dialog title="Invite your players" class="inviting" onClose={onClose}>
      <Whereabouts />
      <Directions />
      <div class="row">
        <p class="grow">
          {isClosed
            ? "The invitation is closed: its links no longer work."
            : "Send everyone this link. Each types a name and takes a free hero."}
        </p>
        <button
          onClick={() => void (isClosed ? make() : post("close-invitation").then(forget, complain))}
        >
          {isClosed ? "Invite again" : "Stop inviting"}
        </button>
      </div>
      {key && reach.value && <SharedLink label="Invitation" linkKey={key} />}
      <Seats onRemoved={forget} />
    </Dialog>
  );
}
