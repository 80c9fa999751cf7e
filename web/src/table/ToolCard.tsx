import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Chip, IconButton, Stepper } from "../parts/controls";
import { brush, recruit, stockName } from "./building";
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
        <Card title="Add a token" hint="Click a hex for each one.">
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
  const now = recruit.value;
  const change = (changes: Partial<typeof now>) => (recruit.value = { ...now, ...changes });
  const sides = new Set([now.side, ...Object.values(table.value.tokens).map(({ side }) => side)]);
  return (
    <>
      <div class="chips">
        {Object.keys(table.value.game.stock).map((stock) => (
          <Chip key={stock} on={stock === stockName()} onClick={() => change({ stock })}>
            {stock}
          </Chip>
        ))}
      </div>
      <label class="row">
        <span class="grow">Name</span>
        <input
          maxLength={90}
          placeholder={stockName()}
          value={now.name}
          onInput={(event) => change({ name: event.currentTarget.value })}
        />
      </label>
      <label class="row">
        <span class="grow">Side</span>
        <select value={now.side} onChange={(event) => change({ side: event.currentTarget.value })}>
          {[...sides].map((side) => (
            <option key={side}>{side}</option>
          ))}
        </select>
      </label>
      <div class="chips">
        <Chip on={now.hidden} onClick={() => change({ hidden: !now.hidden })}>
          Hidden from players
        </Chip>
      </div>
    </>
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
