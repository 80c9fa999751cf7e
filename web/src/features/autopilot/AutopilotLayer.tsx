import { Bot } from "lucide-preact";
import { centre, hexPath, polyline } from "../../map/geometry/hexes";
import { Pin } from "../../map/markers";
import { movingId, shownTable } from "../../map/playback";
import { isOnShownStorey } from "../../map/shownStorey";
import { table } from "../../state/view";
import { lookUp } from "../../ui/lookUp";
import type { Suggestion } from "../../wire";
import { selfPlaying } from "./orders";
import { suggestion } from "./suggestion";
import "./autopilot.css";

/** Draws the suggested Phase, and a badge on each token that plays itself. */
export function AutopilotLayer() {
  const badged = selfPlaying.value
    .flatMap(({ id }) => (id !== movingId.value && lookUp(shownTable.value.tokens, id)) || [])
    .filter(isOnShownStorey);
  return (
    <g class="autopilot-layer" aria-hidden="true">
      {suggestion.value && <SuggestedSteps {...suggestion.value} />}
      {badged.map(({ id, at, size }) => {
        const [x, y] = centre(at);
        return (
          <Pin key={id} point={[x - 0.36 * size, y - 0.36 * size]}>
            <circle class="autopilot-badge" r={8} />
            <Bot x={-6} y={-6} size={12} class="autopilot-icon" />
          </Pin>
        );
      })}
    </g>
  );
}

function SuggestedSteps({ by, steps }: Suggestion) {
  const { tokens } = table.value;
  const start = lookUp(tokens, by)?.at;
  if (!start) return null;
  return (
    <g class="suggested">
      {steps.map(({ path, target, knockback }, index) => {
        const walked = steps.slice(0, index + 1).flatMap((step) => step.path);
        const from = walked.at(-1) ?? start;
        const foe = target === by ? undefined : lookUp(tokens, target);
        const [cx, cy] = centre(foe?.at ?? from);
        return (
          <g key={index}>
            {path.length > 1 && <path d={polyline(path.map(centre)) + hexPath(from, 0.7)} />}
            {foe && <path class="strike" d={polyline([from, foe.at].map(centre))} />}
            {foe && <circle class="strike" {...{ cx, cy }} r={foe.size / 2 + 0.12} />}
            {knockback.length > 1 && <path class="thrown" d={polyline(knockback.map(centre))} />}
          </g>
        );
      })}
    </g>
  );
}
