import { isGm, table } from "../../state/view";
import type { ConversionOffer } from "../../wire";
import { type CharacterImport, convertAndImport, makeTableFor } from "./roster";

/** Says what converting a character of another edition would change, and offers both ways on. */
export function ConversionChoice(waiting: CharacterImport & { offer: ConversionOffer }) {
  const { offer, newTable } = waiting;
  const { edition, system } = table.value.game;
  const itsEdition = offer.game.replace(system, "").trim();
  if (newTable)
    return (
      <p role="status">
        {offer.name} is at a new {itsEdition} table, and this one is unchanged.{" "}
        <a href={newTable} target="_blank">
          Open the new table
        </a>
      </p>
    );
  return (
    <div class="conversion">
      <p>
        {offer.name} is for {itsEdition}, and this table plays {edition}. Nothing has been imported
        yet. If you convert it:
      </p>
      <ul>
        {offer.changes.map((change, index) => (
          <li key={index}>{change}</li>
        ))}
      </ul>
      {!isGm.value && (
        <p class="hint">To play it as it was built, ask your GM for a {itsEdition} table.</p>
      )}
      <div class="row ends">
        <button onClick={() => void convertAndImport(waiting)}>Convert to {edition}</button>
        {isGm.value && (
          <button class="primary" onClick={() => void makeTableFor(waiting)}>
            Make a {itsEdition} table
          </button>
        )}
      </div>
    </div>
  );
}
