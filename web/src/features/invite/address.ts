/** Chooses the address for shared links, and works out who can reach it. */
import { computed, signal } from "@preact/signals";
import type { ServerAddresses } from "../../wire";

export type Audience = "here" | "network" | "internet";

const LOOPBACK = /^((.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
const PRIVATE_NUMBER =
  /^(10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$|^\[f([cd].|e[89ab]).:/;
const PRIVATE_NAME = /^[^.:]+$|\.(local|lan|home|internal|home\.arpa)$/;

export function audienceOf(origin: string): Audience {
  const { hostname } = new URL(origin);
  if (LOOPBACK.test(hostname)) return "here";
  return PRIVATE_NUMBER.test(hostname) || PRIVATE_NAME.test(hostname) ? "network" : "internet";
}

/** Returns the origin of a pasted address, which may lack its scheme, or null if it is invalid. */
function originOf(text: string, scheme: string): string | null {
  const whole = text.includes("://") ? text.trim() : `${scheme}://${text.trim()}`;
  return /^https?:/i.test(whole) && URL.canParse(whole) ? new URL(whole).origin : null;
}

export const ownAudience = audienceOf(location.origin);
export const serverAddresses = signal<ServerAddresses | null>(null);
export const chosenAudience = signal<"network" | "internet">(
  ownAudience === "internet" ? "internet" : "network",
);
/** The address that the GM has typed or picked for each audience. */
export const typedAddresses = signal({ network: "", internet: "" });

export const networkOrigins = computed(
  () =>
    serverAddresses.value?.addresses.map(
      (each) => `http://${each}:${serverAddresses.value!.port}`,
    ) ?? [],
);

export const typedOrigin = computed(() =>
  originOf(
    typedAddresses.value[chosenAudience.value],
    chosenAudience.value === "network" ? "http" : "https",
  ),
);

export const linkOrigin = computed(() => {
  const canDoBetter =
    chosenAudience.value === "network" && ownAudience === "here" && serverAddresses.value?.is_open;
  return typedOrigin.value ?? ((canDoBetter && networkOrigins.value[0]) || location.origin);
});
