/** The parts of a HERO sheet that are more than a plain list. */
import { Chip } from "../../ui/controls";
import { toggled } from "../../ui/toggled";
import { Cells, type Row, Rows, Section } from "../common/sheetFields";
import type { FormField, SheetSummary } from "../../wire";
import * as columns from "./columns";
import { FormFields } from "./FormFields";
import { titleOf } from "./titles";

export interface SectionProps {
  sheet: Row;
  sheetSummary: SheetSummary;
  onChange: (sheet: Row) => void;
}

/** Returns one of the sheet's lists. A row that has only an id gets a name made from it. */
export const rowsOf = (sheet: Row, key: string) =>
  ((sheet[key] ?? []) as Row[]).map((row) =>
    row.id && !("name" in row) ? { ...row, name: titleOf(row) } : row,
  );

export const attacksOf = (sheet: Row, { forms }: SheetSummary) =>
  rowsOf(sheet, "powers").filter(({ kind }) => forms.effects[kind as string]?.is_attack);

/** Returns a new row, with an id that nothing else on the sheet has. */
export function newRow(sheet: Row, name: string, values: Row = {}): Row {
  const taken = JSON.stringify(sheet);
  let number = 1;
  while (taken.includes(`"power_${number}"`)) number++;
  return { id: `power_${number}`, name, ...values };
}

/** Returns the fields of the rows in one of the sheet's lists. */
export const fieldsOf = ({ forms }: SheetSummary, list: string) =>
  (forms.sheet.find(({ key }) => key === list)?.fields ?? []) as FormField[];

export function MartialArts({ sheet, sheetSummary, onChange }: SectionProps) {
  const maneuvers = (sheet.maneuvers ?? []) as (string | Row)[];
  const fromTheBook = maneuvers.filter((each) => typeof each === "string");
  const elements = (sheet.weapon_elements ?? []) as string[];
  const weapons = maneuvers.length
    ? attacksOf(sheet, sheetSummary).filter(({ ranged }) => !ranged)
    : [];
  const fields = fieldsOf(sheetSummary, "maneuvers").filter(
    ({ key }) => !["id", "name"].includes(key),
  );
  const isMain = ({ key }: FormField) => ["ocv", "dcv", "effect", "dc", "strength"].includes(key);
  return (
    <>
      <Section title="Martial arts" isEmpty={!maneuvers.length}>
        <div class="chips">
          {Object.entries(sheetSummary.martial_arts).map(([id, { label, value }]) => (
            <span key={id} title={value}>
              <Chip
                on={fromTheBook.includes(id)}
                onClick={() => onChange({ ...sheet, maneuvers: toggled(maneuvers, id) })}
              >
                {label}
              </Chip>
            </span>
          ))}
        </div>
        <div class="cells">
          <Cells
            columns={[{ key: "extra_dc", label: "Extra DCs", kind: "number", usual: 0 }]}
            row={sheet}
            onChange={onChange}
          />
          {weapons.map((weapon) => (
            <Chip
              key={weapon.id}
              on={elements.includes(weapon.id as string)}
              onClick={() =>
                onChange({ ...sheet, weapon_elements: toggled(elements, weapon.id as string) })
              }
            >
              Use with {titleOf(weapon)}
            </Chip>
          ))}
        </div>
      </Section>
      <Rows
        title="Maneuvers of their own"
        rows={maneuvers.filter((each) => typeof each !== "string")}
        columns={[columns.NAME]}
        more={(row, _, change) => (
          <>
            <FormFields fields={fields.filter(isMain)} row={row} onChange={change} />
            <details>
              <summary>More</summary>
              <div class="cells">
                <FormFields
                  fields={fields.filter((field) => !isMain(field))}
                  row={row}
                  onChange={change}
                />
              </div>
            </details>
          </>
        )}
        fresh={() => newRow(sheet, "Maneuver")}
        onChange={(own) => onChange({ ...sheet, maneuvers: [...fromTheBook, ...own] })}
      />
    </>
  );
}
