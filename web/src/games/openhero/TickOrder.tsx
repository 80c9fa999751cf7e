import { Emblem } from "../../ui/Emblem";
import type { ClockView, OpenClock, OpenToken, TokenView } from "../../wire";

const MAX_SHOWN = 5;

/** Shows the count, and the remaining TICKs of every token whose sheet this seat knows. */
export function TickOrder(props: { clock: ClockView; tokens: TokenView[]; mine?: TokenView }) {
  const { clock, mine } = props;
  const { turn, count: now, acting } = clock as OpenClock;
  const tokens: OpenToken[] = props.tokens;
  const coming = tokens
    .flatMap((token) => (token.ticks ?? []).map((count) => ({ token, count })))
    .filter(({ token, count }) => token.id !== acting || count !== now)
    .sort((a, b) => b.count - a.count || b.token.sheet!.agl - a.token.sheet!.agl);
  return (
    <div class="chart ticks">
      <span class="turn">Turn {turn}</span>
      <ol aria-label="TICK order">
        <li aria-current="step" title={`The count is ${now}`}>
          <small>TICK</small> {now}
        </li>
        {coming.slice(0, MAX_SHOWN).map(({ token, count }) => (
          <li
            key={`${token.id} ${count}`}
            class={token.id === mine?.id ? "marked" : undefined}
            title={`${token.name} has a TICK on ${count}`}
          >
            <Emblem of={token} /> {count}
          </li>
        ))}
        {coming.length > MAX_SHOWN && <li>+{coming.length - MAX_SHOWN}</li>}
      </ol>
    </div>
  );
}
