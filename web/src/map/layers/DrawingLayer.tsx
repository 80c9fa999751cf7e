import { computed } from "@preact/signals";
import { LETTER_HEIGHT, pen, rubbedOut, wetInk } from "../../editor/sketching";
import type { Drawing, Point } from "../../wire";
import { polyline } from "../hexes";
import { staged } from "../playback";
import { at } from "./marks";

/** Text is set large and scaled down, because browsers round tiny font sizes. */
const FONT_SIZE = 40;

const drawings = computed(() => staged.value.map.drawings);

const lineThrough = (points: Point[]) => polyline([points[0]!, ...points]);

export function DrawingLayer() {
  return (
    <g class="drawings">
      {Object.values(drawings.value).map((drawing) => (
        <Drawn key={drawing.id} drawing={drawing} />
      ))}
      <WetInk />
    </g>
  );
}

function WetInk() {
  return wetInk.value.length ? (
    <path stroke={pen.value.colour} d={lineThrough(wetInk.value)} />
  ) : null;
}

function Drawn({ drawing: { id, points, colour, text, hidden } }: { drawing: Drawing }) {
  const state = rubbedOut.value.has(id) ? "rubbed" : hidden ? "private" : undefined;
  if (!text)
    return <path class={state} data-drawing={id} stroke={colour} d={lineThrough(points)} />;
  return (
    <text
      class={state}
      data-drawing={id}
      fill={colour}
      font-size={FONT_SIZE}
      y={FONT_SIZE * 0.35}
      transform={`${at(points[0]!)} scale(${LETTER_HEIGHT / FONT_SIZE})`}
    >
      {hidden ? `(${text})` : text}
    </text>
  );
}
