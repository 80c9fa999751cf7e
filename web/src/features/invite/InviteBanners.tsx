import { Unplug } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { SeatRequests, watchSeatRequests } from "./SeatRequests";
import { isInviting, sharing, watchSharing } from "./sharing";

/** The GM's banners for a returning player and a dropped tunnel. The Invite dialog has its own. */
export function InviteBanners() {
  useEffect(watchSharing, []);
  useEffect(watchSeatRequests, []);
  if (isInviting.value) return null;
  const tunnel = sharing.value?.tunnel;
  return (
    <>
      {(tunnel?.state === "failed" || tunnel?.state === "reconnecting") && (
        <p class="banner bad">
          <Unplug /> {tunnel.text}
          <button onClick={() => (isInviting.value = true)}>Details</button>
        </p>
      )}
      <SeatRequests most={1} />
    </>
  );
}
