/** What the server says of its addresses, and the host's requests to open and close them. */
import { batch, computed, effect, signal } from "@preact/signals";
import { callApi, isUnauthorised, savedKeys } from "../../state/api";
import { connectionStatus, seatKey } from "../../state/connection";
import type { ServerAddresses, SharingStatus } from "../../wire";

const DIALOG_POLL_MS = 700;
const TUNNEL_POLL_MS = 4000;

/** Null unless this browser is the host's. */
export const sharing = signal<SharingStatus | null>(null);
/** The address that links use. It is null until the server has answered. */
export const linkOrigin = signal<string | null>(null);
export const isInviting = signal(false);

let latestRequest = 0;
let changesUnderWay = 0;

function show(status: SharingStatus | null, address: string | null) {
  batch(() => {
    sharing.value = status;
    linkOrigin.value = address ?? location.origin;
  });
}

async function hostStatus(): Promise<SharingStatus | null> {
  if (!savedKeys.hostKey) return null;
  return callApi<SharingStatus>(savedKeys.hostKey, "sharing").catch((error) => {
    if (isUnauthorised(error)) return null;
    throw error;
  });
}

async function refresh(): Promise<void> {
  if (changesUnderWay) return;
  const request = ++latestRequest;
  const status = await hostStatus();
  if (!status && !isInviting.peek()) return;
  const { link_address } = status ?? (await callApi<ServerAddresses>(seatKey.peek(), "reach"));
  if (request === latestRequest) show(status, link_address);
}

export async function changeSharing(
  ...[route, body]:
    ["network" | "lasting-address", { address: string | null }] | ["tunnel", { open: boolean }]
): Promise<void> {
  latestRequest++;
  changesUnderWay++;
  try {
    const status = await callApi<SharingStatus>(savedKeys.hostKey, `sharing/${route}`, body);
    show(status, status.link_address);
  } finally {
    changesUnderWay--;
  }
}

const hasTunnel = computed(() => (sharing.value?.tunnel.state ?? "closed") !== "closed");

/** Keeps the status fresh while the dialog or a tunnel is open. Returns a function that stops it. */
export const watchSharing = () =>
  effect(() => {
    if (connectionStatus.value !== "live") return;
    const wait = isInviting.value ? DIALOG_POLL_MS : hasTunnel.value && TUNNEL_POLL_MS;
    let timer = 0;
    let isStopped = false;
    async function poll() {
      await refresh().catch(() => null); // a lost server has its own banner
      if (wait && !isStopped) timer = setTimeout(() => void poll(), wait);
    }
    void poll();
    return () => {
      isStopped = true;
      clearTimeout(timer);
    };
  });
