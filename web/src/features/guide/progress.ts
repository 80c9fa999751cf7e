/** Starts the guided fight, an ordinary table, and remembers that this browser is being guided. */
import { callApi, linkTo, type NewKey } from "../../state/api";
import scenario from "./first-fight.json";

const STORAGE_KEY = "hexfall.guided";

export async function startGuide(hostKey: string): Promise<void> {
  const { key } = await callApi<NewKey>(hostKey, "tables/from-file", scenario);
  localStorage.setItem(STORAGE_KEY, key);
  location.assign(linkTo(key));
}

export const isGuided = (key: string) => localStorage.getItem(STORAGE_KEY) === key;

export const stopGuiding = () => localStorage.removeItem(STORAGE_KEY);
