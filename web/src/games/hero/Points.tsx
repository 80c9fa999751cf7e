/** The sheet's total points, and the costs of what has no price beside it elsewhere. */
import { NumberCell, type Row, Section, withValue } from "../common/sheetFields";
import { ExperienceFields } from "../common/ExperienceFields";
import type { SectionProps } from "./sections";

export function Points({ sheet, sheetSummary: { totals, experience }, onChange }: SectionProps) {
  const costs = (sheet.costs ?? {}) as Row;
  return (
    <Section title="Points">
      <table class="points">
        <tbody>
          {Object.entries(totals.parts).map(([name, points]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{points}</td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">Total</th>
            <th>{totals.total}</th>
          </tr>
        </tfoot>
      </table>
      {totals.uncounted.length > 0 && (
        <p class="hint">No cost yet: {totals.uncounted.join(", ")}.</p>
      )}
      <ExperienceFields
        {...{ sheet, experience, onChange }}
        spending={{ key: "starting_points", label: "Starting points", usual: totals.total }}
      />
      {totals.lines.length > 0 && (
        <details>
          <summary>Change a cost</summary>
          <table class="points">
            <tbody>
              {totals.lines.map(({ key, label, usual }) => (
                <tr key={key}>
                  <th scope="row">{label}</th>
                  <td>
                    <NumberCell
                      aria-label={`Cost of ${label}`}
                      value={costs[key] as number | undefined}
                      placeholder={String(usual)}
                      onChange={(cost) =>
                        onChange({ ...sheet, costs: withValue(costs, key, cost) })
                      }
                    />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </details>
      )}
    </Section>
  );
}
