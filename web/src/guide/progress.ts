/** The guided fight: an ordinary table of a small scenario, which this browser is coached through. */
import { call, linkTo, type NewKey } from "../api";
import scenario from "./first-fight.json";

const STORED = "hexfall.guided";

export async function startGuide(hostKey: string): Promise<void> {
  const { key } = await call<NewKey>(hostKey, "tables/from-file", scenario);
  localStorage.setItem(STORED, key);
  location.assign(linkTo(key));
}

export const isGuided = (key: string) => localStorage.getItem(STORED) === key;

export const stopGuiding = () => localStorage.removeItem(STORED);
