/** A sheet's Multipowers, pools and other frameworks, with their slots and shared modifiers. */
import { X } from "lucide-preact";
import { Adder } from "../../ui/Adder";
import { IconButton } from "../../ui/controls";
import { toggled } from "../../ui/toggled";
import { Cells, type Row, Rows, withValue } from "../common/sheetFields";
import * as columns from "./columns";
import { type Editing, FormFields } from "./FormFields";
import { Modifiers, modifiersSummary } from "./Modifiers";
import { fieldsOf, newRow, rowsOf, type SectionProps } from "./sections";
import { titleOf } from "./titles";

const LAID_OUT = ["id", "name", "slots", "flexible", "modifiers"];
/** The fields that only some kinds of framework have. */
const ONLY_FOR: Record<string, string[]> = {
  reserve: ["multipower", "pool"],
  control: ["elemental_control"],
  change_takes: ["pool"],
  skill: ["pool"],
};
/** A slot of 0 points takes its power's Active Points. */
const AS_PRICED = 0;

const kindOf = (row: Row) => (row.kind ?? "multipower") as string;
const fits = (key: string, row: Row) => ONLY_FOR[key]?.includes(kindOf(row)) ?? true;
const slotsOf = (row: Row) => (row.slots ?? {}) as Record<string, number>;

function withoutSlot(row: Row, id: string): Row {
  const flexible = ((row.flexible ?? []) as string[]).filter((each) => each !== id);
  return { ...row, slots: withValue(slotsOf(row), id, undefined), flexible };
}

/** Returns the sheet with these powers. A removed one leaves its slot; a changed one is repriced. */
export function withPowers(sheet: Row, powers: Row[]): Row {
  const priced = (power?: Row) => JSON.stringify({ ...power, name: "", text: "" });
  const follow = (framework: Row, was: Row): Row => {
    const id = was.id as string;
    const now = powers.find((power) => power.id === id);
    if (!(id in slotsOf(framework)) || priced(now) === priced(was)) return framework;
    return now
      ? { ...framework, slots: { ...slotsOf(framework), [id]: AS_PRICED } }
      : withoutSlot(framework, id);
  };
  const frameworks = (sheet.frameworks as Row[] | undefined)?.map((framework) =>
    rowsOf(sheet, "powers").reduce(follow, framework),
  );
  return withValue({ ...sheet, powers }, "frameworks", frameworks);
}

export function Frameworks(props: SectionProps) {
  const { sheet, sheetSummary, onChange } = props;
  const fields = fieldsOf(sheetSummary, "frameworks").filter(({ key }) => !LAID_OUT.includes(key));
  const { modifiers } = sheetSummary.forms;
  const forItsKind = (row: Row) =>
    Object.fromEntries(Object.entries(row).filter(([key]) => fits(key, row)));
  return (
    <Rows
      title="Frameworks"
      rows={rowsOf(sheet, "frameworks")}
      columns={[columns.NAME]}
      fresh={() => newRow(sheet, "Multipower", { reserve: 60 })}
      onChange={(frameworks) => onChange({ ...sheet, frameworks })}
      more={(row, _, change) => (
        <>
          <FormFields
            fields={fields.filter(({ key }) => fits(key, row))}
            row={row}
            onChange={(next) => change(kindOf(next) === kindOf(row) ? next : forItsKind(next))}
          />
          <Slots {...props} row={row} onChange={change} />
          <details>
            <summary>
              <b>Real cost {sheetSummary.framework_costs[row.id as string] ?? 0}</b>
              {modifiersSummary(row, modifiers)}
            </summary>
            <Modifiers row={row} fields={modifiers} onChange={change} />
          </details>
        </>
      )}
    />
  );
}

function Slots({ sheet, sheetSummary, row, onChange }: Editing & Omit<SectionProps, "onChange">) {
  const slots = slotsOf(row);
  const flexible = (row.flexible ?? []) as string[];
  const figured = sheetSummary.sheet.frameworks.find(({ id }) => id === row.id)?.slots;
  const moves = columns.MOVES.filter(({ key }) => sheet[key] || key in slots);
  const titles = new Map([
    ...rowsOf(sheet, "powers").map((power) => [power.id as string, titleOf(power)] as const),
    ...moves.map(({ key, label }) => [key, label] as const),
  ]);
  const setSlot = (id: string, points: unknown = AS_PRICED) =>
    onChange({ ...row, slots: { ...slots, [id]: points } });
  return (
    <>
      {Object.entries(slots).map(([id, points]) => {
        const title = titles.get(id) ?? titleOf({ id });
        return (
          <div key={id} role="group" aria-label={title} class="cells modifier">
            <span class="switch grow">{title}</span>
            {kindOf(row) === "multipower" && (
              <Cells
                columns={[{ key: id, label: "Flexible", kind: "switch" }]}
                row={{ [id]: flexible.includes(id) }}
                onChange={() => onChange({ ...row, flexible: toggled(flexible, id) })}
              />
            )}
            <Cells
              columns={[{ key: id, label: "Active Points", kind: "number", usual: figured?.[id] }]}
              row={{ [id]: points || undefined }}
              onChange={(changed) => setSlot(id, changed[id])}
            />
            <IconButton
              icon={X}
              label={`Take ${title} out`}
              onClick={() => onChange(withoutSlot(row, id))}
            />
          </div>
        );
      })}
      <div class="cells">
        <Adder
          label="Add a slot"
          choices={[...titles].filter(([id]) => !(id in slots))}
          onAdd={setSlot}
        />
      </div>
    </>
  );
}
