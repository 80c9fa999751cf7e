/** State for a GM who rolls real dice. The server asks for each roll when it needs it. */
import { effect, signal } from "@preact/signals";
import type { DiceWanted } from "../wire";

export const usesManualDice = signal(sessionStorage.getItem(location.hash) === "real dice");

effect(() => sessionStorage.setItem(location.hash, usesManualDice.value ? "real dice" : ""));

/** The faces, or "server" to have it roll all that are left, or null to give up the command. */
type Answer = number[] | "server" | null;

export const diceRequest = signal<{ wanted: DiceWanted; answer: (given: Answer) => void } | null>(
  null,
);

export const askForDice = (wanted: DiceWanted) =>
  new Promise<Answer>((answer) => (diceRequest.value = { wanted, answer })).finally(
    () => (diceRequest.value = null),
  );
