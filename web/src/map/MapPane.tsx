import { computed, effect, signal, untracked } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { table } from "../table/connection";
import { tool } from "../table/focus";
import type { Point } from "../wire";
import { turned } from "./art/kit";
import { boardExtent, paintBoard, smudge } from "./art/paint";
import { onPictureChange } from "./art/picture";
import { attachCamera, camera, fitMap, paneSize, turn } from "./camera";
import { mayPan, pointer } from "./gestures";
import { centre } from "./hexes";
import { Layers } from "./layers/Layers";
import { FogCanvas } from "./FogCanvas";
import { stagedBoard } from "./playback";

const WIDEST_WHOLE_MAP = 45;
const MARGIN = 7;

/** The whole map if its tokens could be made out that way, or else the part that they are in. */
function home(): [Point, Point] {
  const whole = boardExtent(stagedBoard.peek());
  if (whole[1][0] - whole[0][0] <= WIDEST_WHOLE_MAP) return whole;
  const points = Object.values(table.peek().tokens).map(({ at }) =>
    turned(centre(at), turn.peek()),
  );
  const [xs, ys] = [0, 1].map((axis) => (points.length ? points.map((p) => p[axis]!) : [0]));
  return [
    [Math.min(...xs!) - MARGIN, Math.min(...ys!) - MARGIN],
    [Math.max(...xs!) + MARGIN, Math.max(...ys!) + MARGIN],
  ];
}

/** It changes when the map is another one, and not when a wall breaks. */
const lieOfTheLand = computed(() => JSON.stringify(boardExtent(stagedBoard.value)));

const smudges = signal(0);

function paint(canvas: HTMLCanvasElement): void {
  const [view, [width, height], dpr] = [camera.peek(), paneSize.peek(), devicePixelRatio];
  const pixels = { width: Math.round(width * dpr), height: Math.round(height * dpr) };
  if (canvas.width !== pixels.width || canvas.height !== pixels.height)
    Object.assign(canvas, pixels);
  const ctx = canvas.getContext("2d")!;
  ctx.reset();
  ctx.setTransform(view.k * dpr, 0, 0, view.k * dpr, view.x * dpr, view.y * dpr);
  paintBoard(ctx, stagedBoard.peek(), [view.invert([0, 0]), view.invert([width, height])], view.k);
}

/** Follows the camera without drawing its children again. */
function Plane({ children }: { children: ComponentChildren }) {
  const view = camera.value;
  return (
    <g
      class="plane"
      transform={`${view.toString()} rotate(${turn.value})`}
      style={{ "--pixel": 1 / view.k }}
    >
      {children}
    </g>
  );
}

/** The place is painted on a canvas. All that moves or can be pointed at is SVG above it. */
export function MapPane() {
  const pane = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => attachCamera(pane.current!, home, mayPan), []);
  useEffect(
    () =>
      effect(() => {
        void [camera.value, paneSize.value, stagedBoard.value, smudges.value];
        const frame = requestAnimationFrame(() => paint(canvas.current!));
        return () => cancelAnimationFrame(frame);
      }),
    [],
  );
  useEffect(
    () =>
      onPictureChange((area) => {
        smudge(canvas.current!.getContext("2d")!, area);
        smudges.value = smudges.peek() + 1;
      }),
    [],
  );
  useEffect(
    () => effect(() => void (lieOfTheLand.value && paneSize.peek()[0] && untracked(fitMap))),
    [],
  );
  return (
    <div ref={pane} class="map" data-tool={tool.value} {...pointer}>
      <canvas ref={canvas} />
      <FogCanvas />
      <svg role="group" aria-label="Map">
        <Plane>
          <Layers />
        </Plane>
      </svg>
    </div>
  );
}
