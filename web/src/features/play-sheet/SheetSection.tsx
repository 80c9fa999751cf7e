import { Pin } from "lucide-preact";
import { waitsWhileBusy } from "../../state/commands";
import { togglePin } from "../../state/dockLayout";
import { IconButton } from "../../ui/controls";
import type { SheetLine, SheetSection as Section } from "../../wire";
import { chosenAttack } from "../combat/aiming";
import { chooseFromSheet, sheetOffers, sheetToken } from "./sheetActions";

/** Missing if this seat cannot roll for the character. */
type OnRoll = ((command: Record<string, unknown>) => void) | undefined;

export function SheetSection({ section, onRoll }: { section: Section; onRoll: OnRoll }) {
  const { title, columns, lines, is_narrow, note } = section;
  return (
    <section class={is_narrow ? "narrow" : undefined} aria-label={title}>
      <table>
        <thead>
          <tr>
            <th scope="col">
              <h3>{title}</h3>
            </th>
            {columns.map((column) =>
              column ? (
                <th key={column} scope="col">
                  {column}
                </th>
              ) : (
                <td key="" />
              ),
            )}
          </tr>
        </thead>
        {lines.map((line, index) => (
          <Line key={index} line={line} onRoll={onRoll} canPin={!is_narrow} />
        ))}
      </table>
      {note && <p class="hint">{note}</p>}
    </section>
  );
}

function Line({ line, onRoll, canPin }: { line: SheetLine; onRoll: OnRoll; canPin: boolean }) {
  const { name, cells, text, note, key, roll } = line;
  const token = sheetToken.value;
  const [offer, ...others] = key ? sheetOffers.value.filter((each) => each.key === key) : [];
  const action = (each: NonNullable<typeof offer>, label: string) => (
    <button
      key={label}
      class="use"
      aria-disabled={!!each.why_not}
      {...(!each.why_not && !each.targets && waitsWhileBusy())}
      aria-pressed={each.targets ? chosenAttack.value?.label === each.label : undefined}
      title={each.why_not ?? `${each.label} ${each.detail}`}
      onClick={() => chooseFromSheet(each)}
    >
      {label}
    </button>
  );
  return (
    <tbody>
      <tr>
        <th scope="row">
          {offer ? (
            action(offer, name)
          ) : roll && onRoll ? (
            <button class="use" title={`Roll ${name}`} onClick={() => onRoll(roll)}>
              {name}
            </button>
          ) : (
            name
          )}
          {offer && token && canPin && (
            <span class="controls">
              {offer.label !== name && <small>{offer.label.replace(name, "")}</small>}
              {others.map((each) => action(each, each.label))}
              <IconButton
                icon={Pin}
                label={`Keep ${name} in the dock`}
                pressed={!offer.menu}
                onClick={() => togglePin(token, sheetOffers.value, offer)}
              />
            </span>
          )}
        </th>
        {cells.map((cell, index) => (
          <td key={index}>{cell}</td>
        ))}
      </tr>
      {(text || note) && (
        <tr class="write-up">
          <td colSpan={cells.length + 1}>
            {text}
            {note && (
              <>
                <details>
                  <summary>Notes</summary>
                  {note}
                </details>
                <p class="printed">{note}</p>
              </>
            )}
          </td>
        </tr>
      )}
    </tbody>
  );
}
