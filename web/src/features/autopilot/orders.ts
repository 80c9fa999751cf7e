/** The orders that this seat's tokens have. */
import { computed } from "@preact/signals";
import { table } from "../../state/view";
import { lookUp } from "../../ui/lookUp";
import type { ShownOrders } from "../../wire";

export const ordersFor = (token: string): ShownOrders =>
  table.value.autopilot.orders.find((each) => each.token === token) ?? {
    token,
    on: false,
    temperament: "bold",
    target: null,
  };

export const selfPlaying = computed(() =>
  table.value.autopilot.orders.flatMap(
    ({ token, on }) => (on && lookUp(table.value.tokens, token)) || [],
  ),
);

/** The token that the fight waits for. There is none while the GM must rule. */
export const awaited = computed(() => {
  const { waiting, clock, tokens } = table.value;
  if (waiting?.throw || waiting?.is_ruling) return undefined;
  return lookUp(tokens, waiting ? waiting.token : clock?.acting);
});

/** Whether the server is about to play the awaited token. */
export const isAutopilotsTurn = computed(() => {
  const { autopilot, paused } = table.value;
  return !!awaited.value && ordersFor(awaited.value.id).on && !autopilot.stopped && !paused;
});
