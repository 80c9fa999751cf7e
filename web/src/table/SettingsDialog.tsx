import { Dialog } from "../parts/controls";
import type { TableView } from "../wire";
import { send, table } from "./connection";

const RULINGS: Record<TableView["rulings"], string> = {
  collisions: "When it hits something, or falls",
  always: "Always",
  never: "Never: it flies as rolled",
};

export function SettingsDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Table settings" onClose={onClose}>
      <fieldset>
        <legend>A knockback waits for my ruling</legend>
        {Object.entries(RULINGS).map(([rulings, label]) => (
          <label key={rulings} class="row">
            <input
              type="radio"
              name="rulings"
              checked={table.value.rulings === rulings}
              onChange={() => void send({ do: "settings", rulings })}
            />
            {label}
          </label>
        ))}
      </fieldset>
    </Dialog>
  );
}
