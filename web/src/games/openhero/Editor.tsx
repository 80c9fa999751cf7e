import { Terms } from "../../ui/Terms";
import {
  Cells,
  type Column,
  Flags,
  NumberCell,
  RollButton,
  type Row,
  Rows,
  Section,
  withValue,
} from "../common/sheetFields";
import { ExperienceFields } from "../common/ExperienceFields";
import type { OpenSheetSummary } from "../../wire";
import type { EditorProps } from "../common/gamePage";

const ATTRIBUTES = ["str", "end", "agl", "int"] as const;
const VITALS = { hp: "HP", pr: "PR", block: "BLOCK" };
const MOVEMENT = { move: "BASE MOVE", flight: "Flight" };
const DEFENSES = { ac: "AC", ar: "AR (%)", sr: "SR", dr: "DR" };
const REACTIONS = { resistant: "Resistant to", vulnerable: "Vulnerable to", immune: "Immune to" };
const NAME: Column = { key: "name", label: "Name", kind: "text" };
const COST: Column = { key: "pr", label: "PR cost", kind: "number", usual: 0 };
const ATTACK: Column[] = [
  NAME,
  { key: "dice", label: "Dice", kind: "short" },
  { key: "base", label: "Base chance", kind: "number", usual: 10 },
  { key: "type", label: "Damage type", kind: "short", usual: "physical" },
  COST,
  { key: "ranged", label: "Ranged", kind: "switch" },
  { key: "held", label: "Held", kind: "switch" },
  { key: "unseen", label: "Unseen", kind: "switch" },
];
const POWER: Column[] = [
  NAME,
  { key: "kind", label: "Effect", kind: { other: "As the GM says", invisibility: "Invisibility" } },
  COST,
  { key: "mental", label: "Mental", kind: "switch" },
  { key: "text", label: "What it does", kind: "long" },
];
const SIGHT: Column[] = [
  { key: "infrared", label: "Infrared sight", kind: "switch" },
  { key: "ultraviolet", label: "Ultraviolet sight", kind: "switch" },
];

export function Editor({ sheet, onChange, onRoll, ...props }: EditorProps) {
  const { sheet: filled, figures, flags, experience } = props.sheetSummary as OpenSheetSummary;
  const set = (key: string) => (value: unknown) => onChange(withValue(sheet, key, value));
  const rowsOf = (key: string) => (sheet[key] ?? []) as Row[];
  const cells = (columns: Column[]) => (
    <div class="cells">
      <Cells columns={columns} row={sheet} onChange={onChange} />
    </div>
  );
  const numbers = (labels: Record<string, string>) =>
    cells(
      Object.entries(labels).map(([key, label]) => ({
        key,
        label,
        kind: "number",
        usual: filled[key as keyof typeof filled] as number,
      })),
    );
  const list = (title: string, key: string, columns: Column[], fresh: Row) => (
    <Rows
      title={title}
      rows={rowsOf(key)}
      columns={columns}
      fresh={() => ({ id: unusedId([...rowsOf("attacks"), ...rowsOf("powers")]), ...fresh })}
      onChange={set(key)}
    />
  );
  return (
    <>
      <div class="page">
        <Section title="Attributes">
          <table>
            <thead>
              <tr>
                <td />
                <th>Value</th>
                <th>Save</th>
              </tr>
            </thead>
            <tbody>
              {ATTRIBUTES.map((key) => (
                <tr key={key}>
                  <th scope="row">{key.toUpperCase()}</th>
                  <td>
                    <NumberCell
                      aria-label={key.toUpperCase()}
                      value={sheet[key] as number | undefined}
                      placeholder={String(filled[key])}
                      onChange={set(key)}
                    />
                  </td>
                  <td>
                    <RollButton of={key} text={`${filled[key]} or less`} onRoll={onRoll} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </Section>
        <Section title="Health and mass">{numbers(VITALS)}</Section>
        <Section title="Movement, in metres a Turn">{numbers(MOVEMENT)}</Section>
        <Section title="In a fight">
          <Terms terms={figures} />
        </Section>
        <Section title="Experience">
          <ExperienceFields
            {...{ sheet, experience, onChange }}
            spending={{ key: "experience_spent", label: "Experience spent", usual: 0 }}
          />
        </Section>
        <Flags flags={flags} />
      </div>
      <div class="page">
        {list("Attacks", "attacks", ATTACK, { name: "Attack", dice: "2d8" })}
        {list("Powers", "powers", POWER, { name: "Power" })}
        <Section title="Defenses">
          {numbers(DEFENSES)}
          <DamageTypes sheet={sheet} onChange={onChange} />
        </Section>
        <Section title="Senses">
          {cells([
            { key: "detect", label: "Detect Hidden", kind: "number", usual: filled.int },
            ...SIGHT,
          ])}
        </Section>
        {cells([{ key: "notes", label: "Background and notes", kind: "long" }])}
      </div>
    </>
  );
}

/**
 * Edits the comma-separated lists of damage types. Blanks are kept, so the text does not change as
 * it is typed.
 */
function DamageTypes({ sheet, onChange }: Pick<EditorProps, "sheet" | "onChange">) {
  return (
    <div class="cells">
      {Object.entries(REACTIONS).map(([key, label]) => (
        <Cells
          key={key}
          columns={[{ key, label, kind: "text" }]}
          row={{ [key]: ((sheet[key] ?? []) as string[]).join(",") }}
          onChange={({ [key]: typed }) =>
            onChange(withValue(sheet, key, typed ? (typed as string).split(",") : undefined))
          }
        />
      ))}
    </div>
  );
}

function unusedId(rows: Row[]): string {
  let number = rows.length + 1;
  while (rows.some(({ id }) => id === `ability_${number}`)) number += 1;
  return `ability_${number}`;
}
