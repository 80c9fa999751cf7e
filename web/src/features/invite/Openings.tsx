/** The host's switches that open the server to the local network and to the internet. */
import { Globe, LoaderCircle, type LucideIcon, Wifi } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Chip, CopyField } from "../../ui/controls";
import { showError } from "../../ui/toasts";
import type { NetworkStatus, SharingStatus, TunnelStatus } from "../../wire";
import { LastingAddress } from "./LastingAddress";
import { changeSharing } from "./sharing";

const setNetwork = (address: string | null) =>
  void changeSharing("network", { address }).catch(showError);
const setTunnel = (open: boolean) => void changeSharing("tunnel", { open }).catch(showError);

export function Openings({ status }: { status: SharingStatus }) {
  const { network, tunnel, lasting_address, can_open } = status;
  const offersToOpen = can_open && !lasting_address;
  return (
    <section class="openings" aria-label="Who can reach this server">
      {network && (offersToOpen || network.address) && <Network {...network} />}
      {(offersToOpen || tunnel.state !== "closed") && <Tunnel {...tunnel} />}
      <LastingAddress address={lasting_address} port={network?.port} />
    </section>
  );
}

function Opening(props: {
  icon: LucideIcon;
  name: string;
  isOpen: boolean;
  about: ComponentChildren;
  buttons: ComponentChildren;
  children?: ComponentChildren;
}) {
  return (
    <div class={props.isOpen ? "opening open" : "opening"} role="group" aria-label={props.name}>
      <div class="heading">
        <props.icon />
        <span>
          <strong>{props.name}</strong>
          <small role="status">{props.about}</small>
        </span>
        <span class="row">{props.buttons}</span>
      </div>
      {props.children}
    </div>
  );
}

function describeNetwork({ addresses, address, is_fixed }: NetworkStatus): string {
  if (!address)
    return addresses.length
      ? "For friends on the same Wi-Fi as this computer."
      : "This computer is not on a network.";
  if (!addresses.includes(address)) return `This computer no longer has the address ${address}.`;
  return `Open at ${address}${is_fixed ? ", because Hexfall was started with --host" : ""}.`;
}

function Network(status: NetworkStatus) {
  const { addresses, address, port, is_fixed } = status;
  const isOpen = !!address && addresses.includes(address);
  const [likeliest] = addresses;
  return (
    <Opening
      icon={Wifi}
      name="On my network"
      isOpen={isOpen}
      about={describeNetwork(status)}
      buttons={
        !is_fixed && (
          <>
            {!isOpen && (
              <button disabled={!likeliest} onClick={() => setNetwork(likeliest!)}>
                Open to my network
              </button>
            )}
            {address && <button onClick={() => setNetwork(null)}>Stop sharing</button>}
          </>
        )
      }
    >
      {isOpen && (
        <details>
          <summary>If the link does not open for them</summary>
          <ol>
            <li>Check that they are on the same Wi-Fi, and not on a guest network.</li>
            <li>
              If this computer asks whether Python may accept connections, allow it. Or let TCP port{" "}
              {port} through its firewall.
            </li>
            {addresses.length > 1 && (
              <li>
                Try another of this computer's addresses:
                <span class="chips">
                  {addresses.map((each) => (
                    <Chip key={each} on={each === address} onClick={() => setNetwork(each)}>
                      {each}
                    </Chip>
                  ))}
                </span>
              </li>
            )}
          </ol>
        </details>
      )}
    </Opening>
  );
}

const TUNNEL_SUMMARIES = {
  closed: "For friends anywhere, through a free Cloudflare tunnel. It needs no account.",
  missing: "Waiting for cloudflared to be installed…",
  starting: "Asking Cloudflare for an address…",
  open: "Open until Hexfall stops. A new address may take a minute to work.",
  reconnecting: "Reconnecting…",
  failed: "Not open.",
};

function Tunnel({ state, text, install_command, error }: TunnelStatus) {
  const isBusy = state === "missing" || state === "starting" || state === "reconnecting";
  const hasProblem = state === "failed" || state === "reconnecting";
  return (
    <Opening
      icon={Globe}
      name="On the internet"
      isOpen={state === "open"}
      about={
        <>
          {isBusy && <LoaderCircle class="spinning" />} {TUNNEL_SUMMARIES[state]}
        </>
      }
      buttons={
        <>
          {state === "closed" && (
            <button onClick={() => setTunnel(true)}>Open to the internet</button>
          )}
          {hasProblem && (
            <button onClick={() => setTunnel(true)}>
              {state === "failed" ? "Try again" : "Get a new address"}
            </button>
          )}
          {state !== "closed" && (
            <button onClick={() => setTunnel(false)}>
              {state === "open" || state === "reconnecting" ? "Stop sharing" : "Cancel"}
            </button>
          )}
        </>
      }
    >
      {install_command && (
        <>
          <p>{text}</p>
          <CopyField label="Install command" text={install_command} />
          <small>Paste it into a terminal on the server's computer. The tunnel then opens.</small>
        </>
      )}
      {hasProblem && <p class="problem">{text}</p>}
      {error && (
        <small>
          cloudflared said: <samp>{error}</samp>
        </small>
      )}
    </Opening>
  );
}
