import { useEffect } from "preact/hooks";
import { Dialog } from "../../ui/controls";
import { showError } from "../../ui/toasts";
import { table } from "../../state/view";
import { audienceOf } from "./address";
import { FreeHeroes } from "./FreeHeroes";
import { post, useNewKey } from "./links";
import { Openings } from "./Openings";
import { SeatRequests } from "./SeatRequests";
import { Seats } from "./Seats";
import { SharedLink } from "./SharedLink";
import { linkOrigin, sharing } from "./sharing";

export function InviteDialog({ onClose }: { onClose: () => void }) {
  const { key, make, forget } = useNewKey("invitation");
  useEffect(() => void make(), []);
  const isClosed = key === "";
  const hasPlayers = Object.values(table.value.seats).some(({ watches }) => !watches);
  const worksOnlyHere = linkOrigin.value && audienceOf(linkOrigin.value) === "here";
  return (
    <Dialog title="Invite your players" class="inviting" onClose={onClose}>
      {sharing.value && <Openings status={sharing.value} />}
      {!sharing.value && worksOnlyHere && (
        <p class="notice">
          Only the host can open Hexfall to other computers. If that is you, open the link that
          Hexfall printed when it started in this browser, and come back here.
        </p>
      )}
      <div class="row">
        <p class="grow">
          {isClosed
            ? "The invitation is closed: its links no longer work."
            : hasPlayers
              ? "Send everyone this link. New players take a free hero. Returning ones pick their name, and you let them in."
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
      {key && <SharedLink label="Invitation" linkKey={key} />}
      <FreeHeroes />
      <h3>At the table</h3>
      <div class="seat-requests" aria-live="polite">
        <SeatRequests />
      </div>
      <Seats onRemoved={forget} />
    </Dialog>
  );
}
