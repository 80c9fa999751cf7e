import { computed } from "@preact/signals";
import { LETTER_HEIGHT, pen, erasedIds, lineInProgress } from "./drawTool";
import type { Drawing, Point } from "../../wire";
import { polyline } from "../../map/geometry/hexes";
import { shownTable } from "../../map/playback";
import { isOnShownStorey } from "../../map/shownStorey";
import { uprightAt } from "../../map/markers";

/** Text is set large and scaled down, because browsers round tiny font sizes. */
const FONT_SIZE = 40;

const drawings = computed(() => shownTable.value.map.drawings);

const lineThrough = (points: Point[]) => polyline([points[0]!, ...points]);

export function DrawingLayer() {
  return (
    <g class="drawings">
      {Object.values(drawings.value)
        .filter(({ height }) => isOnShownStorey(height))
        .map((drawing) => (
          <DrawingShape key={drawing.id} drawing={drawing} />
        ))}
      <LineInProgress />
    </g>
  );
}

function LineInProgress() {
  return lineInProgress.value.length ? (
    <path stroke={pen.value.colour} d={lineThrough(lineInProgress.value)} />
  ) : null;
}

function DrawingShape({ drawing: { id, points, colour, text, hidden } }: { drawing: Drawing }) {
  const state = erasedIds.value.has(id) ? "rubbed" : hidden ? "private" : undefined;
  if (!text)
    return <path class={state} data-drawing={id} stroke={colour} d={lineThrough(points)} />;
  return (
    <text
      class={state}
      data-drawing={id}
      fill={colour}
      font-size={FONT_SIZE}
      y={FONT_SIZE * 0.35}
      transform={`${uprightAt(points[0]!)} scale(${LETTER_HEIGHT / FONT_SIZE})`}
    >
      {hidden ? `(${text})` : text}
    </text>
  );
}
