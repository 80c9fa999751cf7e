/** The fields and lists from which each game builds its sheet editor. */
import { Plus, Trash2, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { IconButton } from "../../ui/controls";

export type Row = Record<string, unknown>;

/** The values and labels of a list, where an object would put whole numbers first. */
type Choices = Map<string, string>;

export interface Column {
  key: string;
  label: string;
  kind: "text" | "short" | "long" | "number" | "switch" | Record<string, string> | Choices;
  /** The value that applies when the field is empty. */
  usual?: string | number;
}

/**
 * Returns the row with one value changed. Undefined removes the key, so the server's default
 * applies.
 */
export function withValue(row: Row, key: string, value: unknown): Row {
  const changed = { ...row, [key]: value };
  if (value === undefined) delete changed[key];
  return changed;
}

interface Editing {
  row: Row;
  onChange: (row: Row) => void;
}

export function Cells({ columns, ...editing }: Editing & { columns: Column[] }) {
  return columns.map((column) => (
    <Cell key={column.key + column.label} column={column} {...editing} />
  ));
}

function Cell({ column, row, onChange }: Editing & { column: Column }) {
  const { key, label, kind, usual } = column;
  const set = (value: unknown) => onChange(withValue(row, key, value));
  const shown = (row[key] ?? "") as string;
  const common = {
    "aria-label": label,
    placeholder: usual === undefined ? undefined : String(usual),
  };
  if (kind === "switch") {
    return (
      <label class={row[key] ? "switch" : "switch off"}>
        <input type="checkbox" checked={!!row[key]} onChange={() => set(!row[key])} /> {label}
      </label>
    );
  }
  let input = (
    <input {...common} value={shown} onInput={(event) => set(event.currentTarget.value)} />
  );
  if (kind === "long")
    input = (
      <textarea
        {...common}
        rows={1}
        value={shown}
        onInput={(event) => set(event.currentTarget.value)}
      />
    );
  if (kind === "number")
    input = <NumberCell {...common} value={row[key] as number | undefined} onChange={set} />;
  if (typeof kind === "object") {
    const choices = new Map(kind instanceof Map ? kind : Object.entries(kind));
    const chosen = String(shown || [...choices.keys()][0]);
    if (!choices.has(chosen)) choices.set(chosen, chosen);
    input = (
      <select
        aria-label={label}
        value={chosen}
        onChange={(event) => set(event.currentTarget.value || undefined)}
      >
        {[...choices].map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    );
  }
  return (
    <label
      class={`cell ${typeof kind === "string" ? kind : "choice"} ${shown === "" && usual === undefined ? "blank" : ""}`}
    >
      <small>{label}</small>
      {input}
    </label>
  );
}

/**
 * A number field that reports each keystroke but keeps the typed text, so "-" and "1." can be
 * typed.
 */
export function NumberCell(props: {
  value?: number | null;
  placeholder?: string;
  "aria-label": string;
  onChange: (value?: number) => void;
}) {
  const { value, onChange, ...rest } = props;
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <input
      type="number"
      {...rest}
      value={typed ?? value ?? ""}
      onInput={({ currentTarget }) => {
        setTyped(currentTarget.value);
        onChange(currentTarget.value === "" ? undefined : Number(currentTarget.value));
      }}
      onBlur={() => setTyped(null)}
    />
  );
}

/** The button that rolls a characteristic. Its text is the number needed. */
export function RollButton(props: { of: string; text: string; onRoll?: (name: string) => void }) {
  const { of, text, onRoll } = props;
  return (
    <button
      class="chip"
      aria-label={`Roll ${of.toUpperCase()}: ${text}`}
      title={onRoll ? undefined : "A character rolls once they are on the map"}
      disabled={!onRoll}
      onClick={() => onRoll?.(of)}
    >
      {text}
    </button>
  );
}

/** Shows the server's warnings about a sheet. */
export function Flags({ flags }: { flags: string[] }) {
  return flags.map((flag) => (
    <p key={flag} class="notice row">
      <TriangleAlert /> {flag}
    </p>
  ));
}

export function Section(props: {
  title: string;
  aside?: ComponentChildren;
  isEmpty?: boolean;
  children: ComponentChildren;
}) {
  return (
    <section class={props.isEmpty ? "blank" : undefined} aria-label={props.title}>
      <div class="row">
        <h3 class="grow">{props.title}</h3>
        {props.aside}
      </div>
      {props.children}
    </section>
  );
}

interface RowsProps {
  title: string;
  rows: Row[];
  columns: Column[];
  fresh: () => Row;
  onChange: (rows: Row[]) => void;
  /** Renders any further content of a row, after its columns. */
  more?: (row: Row, index: number, onChange: (row: Row) => void) => ComponentChildren;
}

export function Rows({ title, rows, columns, fresh, onChange, more }: RowsProps) {
  const add = (
    <IconButton
      icon={Plus}
      label={`Add to ${title}`}
      onClick={() => onChange([...rows, fresh()])}
    />
  );
  return (
    <Section title={title} aside={add} isEmpty={!rows.length}>
      {rows.map((row, index) => {
        const change = (changed: Row) => onChange(rows.with(index, changed));
        return (
          <div key={index} class="entry" role="group">
            <div class="cells">
              <Cells columns={columns} row={row} onChange={change} />
              {more?.(row, index, change)}
            </div>
            <IconButton
              icon={Trash2}
              label="Remove"
              onClick={() => onChange(rows.toSpliced(index, 1))}
            />
          </div>
        );
      })}
    </Section>
  );
}

type NamedNumbersProps = Pick<RowsProps, "title" | "more"> & {
  values: Record<string, number>;
  labels: [name: string, value: string];
  /** The names to choose from, if they are not typed. */
  names?: Choices;
  usual: number;
  onChange: (values: Record<string, number>) => void;
};

/**
 * Edits a record of numbers. It keeps its own rows, since a name may be empty or repeated while
 * typed.
 */
export function NamedNumbers({
  values,
  labels,
  names,
  usual,
  onChange,
  ...rest
}: NamedNumbersProps) {
  const asRecord = (rows: Row[]) =>
    Object.fromEntries(
      rows
        .filter(({ name }) => name)
        .map(({ name, value }) => [name as string, (value ?? usual) as number]),
    );
  const [typed, setTyped] = useState<Row[]>([]);
  const isCurrent = JSON.stringify(asRecord(typed)) === JSON.stringify(values);
  return (
    <Rows
      {...rest}
      rows={isCurrent ? typed : Object.entries(values).map(([name, value]) => ({ name, value }))}
      columns={[
        { key: "name", label: labels[0], kind: names ?? "text" },
        { key: "value", label: labels[1], kind: "number", usual },
      ]}
      fresh={() => ({
        name: [...(names?.keys() ?? [])].find((name) => !(name in values)) ?? "",
        value: usual,
      })}
      onChange={(rows) => {
        setTyped(rows);
        onChange(asRecord(rows));
      }}
    />
  );
}
