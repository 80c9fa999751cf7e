import { Globe, Monitor, Wifi } from "lucide-preact";
import { linkTo } from "../../state/api";
import { CopyField } from "../../ui/controls";
import { audienceOf } from "./address";
import { QrCode } from "./QrCode";
import { linkOrigin, sharing } from "./sharing";

const AUDIENCE_NOTES = {
  here: [Monitor, "This link works only on this computer."],
  network: [Wifi, "This link works on your local network, and not beyond it."],
  internet: [Globe, "This link has a public address, for friends anywhere."],
} as const;

/** Shows a link to share, with a QR code if a phone could open it. */
export function SharedLink({ label, linkKey }: { label: string; linkKey: string }) {
  if (!linkOrigin.value) return null;
  const { tunnel, lasting_address } = sharing.value ?? {};
  // The link is about to change, so it must not be copied yet.
  if (!lasting_address && (tunnel?.state === "starting" || tunnel?.state === "missing"))
    return <small>The link appears here when the tunnel is open.</small>;
  const link = linkTo(linkKey, linkOrigin.value);
  const audience = audienceOf(linkOrigin.value);
  const [Icon, words] = AUDIENCE_NOTES[audience];
  return (
    <div class="shared-link">
      <div>
        <CopyField key={link} label={label} text={link} />
        <p class={`works ${audience}`} role="status">
          <Icon /> {words}
        </p>
        {audience === "internet" && link.startsWith("http:") && (
          <p class="problem">It is not HTTPS, so anybody on the way can read it and use it.</p>
        )}
        {audience !== "here" && <small>A phone's camera opens the code.</small>}
      </div>
      {audience !== "here" && <QrCode text={link} label="QR code of the link" />}
    </div>
  );
}
