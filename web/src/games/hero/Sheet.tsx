import { lengthText } from "../../state/distances";
import { withSpaces } from "../../ui/text";
import type { HeroToken, Power } from "../../wire";
import { Summary } from "../common/Summary";
import { titleOf } from "./titles";

const CHARACTERISTICS = [
  "str",
  "dex",
  "con",
  "int",
  "ego",
  "pre",
  "spd",
  "rec",
  "pd",
  "ed",
] as const;

function powerText(power: Power & { vs?: string; adds_str?: boolean }): string {
  const { id, name, dice, kind, vs, adds_str } = power;
  const effect = [dice, adds_str && "+ STR", withSpaces(kind)].filter(Boolean).join(" ");
  return `${titleOf({ id, name })}: ${effect}${vs ? `, against ${vs.toUpperCase()}` : ""}`;
}

export function Sheet({ token: { sheet } }: { token: HeroToken }) {
  if (!sheet) return null;
  const abilities = [
    `Running ${lengthText(sheet.running)}`,
    sheet.flight > 0 && `Flight ${lengthText(sheet.flight)}`,
    sheet.rpd + sheet.red > 0 && `Resistant PD ${sheet.rpd}, ED ${sheet.red}`,
    sheet.kb_resistance > 0 && `Knockback Resistance ${lengthText(sheet.kb_resistance)}`,
    sheet.breakfall !== null && `Breakfall ${sheet.breakfall}-`,
    ...sheet.powers.map(powerText),
  ];
  return <Summary sheet={sheet} characteristics={CHARACTERISTICS} abilities={abilities} />;
}
