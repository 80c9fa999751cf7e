import { distanceText } from "../../state/distances";
import { toScreen } from "../../map/camera";
import { centre, sameHex, stepsBetween } from "../../map/geometry/hexes";
import { attackPreview, pinnedTarget, whyNoAttack } from "../combat/aiming";
import { table } from "../../state/view";
import { actor } from "../../state/focus";
import { drag, route } from "../combat/movement";
import { nextPick } from "../combat/pendingAction";
import type { Hex } from "../../wire";
import { cursor } from "../input/keyboardCursor";
import { isOnShownStorey } from "../../map/shownStorey";

const COMPASS = "east south-east south south-west west north-west north north-east".split(" ");

/** Returns a distance and direction, such as `3" north-east`. North is the top of the screen. */
export function describeDirection(from: Hex, to: Hex): string {
  if (sameHex(from, to)) return "in the same hex";
  const [x, y] = toScreen(centre(from));
  const [toX, toY] = toScreen(centre(to));
  const eighths = Math.round((Math.atan2(toY - y, toX - x) * 4) / Math.PI);
  return `${distanceText(stepsBetween(from, to))} ${COMPASS.at(eighths)}`;
}

function describeMove(): string | undefined {
  if (!drag.value) return;
  const { from, to, id } = drag.value;
  const reply = route.value;
  const near = Object.values(table.value.tokens).filter(
    (token) => token.id !== id && stepsBetween(token.at, to) === 1 && isOnShownStorey(token),
  );
  const verdict = reply && (reply.ok ? (reply.result.why_not ?? reply.result.note) : reply.error);
  const company = near.length > 0 && `next to ${near.map(({ name }) => name).join(" and ")}`;
  return [
    sameHex(from, to) ? "Staying put" : `Going ${describeDirection(from, to)}`,
    company,
    verdict,
  ]
    .filter(Boolean)
    .join(", ");
}

function describeAim(): string | undefined {
  const aim = pinnedTarget.value && attackPreview.value?.aim;
  if (!aim) return;
  const odds = aim.to_hit ? `Chance of hitting: ${aim.to_hit}. ` : "";
  return `Aiming: ${aim.title}. ${whyNoAttack.value ?? `${odds}Enter attacks.`}`;
}

function describeCursor(): string | undefined {
  const hex = cursor.value;
  const by = actor.value;
  if (!hex || !by) return;
  const { tokens, objects } = table.value;
  const here = [...Object.values(tokens), ...Object.values(objects)].filter(
    (thing) => sameHex(thing.at, hex) && isOnShownStorey(thing),
  );
  return [`Pointing ${describeDirection(by.at, hex)}`, ...here.map(({ name }) => name)].join(", ");
}

/** Describes the move or aim in progress to a screen reader. The log announces the results. */
export function Narrator() {
  return (
    <p class="unseen narrator" aria-live="polite" aria-atomic>
      {describeMove() ?? (nextPick.value ? undefined : describeAim()) ?? describeCursor()}
    </p>
  );
}
