import { Card } from "../../features/editor/cardControls";
import { knownRoster } from "../../features/roster/knownRoster";
import { Fields } from "../../ui/Fields";
import { newTokenSettings, characterToAdd } from "../../features/editor/addTokenTool";
import { table } from "../../state/view";
import { tool } from "../../state/focus";
import { knockbackDraft } from "../../features/combat/knockback";
import { mapEditor } from "../../features/editor/mapEditor";
import { onDemand } from "../../ui/onDemand";

const DrawCard = onDemand(
  async () => (await import("../../features/annotations/AnnotationCards")).DrawCard,
);
const MultiSelectCard = onDemand(
  async () => (await import("../../features/annotations/AnnotationCards")).MultiSelectCard,
);
const PingCard = onDemand(
  async () => (await import("../../features/annotations/AnnotationCards")).PingCard,
);
const RulerCard = onDemand(
  async () => (await import("../../features/annotations/AnnotationCards")).RulerCard,
);

/** Shows the active tool's settings. */
export function ToolCard() {
  const editor = mapEditor.value;
  switch (tool.value) {
    case "select":
      return null;
    case "gather":
      return <MultiSelectCard />;
    case "throw":
      return knockbackDraft.value ? null : (
        <Card title="Knock back" hint="Drag a token or an object to where it should fly." />
      );
    case "add":
      return (
        <Card title="Add a token" hint="Click where they should stand.">
          <NewTokenFields />
        </Card>
      );
    case "build":
      return editor && <editor.BuildCard />;
    case "ground":
      return editor && <editor.GroundCard />;
    case "fog":
      return editor && <editor.FogCard />;
    case "ruler":
      return <RulerCard />;
    case "ping":
      return <PingCard />;
    case "pin":
      return (
        <Card title="Pin the page" hint="Click its hex. Only those who may read it see the pin." />
      );
    case "draw":
      return <DrawCard />;
  }
}

function NewTokenFields() {
  const { game, tokens } = table.value;
  const choices = (values: Iterable<string>) =>
    [...values].map((value) => ({ value, label: value }));
  const known = Object.entries(knownRoster.value).map(([value, { name }]) => ({
    value,
    label: name,
  }));
  const stock = Object.keys(game.stock).filter(
    (name) => name === characterToAdd() || !known.some(({ label }) => label === name),
  );
  const sides = [
    { value: "", label: "The usual" },
    ...choices(new Set(Object.values(tokens).map(({ side }) => side))),
  ];
  const fields = [
    { key: "who", label: "Who", choices: [...choices(stock), ...known], least: null },
    { key: "count", label: "How many", choices: [], least: 1 },
    { key: "side", label: "Side", choices: sides, least: null },
    { key: "hidden", label: "Hidden from players", choices: [], least: null },
  ];
  return (
    <Fields
      fields={fields.map((field) => ({ ...field, value: null, is_distance: false }))}
      values={{ ...newTokenSettings.value, who: characterToAdd() }}
      onChange={(key, value) =>
        (newTokenSettings.value = { ...newTokenSettings.value, [key]: value })
      }
    />
  );
}
