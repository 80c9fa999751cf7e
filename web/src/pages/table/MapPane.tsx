import { computed, effect, signal, untracked } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { table } from "../../state/view";
import { tool } from "../../state/focus";
import { boardExtent } from "../../map/art/grid";
import { invalidateArea, paintBoard } from "../../map/art/paint";
import { onPictureChange } from "../../map/art/picture";
import { attachCamera, camera, showInitialView, paneSize } from "../../map/camera";
import { mayPan, pointerHandlers } from "../../features/input/gestures";
import { initialArea, knownArea } from "../../map/initialView";
import { MapLayers } from "./MapLayers";
import { FogCanvas } from "../../map/FogCanvas";
import { Plane } from "../../map/Plane";
import { shownTable, shownBoard } from "../../map/playback";
import { startFollowCamera } from "../../features/input/followCamera";
import { dependOn } from "../../ui/dependOn";
import { shownStorey } from "../../map/shownStorey";

/** The map's bounds as JSON, so that a broken wall does not count as a change. */
const extent = computed(() => JSON.stringify(boardExtent(shownBoard.value)));
const mapKey = computed(() => `${shownTable.value.map_id} ${extent.value}`);
const hasOwnToken = computed(() => {
  const { seat, tokens } = table.value;
  return seat !== null && Object.values(tokens).some(({ owner }) => owner === seat);
});

const invalidationCount = signal(0);

function paint(canvas: HTMLCanvasElement): void {
  const view = camera.peek();
  const [width, height] = paneSize.peek();
  const dpr = devicePixelRatio;
  const pixels = { width: Math.round(width * dpr), height: Math.round(height * dpr) };
  if (canvas.width !== pixels.width || canvas.height !== pixels.height)
    Object.assign(canvas, pixels);
  const ctx = canvas.getContext("2d")!;
  ctx.reset();
  ctx.setTransform(view.k * dpr, 0, 0, view.k * dpr, view.x * dpr, view.y * dpr);
  paintBoard(ctx, shownBoard.peek(), [view.invert([0, 0]), view.invert([width, height])], view.k, {
    height: shownStorey.peek().elevation,
  });
}

/** Shows the map: a canvas for the terrain, under an SVG for all that moves or can be clicked. */
export function MapPane() {
  const pane = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => attachCamera(pane.current!, { home: initialArea, known: knownArea }, mayPan), []);
  useEffect(startFollowCamera, []);
  useEffect(
    () =>
      effect(() => {
        dependOn(camera, paneSize, shownBoard, shownStorey, invalidationCount);
        const frame = requestAnimationFrame(() => paint(canvas.current!));
        return () => cancelAnimationFrame(frame);
      }),
    [],
  );
  useEffect(
    () =>
      onPictureChange((area) => {
        invalidateArea(canvas.current!.getContext("2d")!, area);
        invalidationCount.value = invalidationCount.peek() + 1;
      }),
    [],
  );
  useEffect(
    () =>
      effect(() => {
        dependOn(mapKey);
        if (paneSize.peek()[0]) untracked(showInitialView);
      }),
    [],
  );
  // When a player gets their first character, move the view to it.
  useEffect(
    () => hasOwnToken.subscribe((has) => has && paneSize.peek()[0] && showInitialView()),
    [],
  );
  return (
    <div ref={pane} class="map" data-tool={tool.value} {...pointerHandlers}>
      <canvas ref={canvas} />
      <FogCanvas />
      <Plane>
        <MapLayers />
      </Plane>
    </div>
  );
}
