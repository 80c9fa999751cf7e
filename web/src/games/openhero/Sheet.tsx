import type { OpenToken } from "../../wire";
import { Summary } from "../common/Summary";

const FIGURES = ["str", "end", "agl", "int", "block", "move", "ac", "ar", "sr", "dr"] as const;

export function Sheet({ token: { sheet } }: { token: OpenToken }) {
  if (!sheet) return null;
  const against = (words: string, types: string[]) =>
    types.length > 0 && `${words} ${types.join(", ")}`;
  const abilities = [
    sheet.flight > 0 && `Flight ${sheet.flight} m`,
    sheet.infrared && "Infrared sight",
    sheet.ultraviolet && "Ultraviolet sight",
    against("Resistant to", sheet.resistant),
    against("Vulnerable to", sheet.vulnerable),
    against("Immune to", sheet.immune),
    ...sheet.attacks.map(
      ({ id, name, dice, type, base }) => `${name || id} ${dice} ${type}, base ${base}`,
    ),
    ...sheet.powers.map(({ id, name }) => name || id),
  ];
  return <Summary sheet={sheet} characteristics={FIGURES} abilities={abilities} />;
}
