import { Terms } from "../../ui/Terms";
import type { Experience } from "../../wire";
import { Cells, type Column, type Row } from "./sheetFields";

interface Props {
  sheet: Row;
  experience: Experience;
  /** The game's field from which the points spent follow. */
  spending: Omit<Column, "kind">;
  onChange: (sheet: Row) => void;
}

/** The experience on a sheet that is being edited. */
export function ExperienceFields({ sheet, experience, spending, onChange }: Props) {
  const columns: Column[] = [
    { key: "experience", label: "Experience earned", kind: "number", usual: 0 },
    { ...spending, kind: "number" },
  ];
  const { earned, spent, left } = experience;
  const terms = Object.entries({ Earned: earned, Spent: spent, Left: left });
  return (
    <>
      <div class="cells">
        <Cells columns={columns} row={sheet} onChange={onChange} />
      </div>
      <Terms terms={terms.map(([label, points]) => ({ label, value: String(points) }))} />
    </>
  );
}
