/** The GM's tools for adding tokens and painting ground. */
import { signal } from "@preact/signals";
import type { Ground, Hex } from "../wire";
import { send, table } from "./connection";

export const recruit = signal({ stock: "", name: "", side: "villains", hidden: false });
export const brush = signal<Ground>({ elevation: 1, cost: 1, water: false });
export const painted = signal<Hex[]>([]);

export const stockName = () => recruit.value.stock || Object.keys(table.value.game.stock)[0]!;

/** "Thug" is numbered after the thugs that are there already. */
function nextName(): string {
  const names = new Set(Object.values(table.value.tokens).map(({ name }) => name));
  const typed = recruit.value.name.trim();
  if (typed && !names.has(typed)) return typed;
  for (let number = typed ? 2 : 1; ; number++) {
    const name = `${typed || stockName()} ${number}`;
    if (!names.has(name)) return name;
  }
}

export async function addTokenAt(at: Hex): Promise<void> {
  const { side, hidden } = recruit.value;
  const sheet = table.value.game.stock[stockName()];
  await send({ do: "add", token: { name: nextName(), at, side, hidden, sheet } });
}

export async function finishPainting(): Promise<void> {
  await send({ do: "ground", hexes: painted.value, ...brush.value });
  painted.value = [];
}
