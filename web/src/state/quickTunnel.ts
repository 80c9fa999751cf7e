/** Explains the limits of a quick tunnel, or of a proxy, to somebody who has come through it. */

const isThroughTunnel = location.hostname.endsWith(".trycloudflare.com");

export const LOST_TUNNEL_ADVICE =
  isThroughTunnel && "If this goes on, the address has changed: ask the GM for a new invitation.";

const QUICK_TUNNEL_BYTES = 100e6;
const ADVICE = "Use a smaller file, or ask the host to import it on their own computer.";

export const TOO_BIG_FOR_PROXY = `That file is too large for the proxy or tunnel in front of Hexfall. ${ADVICE}`;

/** Says why a file cannot be sent. Cloudflare may just hang up on one, so this is asked first. */
export function tunnelRefusal({ size }: Blob): string | null {
  if (size <= QUICK_TUNNEL_BYTES || !isThroughTunnel) return null;
  return `That file is ${Math.ceil(size / 1e6)} MB, and the tunnel carries at most ${QUICK_TUNNEL_BYTES / 1e6} MB. ${ADVICE}`;
}
