/** The things that a power can name: other characters, and parts of its own sheet. */
import { useRef } from "preact/hooks";
import type { SheetSummary } from "../../wire";
import type { EditorProps } from "../common/gamePage";
import type { Row } from "../common/sheetFields";
import type { Nameable } from "./FormFields";
import { attacksOf, rowsOf } from "./sections";
import { titleOf } from "./titles";

export function nameableOn(sheet: Row, summary: SheetSummary, others: string[]): Nameable {
  const titled = (rows: Row[]) =>
    rows.map((row): [string, string] => [row.id as string, titleOf(row)]);
  const named = (names: string[]) => names.map((name): [string, string] => [name, name]);
  const rolled = summary.characteristics.filter(({ roll }) => roll !== null);
  const effects = Object.entries(summary.forms.effects).map(([id, { label }]) => ({
    id,
    name: label,
  }));
  const reserves = rowsOf(sheet, "powers").filter(({ kind }) => kind === "end_reserve");
  return {
    character: [["", "None chosen"], ...named(others)],
    attack: [["", "None chosen"], ...titled(attacksOf(sheet, summary))],
    end_reserve: [["", "Their own END"], ...titled(reserves)],
    effect: [
      ["", "Any power"],
      ...titled(effects.toSorted((a, b) => a.name.localeCompare(b.name))),
    ],
    skill: [
      ["", "None chosen"],
      ...named([...Object.keys(sheet.skills ?? {}), ...rolled.map(({ key }) => key.toUpperCase())]),
    ],
  };
}

/** Returns `onChange`, which also fills in the points of a character that a power now names. */
export function usePricedSelves(
  sheet: Row,
  onChange: EditorProps["onChange"],
  summaryOf: EditorProps["summaryOf"],
) {
  const latest = useRef(sheet);
  latest.current = sheet;
  async function fillIn({ id, character }: Row) {
    const summary = (await summaryOf(character as string)) as SheetSummary | null;
    if (!summary) return;
    const points = Math.max(0, summary.totals.total);
    const powers = rowsOf(latest.current, "powers").map((power) =>
      power.id === id && power.character === character ? { ...power, points } : power,
    );
    onChange({ ...latest.current, powers });
  }
  return (changed: Row) => {
    const before = new Map(rowsOf(sheet, "powers").map(({ id, character }) => [id, character]));
    onChange(changed);
    for (const power of rowsOf(changed, "powers"))
      if (power.character && power.character !== before.get(power.id)) void fillIn(power);
  };
}
