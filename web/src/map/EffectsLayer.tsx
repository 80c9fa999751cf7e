import type { Point, ShownImpact } from "../wire";
import { camera, clampToPane } from "./camera";
import { polar, toward } from "./geometry/points";
import { hexPath, polyline } from "./geometry/hexes";
import { type Effect, effects } from "./playback";
import { uprightAt, Pin } from "./markers";
import { tableListeners } from "../state/view";

const BURST_PIXELS = 54;
const SPIKES = 22;
const STAR =
  polyline(
    Array.from({ length: SPIKES }, (_, n): Point => {
      const [x, y] = polar((2 * Math.PI * n) / SPIKES, n % 2 ? 24 : 38 + ((n * 7) % 11));
      return [x * 1.3, y * 0.85];
    }),
  ) + "Z";
const SHARDS = Array.from({ length: 12 }, (_, n) => n * 30 + ((n * 47) % 23));

// The table opens without the effects' font. It is fetched with the first action, ahead of any burst.
tableListeners.add(function loadFont(_, entry) {
  if (!entry) return;
  tableListeners.delete(loadFont);
  document.fonts.load("1em Bangers").catch(() => null);
});

export function EffectsLayer() {
  return (
    <g class="effects" aria-hidden>
      {effects.value.map((effect) => (
        <EffectShape key={effect.key} effect={effect} />
      ))}
    </g>
  );
}

function EffectShape({ effect }: { effect: Effect }) {
  switch (effect.kind) {
    case "streak":
      return (
        <path
          class={effect.hit ? "streak" : "streak miss"}
          pathLength={1}
          d={polyline([effect.start, effect.end])}
        />
      );
    case "blast":
      return <path class="blast" d={effect.hexes.map((hex) => hexPath(hex)).join("")} />;
    case "trail":
      return <path class="trail" pathLength={1} d={polyline(effect.points)} />;
    case "caption":
      return (
        <Pin point={effect.at}>
          <text class={effect.hit ? "caption" : "caption miss"} y={-effect.lift}>
            {effect.text}
          </text>
        </Pin>
      );
    case "burst":
      return <Burst {...effect} />;
  }
}

function Burst({
  impact: { point, word, caption, broke },
  side,
}: {
  impact: ShownImpact;
  side: number;
}) {
  return (
    <>
      {broke &&
        SHARDS.map((angle) => (
          <g
            key={angle}
            transform={`${uprightAt(point)} rotate(${angle}) scale(${0.6 + (angle % 7) / 10})`}
          >
            <path class="shard" d="M0 -.09L.22 0L.04 .1Z" />
          </g>
        ))}
      <Pin point={clampToPane(toward(point, side, 0.5 + BURST_PIXELS / camera.peek().k), 60, 56)}>
        <g transform="scale(0.8)">
          <g class="burst">
            <path d={STAR} />
            <text y={8}>{word}</text>
          </g>
          <text class="caption" y={56}>
            {caption}
          </text>
        </g>
      </Pin>
    </>
  );
}
