import { Bot } from "lucide-preact";
import { send } from "../../state/commands";
import type { FieldsOf } from "../../state/commandTypes";
import { isGm, table } from "../../state/view";
import { Chip } from "../../ui/controls";
import type { ShownOrders, TokenView } from "../../wire";
import { Select } from "../editor/cardControls";
import { ordersFor } from "./orders";
import "./autopilot.css";

const TEMPERAMENTS: Record<ShownOrders["temperament"], string> = {
  bold: "Bold",
  careful: "Careful",
  guarding: "Guarding",
  fleeing: "Fleeing",
};

const HINTS: typeof TEMPERAMENTS = {
  bold: "It charges in for damage, and seldom defends.",
  careful: "It keeps to cover and at a distance.",
  guarding: "It stands fast, or stays beside a friend.",
  fleeing: "It runs, and fights only when cornered.",
};

/** Shows the autopilot's orders for one token, or for several. */
export function OrdersEditor({ tokens }: { tokens: TokenView[] }) {
  const everyone = Object.values(table.value.tokens);
  const targets = tokens.map(({ id }) => id);
  const orders = targets.map(ordersFor);
  const give = (changes: FieldsOf<"autopilot">) => send({ do: "autopilot", targets, ...changes });
  /** Returns the value that all the tokens have, if they agree. */
  function shared<T>(read: (each: ShownOrders) => T): T | undefined {
    const values = new Set(orders.map(read));
    return values.size === 1 ? [...values][0] : undefined;
  }
  const isOn = !!shared(({ on }) => on);
  const { side, owner } = tokens[0]!;
  const mob = everyone.filter((each) => each.side === side && !each.owner).map(({ id }) => id);
  const isMobOn = mob.every((id) => ordersFor(id).on);
  const others = everyone.filter(({ id }) => !targets.includes(id));
  const choices = others.map(({ id, name, side: theirs }): [string, string] => [
    id,
    `${theirs === side ? "Stay near" : "Attack"} ${name}`,
  ]);
  const temperament = shared((each) => each.temperament);
  const target = shared((each) => each.target ?? "");
  const priority = choices.find(([id]) => id === target)?.[1];
  const own = tokens.length > 1 ? "Play themselves" : "Plays itself";
  return (
    <div class="orders" role="group" aria-label="Autopilot's orders">
      <div class="row">
        <Bot />
        <Chip on={isOn} onClick={() => give({ on: !isOn })}>
          {isGm.value ? own : "Let the autopilot play"}
        </Chip>
        {isGm.value && !owner && tokens.length === 1 && mob.length > 1 && (
          <Chip on={isMobOn} onClick={() => give({ targets: mob, on: !isMobOn })}>
            All {mob.length} on this side
          </Chip>
        )}
      </div>
      <details>
        <summary>
          Orders · {temperament ? TEMPERAMENTS[temperament] : "Mixed"}
          {priority && `, ${priority}`}
        </summary>
        <Select
          label="Temperament"
          value={temperament}
          options={TEMPERAMENTS}
          onChange={(chosen) => give({ temperament: chosen })}
        />
        {temperament && <p class="hint">{HINTS[temperament]}</p>}
        <Select
          label="Priority"
          value={target}
          options={{ "": "Its own choice", ...Object.fromEntries(choices) }}
          onChange={(chosen) => give({ target: chosen || null })}
        />
      </details>
    </div>
  );
}
