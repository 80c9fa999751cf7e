import { CopyTable } from "./CopyTable";
import { nextEdition } from "../../games";
import { SavePoints } from "./SavePoints";
import { ExportTable } from "./ExportTable";
import { Chip, Dialog } from "../../ui/controls";
import { Fields, type Values } from "../../ui/Fields";
import { useUnsaved } from "../../ui/useUnsaved";
import type { Field } from "../../wire";
import { send } from "../../state/commands";
import { isGm, table } from "../../state/view";
import { startAction } from "../combat/pendingAction";
import { usesManualDice } from "../../state/manualDice";
import type { FieldsOf } from "../../state/commandTypes";

const TABLE_FIELDS: Field[] = [
  {
    key: "title",
    label: "This table's name",
    value: "",
    least: null,
    is_distance: false,
    choices: [],
  },
  {
    key: "rulings",
    label: "A knockback waits for my ruling",
    value: "collisions",
    least: null,
    is_distance: false,
    choices: [
      { value: "collisions", label: "If it hits something, or falls" },
      { value: "always", label: "Always" },
      { value: "never", label: "Never" },
    ],
  },
  {
    key: "realDice",
    label: "I roll real dice, and type them in",
    value: false,
    least: null,
    is_distance: false,
    choices: [],
  },
];

/** Shows the table's settings to the GM, and the house rules read-only to players. */
export function SettingsDialog({ onClose }: { onClose: () => void }) {
  const { game, options, title, rulings } = table.value;
  const setSettings = (changes: FieldsOf<"settings">) => send({ do: "settings", ...changes });
  const [limits, setLimits] = useUnsaved(table.value.limits, (limits) => setSettings({ limits }));
  const setOptions = (options: Values) => send({ do: "options", options });
  const isInForce = (preset: object) =>
    Object.entries(preset).every(([key, value]) => options[key] === value);
  return (
    <Dialog title={isGm.value ? "Table settings" : "House rules"} onClose={onClose}>
      {isGm.value && (
        <>
          <Fields
            fields={TABLE_FIELDS}
            values={{ title, rulings, realDice: usesManualDice.value }}
            onChange={(key, value) =>
              key === "realDice" ? (usesManualDice.value = !!value) : setSettings({ [key]: value })
            }
          />
          {game.gm_offers.map((offer) => (
            <div key={offer.label} class="row">
              <small class="grow">{offer.detail}</small>
              <button
                onClick={() => {
                  onClose();
                  startAction(offer);
                }}
              >
                {offer.label}
              </button>
            </div>
          ))}
          <SavePoints onRewound={onClose} />
          <ExportTable />
          {nextEdition.value && <CopyTable {...nextEdition.value} />}
          <h3>Limits, flagged on sheets (0 for none)</h3>
          <Fields
            fields={game.limits}
            values={limits}
            onChange={(key, value) => setLimits({ ...limits, [key]: Number(value) })}
          />
          <div class="row">
            <h3 class="grow">House rules</h3>
            {Object.entries(game.presets).map(([name, preset]) => (
              <Chip key={name} on={isInForce(preset)} onClick={() => setOptions(preset)}>
                {name}
              </Chip>
            ))}
          </div>
        </>
      )}
      <Fields
        fields={game.house_rules}
        values={options}
        onChange={isGm.value ? (key, value) => setOptions({ [key]: value }) : undefined}
      />
    </Dialog>
  );
}
