import { Dices } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Adder } from "../../ui/Adder";
import { Chip, IconButton } from "../../ui/controls";
import { toggled } from "../../ui/toggled";
import {
  Cells,
  type Column,
  Flags,
  NamedNumbers,
  NumberCell,
  RollButton,
  type Row,
  Rows,
  Section,
  withValue,
} from "../common/sheetFields";
import type { SheetSummary } from "../../wire";
import type { EditorProps } from "../common/gamePage";
import * as columns from "./columns";
import { type Editing, FormFields, NameableContext } from "./FormFields";
import { Frameworks } from "./Frameworks";
import { nameableOn, usePricedSelves } from "./references";
import { Points } from "./Points";
import { Powers } from "./Powers";
import { attacksOf, fieldsOf, MartialArts, type SectionProps, rowsOf } from "./sections";
import { titleOf } from "./titles";

/** The fields that have a place of their own. Any other that the server describes is under More. */
const LAID_OUT = [
  ...[...columns.DEFENSES, ...columns.MOVEMENT].map(({ key }) => key),
  ...["skills", "levels", "move_end", "maneuvers", "extra_dc", "weapon_elements", "frameworks"],
  ...["special_defenses", "vulnerabilities", "talents", "equipment", "disadvantages", "notes"],
  ...["costs", "experience", "starting_points"],
];

export function Editor({ sheet, onChange, onRoll, others, summaryOf, ...props }: EditorProps) {
  const sheetSummary = props.sheetSummary as SheetSummary;
  const set = (key: string) => (value: unknown) => onChange(withValue(sheet, key, value));
  const part: SectionProps = { sheet, sheetSummary, onChange };
  const changePowers = usePricedSelves(sheet, onChange, summaryOf);
  const described = (isWanted: (key: string) => boolean) => (
    <FormFields
      fields={sheetSummary.forms.sheet.filter(({ key }) => isWanted(key))}
      row={sheet}
      onChange={onChange}
    />
  );
  const laidOut = [...LAID_OUT, ...sheetSummary.characteristics.map(({ key }) => key)];
  const cells = (list: Column[]) => (
    <Cells columns={columns.withUnits(list)} row={sheet} onChange={onChange} />
  );
  const list = (
    title: string,
    key: string,
    cols: Column[],
    fresh: () => Row,
    more?: (row: Row, index: number, change: (row: Row) => void) => ComponentChildren,
  ) => (
    <Rows
      title={title}
      rows={rowsOf(sheet, key)}
      columns={cols}
      {...{ fresh, more }}
      onChange={set(key)}
    />
  );
  const entry = () => ({ name: "" });
  const maneuvers = ((sheet.maneuvers ?? []) as (string | Row)[]).map((each) =>
    typeof each === "string" ? { id: each } : each,
  );
  const scopes = {
    ...columns.SCOPES,
    ...Object.fromEntries(
      [...attacksOf(sheet, sheetSummary), ...maneuvers].map((row) => [
        row.id as string,
        titleOf(row),
      ]),
    ),
  };
  const movement = columns.MOVEMENT.map((each) =>
    ["running", "leaping", "swimming"].includes(each.key)
      ? { ...each, usual: sheetSummary.sheet[each.key as "running"] }
      : each,
  );
  const reduction = sheet.damage_reduction ?? 0;
  const reductions = (
    typeof reduction === "number"
      ? Object.fromEntries(reduction ? columns.REDUCTIONS.map(({ key }) => [key, reduction]) : [])
      : reduction
  ) as Row;
  return (
    <NameableContext.Provider value={nameableOn(sheet, sheetSummary, others)}>
      <div class="page">
        <Characteristics {...part} onRoll={onRoll} />
        <Flags flags={sheetSummary.flags} />
        <NamedNumbers
          title="Skills"
          values={(sheet.skills ?? {}) as Record<string, number>}
          labels={["Skill", "Roll"]}
          usual={11}
          onChange={set("skills")}
          more={({ name }) => (
            <IconButton
              icon={Dices}
              label={`Roll ${String(name)}`}
              disabled={!onRoll}
              onClick={() => onRoll?.(String(name))}
            />
          )}
        />
        {list(
          "Combat Skill Levels",
          "levels",
          [columns.LEVEL_COUNT, { key: "scope", label: "With", kind: scopes }],
          () => ({ count: 1 }),
          (row, _, change) => (
            <LevelDetails {...{ row, scopes, sheetSummary }} onChange={change} />
          ),
        )}
        <Points {...part} />
      </div>
      <div class="page">
        <Powers {...part} onChange={changePowers} />
        <Frameworks {...part} />
        <Section title="Defenses">
          <div class="cells">
            <Cells
              columns={columns.REDUCTIONS}
              row={reductions}
              onChange={set("damage_reduction")}
            />
            {cells(columns.DEFENSES)}
          </div>
        </Section>
        <Section title="Movement">
          <div class="cells">{cells(movement)}</div>
        </Section>
        {described((key) => key === "move_end")}
        <MartialArts {...part} />
        <NamedNumbers
          title="Special defenses"
          values={(sheet.special_defenses ?? {}) as Record<string, number>}
          labels={["Against (mental, power, flash…)", "Points"]}
          usual={5}
          onChange={set("special_defenses")}
        />
        {list("Vulnerabilities", "vulnerabilities", columns.VULNERABILITY, () => ({ to: "fire" }))}
        {list("Talents and perks", "talents", columns.ENTRY, entry)}
        {list("Equipment", "equipment", columns.ENTRY, entry)}
        {list(
          sheetSummary.sheet.table_edition === 6 ? "Complications" : "Disadvantages",
          "disadvantages",
          columns.ENTRY,
          entry,
        )}
        <div class="cells">
          {cells([{ key: "notes", label: "Background and notes", kind: "long" }])}
        </div>
        <details>
          <summary>More</summary>
          <div class="cells">{described((key) => !laidOut.includes(key))}</div>
        </details>
      </div>
    </NameableContext.Provider>
  );
}

/** The further attacks that a row of levels covers, and any other field that it has. */
function LevelDetails(
  props: Editing & { scopes: Record<string, string>; sheetSummary: SheetSummary },
) {
  const { row, scopes, sheetSummary, onChange } = props;
  const also = (row.also ?? []) as string[];
  const isUnmatched = !!row.text || row.scope === "none";
  const toggle = (id: string) => onChange({ ...row, also: toggled(also, id) });
  const free = Object.entries(scopes).filter(
    ([id]) => !(id in columns.SCOPES) && ![row.scope, ...also].includes(id),
  );
  const fields = fieldsOf(sheetSummary, "levels").filter(
    ({ key }) => !["count", "scope", "also"].includes(key) && (key !== "text" || isUnmatched),
  );
  return (
    <>
      {also.map((id) => (
        <Chip key={id} on onClick={() => toggle(id)}>
          {scopes[id] ?? titleOf({ id })}
        </Chip>
      ))}
      {!(((row.scope ?? "all") as string) in columns.SCOPES) && (
        <Adder label="And with" choices={free} onAdd={toggle} />
      )}
      <FormFields {...{ fields, row, onChange }} />
    </>
  );
}

function Characteristics({
  sheet,
  sheetSummary,
  onChange,
  onRoll,
}: SectionProps & Pick<EditorProps, "onRoll">) {
  const { characteristics, points, combat_values } = sheetSummary;
  const { nature, from_powers: fromPowers } = sheetSummary.sheet;
  return (
    <Section title={nature === "character" ? "Characteristics" : `Characteristics of a ${nature}`}>
      <table>
        <thead>
          <tr>
            <td />
            <th>Value</th>
            <th>Base</th>
            <th>Cost</th>
            <th>Roll</th>
          </tr>
        </thead>
        <tbody>
          {characteristics.map(({ key, value, base, cost, roll }) => (
            <tr key={key}>
              <th scope="row">{key.toUpperCase()}</th>
              <td>
                <NumberCell
                  aria-label={key.toUpperCase()}
                  value={sheet[key] as number | undefined}
                  placeholder={String(value)}
                  onChange={(typed) => onChange(withValue(sheet, key, typed))}
                />
              </td>
              <td>
                {base}
                {!!fromPowers[key] && (
                  <small title="Bought as powers, and so not in the cost">
                    {" "}
                    +{fromPowers[key]}
                  </small>
                )}
              </td>
              <td>{cost}</td>
              <td>{roll !== null && <RollButton of={key} text={`${roll}-`} onRoll={onRoll} />}</td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <td colSpan={3}>
              {combat_values.map(({ label, value }) => `${label} ${value}`).join(" · ")}
            </td>
            <th aria-label="Total cost">{points}</th>
            <td>points</td>
          </tr>
        </tfoot>
      </table>
      <p class="hint">
        A value left empty follows its base.
        {Object.values(fromPowers).some(Boolean) && " A + is what powers add."}
      </p>
    </Section>
  );
}
