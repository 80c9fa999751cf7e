/** A sheet's powers. The server describes each effect and modifier, so this names none. */
import { distanceText } from "../../state/distances";
import { type Row, Rows } from "../common/sheetFields";
import type { FormField, PowerSummary, SheetSummary } from "../../wire";
import * as columns from "./columns";
import { type Editing, FormFields } from "./FormFields";
import { withPowers } from "./Frameworks";
import { Modifiers, modifiersSummary } from "./Modifiers";
import { newRow, type SectionProps, rowsOf } from "./sections";

export function Powers({ sheet, sheetSummary, onChange }: SectionProps) {
  const rows = rowsOf(sheet, "powers");
  const isAttack = (row: Row) => !!sheetSummary.forms.effects[kindOf(row)]?.is_attack;
  const [attacks, others] = [rows.filter(isAttack), rows.filter((row) => !isAttack(row))];
  const list = (title: string, own: Row[], fresh: () => Row, all: (own: Row[]) => Row[]) => {
    const kinds = Object.entries(sheetSummary.forms.effects)
      .filter(([, form]) => form.is_attack === (own === attacks))
      .map(([kind, form]) => [kind, form.label] as const)
      .sort(([, a], [, b]) => a.localeCompare(b));
    const tidied = (row: Row) => {
      const was = rows.find(({ id }) => id === row.id);
      if (!was || kindOf(was) === kindOf(row)) return row;
      const name =
        row.name === usualName(was, sheetSummary) ? usualName(row, sheetSummary) : row.name;
      return forNewEffect({ ...row, name }, sheetSummary);
    };
    return (
      <Rows
        title={title}
        rows={own}
        columns={[columns.NAME, { key: "kind", label: "Kind", kind: Object.fromEntries(kinds) }]}
        fresh={fresh}
        onChange={(changed) => onChange(withPowers(sheet, all(changed.map(tidied))))}
        more={(row, _, change) => <PowerFields {...{ row, sheetSummary }} onChange={change} />}
      />
    );
  };
  return (
    <>
      {list(
        "Attacks",
        attacks,
        () => newRow(sheet, USUAL_NAMES.normal!, { kind: "normal", dice: "10d6", ranged: true }),
        (changed) => [...changed, ...others],
      )}
      {list(
        "Other powers",
        others,
        () => newRow(sheet, USUAL_NAMES.other!, { kind: "other" }),
        (changed) => [...attacks, ...changed],
      )}
    </>
  );
}

const kindOf = (row: Row) => row.kind as string;

/** The names of new powers, where the effect's own label would make a poor one. */
const USUAL_NAMES: Record<string, string> = {
  normal: "Blast",
  killing: "Killing Attack",
  other: "Power",
};

/** A power that still has this name takes that of its next effect. */
const usualName = (row: Row, { forms }: SheetSummary) =>
  USUAL_NAMES[kindOf(row)] ?? forms.effects[kindOf(row)]?.label;

/** Keeps what the new effect has too. A choice made for one effect may mean nothing to another. */
function forNewEffect(row: Row, { forms }: SheetSummary): Row {
  const form = forms.effects[kindOf(row)];
  if (!form) return row;
  const fits = ({ key, choices, control }: FormField) =>
    control === "choice"
      ? choices?.some(({ value }) => value === row[key])
      : !["vs", "against"].includes(key);
  const fields = [...form.fields, ...form.details, ...forms.common].filter(fits);
  const only = (from: unknown, keys: string[]) =>
    Object.fromEntries(Object.entries((from ?? {}) as Row).filter(([key]) => keys.includes(key)));
  return {
    ...(form.fields.some(({ key }) => key === "dice") && form.is_attack && { dice: "1d6" }),
    ...only(row, ["id", "name", "kind", ...fields.map(({ key }) => key)]),
    modifiers: only(row.modifiers, [...form.modifiers, "other"]),
    values: only(row.values, form.modifiers),
  };
}

function PowerFields({ sheetSummary, ...editing }: Editing & { sheetSummary: SheetSummary }) {
  const { row } = editing;
  const { effects, common, modifiers } = sheetSummary.forms;
  const form = effects[kindOf(row)];
  if (!form) return null;
  const allowed = modifiers.filter(({ key }) => form.modifiers.includes(key));
  const further = common.filter(({ key }) => !form.fields.some((field) => field.key === key));
  const summary = sheetSummary.powers[row.id as string];
  return (
    <>
      <FormFields fields={form.fields} {...editing} />
      <details>
        <summary>
          {summary && <b>{priceText(summary)}</b>}
          {modifiersSummary(row, allowed)}
        </summary>
        <Modifiers fields={allowed} values={summary?.values ?? {}} {...editing} />
        <div class="cells further">
          <FormFields fields={[...form.details, ...further]} {...editing} />
        </div>
      </details>
    </>
  );
}

function priceText({ dice, dc, active_points, real_cost, end, range }: PowerSummary): string {
  return [
    dice,
    dc !== null && `${dc} DC`,
    `${active_points} Active Points`,
    `${end} END`,
    `real cost ${real_cost}`,
    range !== null && `range ${distanceText(range)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
