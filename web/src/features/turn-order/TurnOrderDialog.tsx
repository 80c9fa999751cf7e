import "./turn-order.css";
import { signal } from "@preact/signals";
import { Fragment } from "preact";
import { useEffect } from "preact/hooks";
import { ask, liveQuery } from "../../state/commands";
import { selectOne } from "../../state/focus";
import { table } from "../../state/view";
import { Dialog } from "../../ui/controls";
import { Emblem } from "../../ui/Emblem";
import { lookUp } from "../../ui/lookUp";
import type { OrderEntry, TurnOrder } from "../../wire";

const isOpen = signal(false);
const reply = liveQuery(
  () => isOpen.value || null,
  () => ask({ do: "turn_order" }),
);

/** Shows who will act when, and follows the fight while it is open. */
export function TurnOrderDialog({ onClose }: { onClose: () => void }) {
  useEffect(() => {
    isOpen.value = true;
    return () => void (isOpen.value = false);
  }, []);
  const answer = reply.value?.answer;
  return (
    <Dialog title="Order of the Turn" class="turn-order" onClose={onClose}>
      {answer?.ok ? (
        <Order order={answer.result} onClose={onClose} />
      ) : (
        <p class={answer && "problem"}>{answer?.error ?? "Loading…"}</p>
      )}
    </Dialog>
  );
}

function Order({ order, onClose }: { order: TurnOrder; onClose: () => void }) {
  const turns = [...new Set(order.steps.map(({ turn }) => turn))];
  const list = (entries: Partial<OrderEntry>[]) => (
    <ol>
      {entries.map((entry) => (
        <Entry key={entry.token} {...entry} onClose={onClose} />
      ))}
    </ol>
  );
  return (
    <>
      {order.unknown.length > 0 && (
        <section>
          <h3>You do not know when these act</h3>
          {list(order.unknown.map((token) => ({ token })))}
        </section>
      )}
      {turns.map((turn) => (
        <section key={turn}>
          <h3>Turn {turn}</h3>
          <dl>
            {order.steps
              .filter((step) => step.turn === turn)
              .map(({ label, entries }) => (
                <Fragment key={label}>
                  <dt>{label}</dt>
                  <dd>{list(entries)}</dd>
                </Fragment>
              ))}
          </dl>
        </section>
      ))}
      <small>{order.note}</small>
    </>
  );
}

function Entry(props: Partial<OrderEntry> & { onClose: () => void }) {
  const { tokens, seat } = table.value;
  const token = lookUp(tokens, props.token);
  if (!token) return null;
  const show = () => {
    selectOne(token.id);
    props.onClose();
  };
  return (
    <li aria-current={props.is_now ? "step" : undefined} class={props.is_lost ? "lost" : undefined}>
      <button onClick={show} class={seat && token.owner === seat ? "own" : undefined}>
        <Emblem of={token} />
        <span class="who">{token.name}</span>
        <small>{props.is_now ? "now" : props.note}</small>
      </button>
    </li>
  );
}
