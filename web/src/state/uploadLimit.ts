/** Explains uploads that a tunnel or a proxy will not carry. */

const QUICK_TUNNEL_BYTES = 100e6;
const ADVICE = "Use a smaller file, or ask the host to import it on their own computer.";

export const TOO_BIG_FOR_PROXY = `That file is too large for the proxy or tunnel in front of Hexfall. ${ADVICE}`;

/** Says why a file cannot be sent. Cloudflare may just hang up on one, so this is asked first. */
export function tunnelRefusal({ size }: Blob): string | null {
  if (size <= QUICK_TUNNEL_BYTES || !location.hostname.endsWith(".trycloudflare.com")) return null;
  return `That file is ${Math.ceil(size / 1e6)} MB, and the tunnel carries at most ${QUICK_TUNNEL_BYTES / 1e6} MB. ${ADVICE}`;
}
