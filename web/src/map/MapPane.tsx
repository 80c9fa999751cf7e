import { computed, effect, signal, untracked } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { table } from "../table/connection";
import { tool } from "../table/focus";
import { boardExtent, paintBoard, smudge } from "./art/paint";
import { onPictureChange } from "./art/picture";
import { attachCamera, camera, goHome, paneSize } from "./camera";
import { mayPan, pointer } from "./gestures";
import { home, known } from "./home";
import { Layers } from "./layers/Layers";
import { FogCanvas } from "./FogCanvas";
import { Plane } from "./Plane";
import { staged, stagedBoard } from "./playback";
import { trackTheAction } from "./tracking";

/** It changes when the map is another one, and not when a wall breaks. */
const extent = computed(() => JSON.stringify(boardExtent(stagedBoard.value)));
const lieOfTheLand = computed(() => `${staged.value.map_id} ${extent.value}`);
const hasOwnToken = computed(() => {
  const { seat, tokens } = table.value;
  return seat !== null && Object.values(tokens).some(({ owner }) => owner === seat);
});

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

/** The place is painted on a canvas. All that moves or can be pointed at is SVG above it. */
export function MapPane() {
  const pane = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => attachCamera(pane.current!, { home, known }, mayPan), []);
  useEffect(trackTheAction, []);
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
    () => effect(() => void (lieOfTheLand.value && paneSize.peek()[0] && untracked(goHome))),
    [],
  );
  // Somebody who sat down with no character is taken to the first that they are handed.
  useEffect(() => hasOwnToken.subscribe((has) => has && paneSize.peek()[0] && goHome()), []);
  return (
    <div ref={pane} class="map" data-tool={tool.value} {...pointer}>
      <canvas ref={canvas} />
      <FogCanvas />
      <Plane>
        <Layers />
      </Plane>
    </div>
  );
}
