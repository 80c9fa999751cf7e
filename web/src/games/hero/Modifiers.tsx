/** The modifiers of a power or a framework: a row for each that it has, and a list of the rest. */
import { X } from "lucide-preact";
import { distanceText, lengthText } from "../../state/distances";
import { Adder } from "../../ui/Adder";
import { IconButton } from "../../ui/controls";
import { withSpaces } from "../../ui/text";
import type { FormField } from "../../wire";
import { Cells, type Row, Rows, withValue } from "../common/sheetFields";
import * as columns from "./columns";
import { type Editing, FieldControl, freshRow } from "./FormFields";

interface Props extends Editing {
  /** The modifiers that it can have. */
  fields: FormField[];
  /** A power's modifiers' present values, by key. Each can be given another. */
  values?: Record<string, number>;
}

const modifiersOf = (row: Row) => (row.modifiers ?? {}) as Row;

/** Names the modifiers that were bought, or says that this is where they are added. */
export const modifiersSummary = (row: Row, fields: FormField[]) =>
  ` · ${modifierNotes(row, fields).join(" · ") || "Add modifiers"}`;

function modifierNotes(row: Row, fields: FormField[]): string[] {
  const modifiers = modifiersOf(row);
  return [
    ...fields.flatMap(({ key, label, value, control, choices }) => {
      const amount = modifiers[key];
      if (!amount || amount === value || control === "rows") return [];
      const choice = choices?.find((each) => each.value === amount);
      if (choice) return `${label}: ${choice.label}`;
      if (control === "hexes") return `${label} ${distanceText(amount as number)}`;
      if (control === "length") return `${label} ${lengthText(amount as number)}`;
      return typeof amount === "number" ? `${label} ${amount}` : label;
    }),
    ...((modifiers.other ?? []) as Row[]).map(({ name }) => name as string),
  ];
}

export function Modifiers({ row, fields, values, onChange }: Props) {
  const modifiers = modifiersOf(row);
  const own = (row.values ?? {}) as Row;
  // A value that a file gave is no longer right for a modifier that has changed.
  const set = (key: string, amount: unknown) =>
    onChange({
      ...withValue(row, "values", values && withValue(own, key, undefined)),
      modifiers: withValue(amount === undefined ? withoutPartsOf(key) : modifiers, key, amount),
    });
  const withoutPartsOf = (key: string) =>
    fields
      .filter(({ follows }) => follows === key)
      .reduce((rest, part) => withValue(rest, part.key, undefined), modifiers);
  const valueCell = (key: string, label: string) =>
    values?.[key] !== undefined && (
      <Cells
        columns={[{ key, label, kind: "number", usual: values[key] }]}
        row={own}
        onChange={(changed) => onChange({ ...row, values: changed })}
      />
    );
  const ruled = fields.filter(({ key }) => key !== "other");
  const add = (key: string) => {
    const field = ruled.find((each) => each.key === key);
    set(
      key,
      field?.control === "group" ? freshRow(field.fields as FormField[]) : (field?.first ?? null),
    );
  };
  const bought = Object.keys(modifiers).flatMap((key) =>
    ruled.filter((field) => field.key === key && modifiers[key] !== false),
  );
  const implied = Object.keys(values ?? {}).filter((key) => !fields.some((f) => f.key === key));
  return (
    <>
      {bought.map((field) => (
        <div key={field.key} role="group" aria-label={field.label} class="cells modifier">
          <div class="cells">
            {field.control === "switch" ? (
              <span class="switch">{field.label}</span>
            ) : (
              <FieldControl
                field={field}
                row={modifiers}
                // An emptied field keeps its row, so that another amount can be typed.
                onChange={(changed) => set(field.key, changed[field.key] ?? field.value ?? null)}
              />
            )}
          </div>
          {valueCell(field.key, "Value")}
          <IconButton
            icon={X}
            label={`Remove ${field.label}`}
            onClick={() => set(field.key, undefined)}
          />
        </div>
      ))}
      <div class="cells">
        <Adder
          label="Add a modifier"
          choices={ruled
            .filter((field) => !bought.includes(field))
            .filter(({ follows }) => !follows || follows in modifiers)
            .toSorted((a, b) => a.label.localeCompare(b.label))
            .map(({ key, label }) => [key, label])}
          onAdd={add}
        />
        {implied.map((key) => valueCell(key, `Value of “${withSpaces(key)}”`))}
      </div>
      <Rows
        title="Modifiers that the GM applies"
        rows={(modifiers.other ?? []) as Row[]}
        columns={columns.OTHER_MODIFIER}
        fresh={() => ({ name: "Modifier", value: -0.25 })}
        onChange={(other) => set("other", other)}
      />
    </>
  );
}
