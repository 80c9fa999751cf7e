/** Shows the fields that the server describes for the editor, each with its kind of control. */
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { inHexes, inUnits, withUnit } from "../../state/distances";
import type { FormField } from "../../wire";
import { Cells, type Column, NamedNumbers, type Row, Rows, withValue } from "../common/sheetFields";
import * as columns from "./columns";

export interface Editing {
  row: Row;
  onChange: (row: Row) => void;
}

/** What a field of each such control can name: its value and its label. */
export type Nameable = Partial<Record<FormField["control"], [string, string][]>>;
export const NameableContext = createContext<Nameable>({});

export function FormFields({ fields, ...editing }: Editing & { fields: FormField[] }) {
  return fields.map((field) => <FieldControl key={field.key} field={field} {...editing} />);
}

/** Returns a new row of a list, with a value in each field that has no default. */
export const freshRow = (fields: FormField[] = []): Row =>
  Object.fromEntries(
    fields
      .filter(({ value, first, choices }) => value == null && first && choices?.[0]?.value !== null)
      .map(({ key, first }) => [key, first]),
  );

export function FieldControl({ field, row, onChange }: Editing & { field: FormField }) {
  const nameable = useContext(NameableContext)[field.control];
  const { key, label, control, choices = [] } = field;
  const fields = (field.fields ?? []) as FormField[];
  const now = row[key] ?? field.value;
  const set = (value: unknown) => onChange(withValue(row, key, value));
  const cell = (kind: Column["kind"], shown: unknown, change = set, usual?: string | number) => (
    <Cells
      columns={[{ key, label, kind, usual }]}
      row={{ [key]: shown }}
      onChange={(changed) => change(changed[key])}
    />
  );
  if (nameable) return cell(new Map(nameable), now, (name) => set(name ?? ""));
  switch (control) {
    case "switch":
      return cell("switch", now);
    case "levels":
      return cell("number", Number(now), (levels) => set(levels === 1 || (levels ?? true)));
    case "number":
      return cell("number", row[key], set, (field.value ?? undefined) as number | undefined);
    case "length":
      return (
        <Cells
          columns={[
            {
              key,
              label: withUnit(label),
              kind: "number",
              usual: (field.value ?? undefined) as number | undefined,
            },
          ]}
          {...{ row, onChange }}
        />
      );
    case "hexes":
      return (
        <Cells
          columns={[{ key, label: withUnit(label), kind: "number" }]}
          row={{ [key]: now == null ? undefined : inUnits(Number(now)) }}
          onChange={({ [key]: units }) => set(units && Math.ceil(inHexes(units as number)))}
        />
      );
    case "long":
      return cell("long", now);
    case "choice":
      return cell(
        new Map(choices.map(({ value, label }) => [textOf(value), label])),
        textOf(now),
        (text) => set(choices.find(({ value }) => textOf(value) === text)?.value ?? undefined),
      );
    case "several":
      return <Several field={field} chosen={(now ?? []) as string[]} onChange={set} />;
    case "words":
      return cell("text", ((now ?? []) as string[]).join(","), (text) =>
        set(text ? (text as string).split(",") : undefined),
      );
    case "amounts":
      return (
        <NamedNumbers
          title={label}
          values={(now ?? {}) as Record<string, number>}
          labels={["What", "By"]}
          names={
            choices.length ? new Map(choices.map((c) => [textOf(c.value), c.label])) : undefined
          }
          usual={1}
          onChange={set}
        />
      );
    case "group":
      return (
        <div role="group" aria-label={label} class="cells">
          <small class="caption">{label}</small>
          <FormFields fields={fields} row={(now ?? {}) as Row} onChange={set} />
        </div>
      );
    case "rows":
      return (
        <Rows
          title={label}
          rows={(now ?? []) as Row[]}
          columns={[]}
          fresh={() => freshRow(fields)}
          onChange={set}
          more={(each, _, change) => <FormFields fields={fields} row={each} onChange={change} />}
        />
      );
    case "area":
      return <Area area={(now ?? "radius") as string} onChange={set} />;
    default:
      return cell(
        ["dice", "vs"].includes(key) ? "short" : "text",
        row[key],
        set,
        field.value as string,
      );
  }
}

const textOf = (value: unknown) => `${(value as string | null) ?? ""}`;

/** Shows a switch for each choice of a list. One whose default is not empty keeps at least one. */
function Several(props: { field: FormField; chosen: string[]; onChange: (all: string[]) => void }) {
  const { field, chosen, onChange } = props;
  const choices = field.choices ?? [];
  const change = (switches: Row) => {
    const kept = choices.map(({ value }) => value as string).filter((key) => switches[key]);
    onChange(kept.length || !(field.value as string[] | undefined)?.length ? kept : chosen);
  };
  return (
    <div role="group" aria-label={field.label} class="cells">
      <small class="caption">{field.label}</small>
      <Cells
        columns={choices.map(({ value, label }) => ({ key: textOf(value), label, kind: "switch" }))}
        row={Object.fromEntries(chosen.map((key) => [key, true]))}
        onChange={change}
      />
    </div>
  );
}

type AreaValue = string | Record<string, number | boolean | null>;

function Area({ area, onChange }: { area: AreaValue; onChange: (area: unknown) => void }) {
  const { explosion, ...sizes } = typeof area === "string" ? { explosion: false } : area;
  const [sized, size] = Object.entries(sizes).find(([, size]) => size) ?? [];
  const shape =
    typeof area === "string" ? area : explosion && sized === "radius" ? "explosion" : sized;
  const change = (row: Row) => {
    if (!row.size) return onChange(row.shape);
    if (row.shape === "explosion") return onChange({ radius: row.size, explosion: true });
    const fades = row.shape !== "radius" && row.fades;
    onChange({ [row.shape as string]: row.size, ...(fades ? { explosion: true } : {}) });
  };
  const isLong = sized === "cone" || sized === "line";
  const cells = columns.withUnits(columns.AREA);
  return (
    <Cells
      columns={isLong ? [...cells, { key: "fades", label: "Explosion", kind: "switch" }] : cells}
      row={{ shape, size, fades: isLong && explosion }}
      onChange={change}
    />
  );
}
