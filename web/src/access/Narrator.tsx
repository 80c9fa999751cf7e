import { toScreen } from "../map/camera";
import { centre, sameHex, stepsBetween } from "../map/hexes";
import { aimed, pinned, whyNoAttack } from "../table/aiming";
import { table } from "../table/connection";
import { actor } from "../table/focus";
import { drag, route } from "../table/moving";
import { nextPick } from "../table/ordering";
import type { Hex } from "../wire";
import { cursor } from "./cursor";

const COMPASS = "east south-east south south-west west north-west north north-east".split(" ");

/** Such as `3" north-east`, where north is the top of the screen. */
export function bearing(from: Hex, to: Hex): string {
  if (sameHex(from, to)) return "in the same hex";
  const [[x, y], [toX, toY]] = [toScreen(centre(from)), toScreen(centre(to))];
  const eighths = Math.round((Math.atan2(toY - y, toX - x) * 4) / Math.PI);
  return `${stepsBetween(from, to)}${table.value.game.unit} ${COMPASS.at(eighths)}`;
}

function ofMove(): string | undefined {
  if (!drag.value) return;
  const [{ from, to, id }, reply] = [drag.value, route.value];
  const near = Object.values(table.value.tokens).filter(
    (token) => token.id !== id && stepsBetween(token.at, to) === 1,
  );
  const verdict = reply && (reply.ok ? (reply.result.why_not ?? reply.result.note) : reply.error);
  const company = near.length > 0 && `next to ${near.map(({ name }) => name).join(" and ")}`;
  return [sameHex(from, to) ? "Staying put" : `Going ${bearing(from, to)}`, company, verdict]
    .filter(Boolean)
    .join(", ");
}

function ofAim(): string | undefined {
  const aim = pinned.value && aimed.value?.aim;
  if (!aim) return;
  const odds = aim.to_hit ? `Chance of hitting: ${aim.to_hit}. ` : "";
  return `Aiming: ${aim.title}. ${whyNoAttack.value ?? `${odds}Enter attacks.`}`;
}

function ofCursor(): string | undefined {
  const [hex, by] = [cursor.value, actor.value];
  if (!hex || !by) return;
  const { tokens, objects } = table.value;
  const here = [...Object.values(tokens), ...Object.values(objects)].filter(({ at }) =>
    sameHex(at, hex),
  );
  return [`Pointing ${bearing(by.at, hex)}`, ...here.map(({ name }) => name)].join(", ");
}

/** Tells a screen reader what the map shows of a move or an aim. The log tells the results. */
export function Narrator() {
  return (
    <p class="unseen narrator" aria-live="polite" aria-atomic>
      {ofMove() ?? (nextPick.value ? undefined : ofAim()) ?? ofCursor()}
    </p>
  );
}
