import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Chip, IconButton, Stepper } from "../parts/controls";
import { Fields } from "../parts/Fields";
import { brush, recruit, recruited } from "./building";
import { table } from "./connection";
import { tool } from "./focus";
import { draft } from "./throwing";

/** The settings of the GM's tool. */
export function ToolCard() {
  switch (tool.value) {
    case "select":
      return null;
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
    case "ground":
      return (
        <Card title="Paint the ground" hint="Click or drag over hexes.">
          <Brush />
        </Card>
      );
  }
}

function Card(props: { title: string; hint: string; children?: ComponentChildren }) {
  return (
    <section class="card floating left" aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        <IconButton icon={X} label="Done" shortcut="Esc" onClick={() => (tool.value = "select")} />
      </header>
      {props.children}
      <p class="hint">{props.hint}</p>
    </section>
  );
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

function Brush() {
  const now = brush.value;
  const change = (changes: Partial<typeof now>) => (brush.value = { ...now, ...changes });
  return (
    <>
      <div class="row">
        <span class="grow">Elevation</span>
        <Stepper
          label="Elevation"
          step={0.5}
          value={now.elevation}
          onChange={(elevation) => change({ elevation })}
        />
      </div>
      <div class="row">
        <span class="grow">Cost to enter</span>
        <Stepper
          label="Cost to enter"
          min={1}
          value={now.cost}
          onChange={(cost) => change({ cost })}
        />
      </div>
      <div class="chips">
        <Chip on={now.water} onClick={() => change({ water: !now.water })}>
          Water
        </Chip>
      </div>
    </>
  );
}
