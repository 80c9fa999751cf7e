/** Works out who can reach an address. */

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
