import { Dices } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { IconButton } from "../../ui/controls";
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
import { Powers } from "./Powers";
import { attacksOf, Frameworks, MartialArts, type SectionProps, rowsOf, titleOf } from "./sections";

export function Editor({ sheet, onChange, onRoll, ...props }: EditorProps) {
  const sheetSummary = props.sheetSummary as SheetSummary;
  const set = (key: string) => (value: unknown) => onChange(withValue(sheet, key, value));
  const part: SectionProps = { sheet, sheetSummary, onChange };
  const cells = (list: Column[]) => <Cells columns={list} row={sheet} onChange={onChange} />;
  const list = (
    title: string,
    key: string,
    cols: Column[],
    fresh: () => Row,
    more?: (row: Row) => ComponentChildren,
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
    each.key === "leaping" ? { ...each, usual: sheetSummary.sheet.leaping } : each,
  );
  const reduction = sheet.damage_reduction ?? 0;
  const reductions = (
    typeof reduction === "number"
      ? Object.fromEntries(reduction ? columns.REDUCTIONS.map(({ key }) => [key, reduction]) : [])
      : reduction
  ) as Row;
  return (
    <>
      <div class="page">
        <Characteristics {...part} onRoll={onRoll} />
        {sheet.ocv != null && <div class="cells">{cells(columns.BOUGHT_CVS)}</div>}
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
          ({ also }) =>
            ((also ?? []) as string[]).map((id) => <small key={id}>+ {titleOf({ id })}</small>),
        )}
      </div>
      <div class="page">
        <Powers {...part} />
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
        <MartialArts {...part} />
        <Frameworks {...part} />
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
        {list("Disadvantages", "disadvantages", columns.ENTRY, entry)}
        <div class="cells">
          {cells([{ key: "notes", label: "Background and notes", kind: "long" }])}
        </div>
      </div>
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
