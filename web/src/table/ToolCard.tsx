import { FogCard, GroundCard } from "../editor/BrushCards";
import { BuildCard } from "../editor/BuildCard";
import { Card } from "../editor/parts";
import { DrawCard, GatherCard, PingCard, RulerCard } from "../editor/TableCards";
import { Fields } from "../parts/Fields";
import { recruit, recruited } from "./building";
import { table } from "./connection";
import { tool } from "./focus";
import { draft } from "./throwing";

/** The settings of the tool in hand. */
export function ToolCard() {
  switch (tool.value) {
    case "select":
      return null;
    case "gather":
      return <GatherCard />;
    case "throw":
      return draft.value ? null : (
        <Card title="Knock back" hint="Drag a token or an object to where it should fly." />
      );
    case "add":
      return (
        <Card title="Add a token" hint="Click where they should stand.">
          <Recruit />
        </Card>
      );
    case "build":
      return <BuildCard />;
    case "ground":
      return <GroundCard />;
    case "fog":
      return <FogCard />;
    case "ruler":
      return <RulerCard />;
    case "ping":
      return <PingCard />;
    case "draw":
      return <DrawCard />;
  }
}

function Recruit() {
  const { game, roster, tokens } = table.value;
  const choices = (values: Iterable<string>) =>
    [...values].map((value) => ({ value, label: value }));
  const known = Object.entries(roster).map(([value, { name }]) => ({ value, label: name }));
  const stock = Object.keys(game.stock).filter(
    (name) => name === recruited() || !known.some(({ label }) => label === name),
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
      fields={fields.map((field) => ({ ...field, value: null }))}
      values={{ ...recruit.value, who: recruited() }}
      onChange={(key, value) => (recruit.value = { ...recruit.value, [key]: value })}
    />
  );
}
