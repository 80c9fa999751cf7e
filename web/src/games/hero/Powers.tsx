/** A sheet's powers. The server describes each effect and modifier, so this names none but areas. */
import { Cells, type Column, type Row, Rows, withValue } from "../common/sheetFields";
import type { Field, PowerSummary, SheetSummary } from "../../wire";
import * as columns from "./columns";
import { newRow, type SectionProps, rowsOf } from "./sections";

interface Editing {
  row: Row;
  onChange: (row: Row) => void;
}

/** What every power has, whatever its effect. */
const COMMON = ["id", "name", "kind", "text", "end", "adders"];

export function Powers({ sheet, sheetSummary, onChange }: SectionProps) {
  const rows = rowsOf(sheet, "powers");
  const isAttack = (row: Row) => !!sheetSummary.forms[kindOf(row)]?.is_attack;
  const [attacks, others] = [rows.filter(isAttack), rows.filter((row) => !isAttack(row))];
  const list = (title: string, own: Row[], fresh: () => Row, all: (own: Row[]) => Row[]) => {
    const kinds = Object.entries(sheetSummary.forms)
      .filter(([, form]) => form.is_attack === (own === attacks))
      .map(([kind, form]) => [kind, form.label] as const);
    const tidied = (row: Row) => {
      const was = rows.find(({ id }) => id === row.id);
      return was && kindOf(was) !== kindOf(row) ? forNewEffect(row, sheetSummary) : row;
    };
    return (
      <Rows
        title={title}
        rows={own}
        columns={[columns.NAME, { key: "kind", label: "Kind", kind: Object.fromEntries(kinds) }]}
        fresh={fresh}
        onChange={(changed) => onChange({ ...sheet, powers: all(changed.map(tidied)) })}
        more={(row, _, change) => <PowerFields {...{ row, sheetSummary }} onChange={change} />}
      />
    );
  };
  return (
    <>
      {list(
        "Attacks",
        attacks,
        () => newRow(sheet, "Blast", { kind: "normal", dice: "10d6", ranged: true }),
        (changed) => [...changed, ...others],
      )}
      {list(
        "Other powers",
        others,
        () => newRow(sheet, "Power", { kind: "other" }),
        (changed) => [...attacks, ...changed],
      )}
    </>
  );
}

const kindOf = (row: Row) => row.kind as string;

/** Keeps what the new effect has too. A choice made for one effect may mean nothing to another. */
function forNewEffect(row: Row, { forms }: SheetSummary): Row {
  const form = forms[kindOf(row)];
  const fields = form ? [...form.fields, ...form.details] : [];
  const fits = ({ key, choices }: Field) =>
    choices.length ? choices.some(({ value }) => value === row[key]) : key !== "vs";
  const kept = [...COMMON, "modifiers", ...fields.filter(fits).map(({ key }) => key)];
  return Object.fromEntries(Object.entries(row).filter(([key]) => kept.includes(key)));
}

function columnOf({ key, label, value, choices }: Field, now: unknown): Column {
  if (choices.length) {
    // The default is first, since a cell that is left empty shows its first choice.
    const sorted = choices.toSorted((a, b) => +(b.value === value) - +(a.value === value));
    const options = sorted.map(
      (each) => [`${(each.value as string | null) ?? ""}`, each.label] as const,
    );
    return { key, label, kind: new Map(options) };
  }
  // Armor Piercing and the like are switches, unless a file bought several levels.
  if (typeof value === "boolean" && typeof now !== "number") return { key, label, kind: "switch" };
  if (typeof value === "string") return { key, label, kind: "short" };
  return { key, label, kind: "number", usual: typeof value === "number" ? value : undefined };
}

function PowerFields({ row, sheetSummary, onChange }: Editing & { sheetSummary: SheetSummary }) {
  const form = sheetSummary.forms[kindOf(row)];
  if (!form) return null;
  const modifiers = (row.modifiers ?? {}) as Row;
  const allowed = sheetSummary.modifiers.filter(({ key }) => form.modifiers.includes(key));
  const setModifiers = (changed: Row) => {
    // A value that a file gave is no longer right for a modifier that has changed.
    const values = Object.entries((row.values ?? {}) as Row).filter(
      ([key]) => changed[key] === modifiers[key],
    );
    onChange({ ...row, modifiers: changed, values: Object.fromEntries(values) });
  };
  const others = (modifiers.other ?? []) as Row[];
  const bought = [
    ...allowed.flatMap(({ key, label, value, choices }) => {
      const amount = modifiers[key] ?? value;
      if (amount === value) return [];
      const choice = choices.find((each) => String(each.value) === String(amount));
      if (choice) return `${label}: ${choice.label}`;
      return typeof amount === "number" ? `${label} ${amount}` : label;
    }),
    ...others.map(({ name }) => name as string),
  ];
  const summary = sheetSummary.powers[row.id as string];
  return (
    <>
      <Cells
        columns={form.fields
          .filter((field) => !isList(field))
          .map((field) => columnOf(field, row[field.key]))}
        {...{ row, onChange }}
      />
      {form.fields.filter(isList).map((field) => (
        <Several key={field.key} {...{ field, row, onChange }} />
      ))}
      <details>
        <summary>
          {summary && <b>{priceText(summary)}</b>}
          {bought.map((note) => ` · ${note}`)}
        </summary>
        <div class="cells">
          {form.modifiers.includes("area") && <Area row={modifiers} onChange={setModifiers} />}
          <Cells
            columns={allowed
              .filter(({ key }) => key !== "area")
              .map((field) => columnOf(field, modifiers[field.key]))}
            row={modifiers}
            onChange={setModifiers}
          />
          <Cells
            columns={[
              ...form.details.map((field) => columnOf(field, row[field.key])),
              ...columns.POWER_EXTRAS,
            ]}
            {...{ row, onChange }}
          />
        </div>
        <Rows
          title="Modifiers that the GM applies"
          rows={others}
          columns={columns.OTHER_MODIFIER}
          fresh={() => ({ name: "Modifier", value: -0.25 })}
          onChange={(other) => setModifiers({ ...modifiers, other })}
        />
      </details>
    </>
  );
}

const isList = ({ value, choices }: Field) => Array.isArray(value) && choices.length > 0;

/** Shows a switch for each choice of a list, which keeps at least one. */
function Several({ field, row, onChange }: Editing & { field: Field }) {
  const chosen = (row[field.key] ?? field.value) as string[];
  const keys = field.choices.map(({ value }) => value as string);
  const change = (switches: Row) => {
    const kept = keys.filter((key) => switches[key]);
    onChange({ ...row, [field.key]: kept.length ? kept : chosen });
  };
  return (
    <div role="group" aria-label={field.label} class="cells">
      <Cells
        columns={field.choices.map(({ value, label }) => ({
          key: value as string,
          label,
          kind: "switch",
        }))}
        row={Object.fromEntries(chosen.map((key) => [key, true]))}
        onChange={change}
      />
    </div>
  );
}

function priceText({ dice, dc, active_points, real_cost, end, range }: PowerSummary): string {
  return [
    dice,
    dc !== null && `${dc} DC`,
    `${active_points} Active Points`,
    `${end} END`,
    `real cost ${real_cost}`,
    range !== null && `range ${range}"`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function Area({ row, onChange }: Editing) {
  const area = (row.area ?? "") as string | Record<string, number | null>;
  const [shape, size] =
    typeof area === "string" ? [area] : (Object.entries(area).find(([, inches]) => inches) ?? []);
  const hasSize = shape && shape !== "explosion";
  const change = ({ shape, size }: Row) => {
    const isSized = size && shape && shape !== "explosion";
    onChange(withValue(row, "area", isSized ? { [shape as string]: size } : shape));
  };
  return (
    <Cells
      columns={columns.AREA.slice(0, hasSize ? 2 : 1)}
      row={{ shape, size }}
      onChange={change}
    />
  );
}
