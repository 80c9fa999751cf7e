import { Users } from "lucide-preact";
import { Card } from "./cardControls";
import { knownRoster, rosterChoices } from "../../state/knownRoster";
import { Fields } from "../../ui/Fields";
import { newTokenSettings, characterToAdd } from "./addTokenTool";
import { lookUp } from "../../ui/lookUp";
import { table } from "../../state/view";

/** Every game has this stock character. */
const CROWD = { who: "Bystander", count: 8, isBystander: true };

const isCrowd = (who: unknown) =>
  (lookUp(knownRoster.value, String(who))?.name ?? who) === CROWD.who;

const change = (changes: object) =>
  (newTokenSettings.value = { ...newTokenSettings.value, ...changes });

/** Shows the settings of the GM's tool for adding tokens. */
export function AddTokenCard() {
  return (
    <Card title="Add a token" hint="Click where they should stand.">
      <NewTokenFields />
      <button onClick={() => change(CROWD)}>
        <Users /> A crowd
      </button>
    </Card>
  );
}

function NewTokenFields() {
  const { game, tokens } = table.value;
  const choices = (values: Iterable<string>) =>
    [...values].map((value) => ({ value, label: value }));
  const known = rosterChoices.value.map(({ id, label }) => ({ value: id, label }));
  const stock = Object.keys(game.stock).filter(
    (name) => name === characterToAdd() || !rosterChoices.value.some((each) => each.name === name),
  );
  const sides = [
    { value: "", label: "The usual" },
    ...choices(
      new Set(
        Object.values(tokens)
          .map(({ side }) => side)
          .filter(Boolean),
      ),
    ),
  ];
  const fields = [
    { key: "who", label: "Who", choices: [...choices(stock), ...known], least: null },
    { key: "count", label: "How many", choices: [], least: 1 },
    { key: "isBystander", label: "Bystander, on no side", choices: [], least: null },
    ...(newTokenSettings.value.isBystander
      ? []
      : [{ key: "side", label: "Side", choices: sides, least: null }]),
    { key: "hidden", label: "Hidden from players", choices: [], least: null },
  ];
  return (
    <Fields
      fields={fields.map((field) => ({ ...field, value: null, is_distance: false }))}
      values={{ ...newTokenSettings.value, who: characterToAdd() }}
      onChange={(key, value) =>
        change({ [key]: value, ...(key === "who" && { isBystander: isCrowd(value) }) })
      }
    />
  );
}
