/** The parts of a HERO sheet that are more than a plain list. */
import { Chip } from "../../parts/controls";
import { Cells, type Column, type Row, Rows, Section, withValue } from "../../roster/Rows";
import type { SheetSummary } from "../../wire";
import * as columns from "./columns";

export interface Part {
  sheet: Row;
  appraisal: SheetSummary;
  onChange: (sheet: Row) => void;
}

const POWER_LISTS = ["attacks", "force_fields", "force_walls", "powers"];

export const titleOf = ({ id, name }: Row) =>
  (name as string) ||
  String(id)
    .replaceAll("_", " ")
    .replace(/^./, (first) => first.toUpperCase());

/** A power that has only an id is shown under the name that the table gives it. */
export const rowsOf = (sheet: Row, key: string) =>
  ((sheet[key] ?? []) as Row[]).map((row) =>
    row.id && !("name" in row) ? { ...row, name: titleOf(row) } : row,
  );

const powersOf = (sheet: Row) => POWER_LISTS.flatMap((key) => rowsOf(sheet, key));

/** A new row, with an id that nothing else on the sheet has. */
export function named(sheet: Row, name: string, values: Row = {}): Row {
  const taken = JSON.stringify(sheet);
  let number = 1;
  while (taken.includes(`"power_${number}"`)) number++;
  return { id: `power_${number}`, name, ...values };
}

const cellsOf = (list: Column[], row: Row, onChange: (row: Row) => void) => (
  <Cells columns={list} row={row} onChange={onChange} />
);

function defenseColumns({ kind = "normal" }: Row): Column[] {
  if (kind === "normal" || kind === "killing") return [columns.AGAINST];
  if (kind === "drain" || kind === "aid") return [columns.AFFECTS];
  return kind === "nnd" || kind === "avld" ? [columns.SPECIAL_DEFENSE] : [];
}

function Area({ row, onChange }: { row: Row; onChange: (row: Row) => void }) {
  const area = (row.area ?? "") as string | Record<string, number | null>;
  const [shape, size] =
    typeof area === "string" ? [area] : (Object.entries(area).find(([, inches]) => inches) ?? []);
  const hasSize = shape && shape !== "explosion";
  const change = ({ shape, size }: Row) =>
    onChange(
      withValue(
        row,
        "area",
        size && shape && shape !== "explosion" ? { [shape as string]: size } : shape,
      ),
    );
  return cellsOf(columns.AREA.slice(0, hasSize ? 2 : 1), { shape, size }, change);
}

export function Attacks({ sheet, appraisal, onChange }: Part) {
  const rows = rowsOf(sheet, "attacks");
  // A defense chosen for one kind of attack means nothing to another.
  const tidied = (changed: Row[]) =>
    changed.map((row) => {
      const was = rows.find(({ id }) => id === row.id);
      return was && defenseColumns(was)[0] !== defenseColumns(row)[0]
        ? withValue(row, "vs", undefined)
        : row;
    });
  return (
    <Rows
      title="Attacks"
      rows={rows}
      columns={columns.ATTACK}
      fresh={() => named(sheet, "Blast", { dice: "10d6", ranged: true })}
      onChange={(changed) => onChange({ ...sheet, attacks: tidied(changed) })}
      more={(row, index, change) => {
        const worth = appraisal.attacks[index];
        const notes = columns.ADVANTAGES.filter(
          ({ key, kind, usual }) =>
            kind !== "long" && key !== "end" && row[key] && row[key] !== usual,
        );
        return (
          <>
            {cellsOf([...defenseColumns(row), ...columns.REACH], row, change)}
            <details>
              <summary>
                {worth && (
                  <b>{`${worth.dice} · ${worth.dc} DC · ${worth.active_points} Active Points · ${worth.end} END`}</b>
                )}
                {[
                  ...(row.area ? ["Area"] : []),
                  ...notes.map(({ key, label, kind }) =>
                    kind === "switch" ? label : `${label} ${row[key] as string}`,
                  ),
                ].map((note) => ` · ${note}`)}
              </summary>
              <div class="cells">
                <Area row={row} onChange={change} />
                {cellsOf(columns.ADVANTAGES, row, change)}
              </div>
            </details>
          </>
        );
      }}
    />
  );
}

const toggled = <T,>(list: T[], item: T) =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];

export function MartialArts({ sheet, appraisal, onChange }: Part) {
  const maneuvers = (sheet.maneuvers ?? []) as (string | Row)[];
  const fromTheBook = maneuvers.filter((each) => typeof each === "string");
  const elements = (sheet.weapon_elements ?? []) as string[];
  const weapons = maneuvers.length ? rowsOf(sheet, "attacks").filter(({ ranged }) => !ranged) : [];
  return (
    <>
      <Section title="Martial arts" isEmpty={!maneuvers.length}>
        <div class="chips">
          {Object.entries(appraisal.martial_arts).map(([id, { label, value }]) => (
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
          {cellsOf(
            [{ key: "extra_dc", label: "Extra DCs", kind: "number", usual: 0 }],
            sheet,
            onChange,
          )}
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
        columns={columns.OWN_MANEUVER}
        fresh={() => named(sheet, "Maneuver")}
        onChange={(own) => onChange({ ...sheet, maneuvers: [...fromTheBook, ...own] })}
      />
    </>
  );
}

export function Frameworks({ sheet, onChange }: Part) {
  const titles = new Map(powersOf(sheet).map((power) => [power.id as string, titleOf(power)]));
  const slotTitle = (id: string) => titles.get(id) ?? titleOf({ id });
  return (
    <Rows
      title="Frameworks"
      rows={rowsOf(sheet, "frameworks")}
      columns={columns.FRAMEWORK}
      fresh={() => named(sheet, "Multipower", { reserve: 60 })}
      onChange={(frameworks) => onChange({ ...sheet, frameworks })}
      more={(row, _, change) => {
        const slots = (row.slots ?? {}) as Row;
        const free = [...titles.keys(), "flight", "teleportation"].filter((id) => !(id in slots));
        const adding: Column = {
          key: "id",
          label: "Add a slot",
          kind: Object.fromEntries([["", "…"], ...free.map((id) => [id, slotTitle(id)] as const)]),
        };
        return (
          <div class="cells">
            {cellsOf(
              Object.keys(slots).map((key) => ({ key, label: slotTitle(key), kind: "number" })),
              slots,
              (changed) => change({ ...row, slots: changed }),
            )}
            {cellsOf([adding], {}, ({ id }) =>
              change({ ...row, slots: { ...slots, [id as string]: row.reserve ?? 0 } }),
            )}
          </div>
        );
      }}
    />
  );
}
