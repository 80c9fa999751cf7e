import { computed, effect, untracked } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { table } from "../../state/view";
import { tool } from "../../state/focus";
import { boardExtent } from "../../map/art/grid";
import { paintPane, repaintCount, useRepaintedPictures } from "../../map/paintPane";
import { attachCamera, camera, showInitialView, paneSize } from "../../map/camera";
import { mayPan, pointerHandlers } from "../../features/input/gestures";
import { initialArea, knownArea } from "../../map/initialView";
import { MapLayers } from "./MapLayers";
import { FogCanvas } from "../../map/FogCanvas";
import { Plane } from "../../map/Plane";
import { shownTable, shownBoard } from "../../map/playback";
import { startFollowCamera } from "../../features/input/followCamera";
import { dependOn } from "../../ui/dependOn";
import { hasStoreys, shownStorey } from "../../map/shownStorey";
import { onDemand } from "../../ui/onDemand";

const storeyCanvases = () => import("../../features/storeys/StoreyCanvases");
const StoreyFade = onDemand(async () => (await storeyCanvases()).StoreyFade);
const RoofCanvas = onDemand(async () => (await storeyCanvases()).RoofCanvas);

const NightCanvas = onDemand(async () => (await import("../../map/NightCanvas")).NightCanvas);
const isDay = computed(() => shownTable.value.map.light === "day");

/** The map's bounds as JSON, so that a broken wall does not count as a change. */
const extent = computed(() => JSON.stringify(boardExtent(shownBoard.value)));
const mapKey = computed(() => `${shownTable.value.map_id} ${extent.value}`);
const hasOwnToken = computed(() => {
  const { seat, tokens } = table.value;
  return seat !== null && Object.values(tokens).some(({ owner }) => owner === seat);
});

/** Shows the map: a canvas for the terrain, under an SVG for all that moves or can be clicked. */
export function MapPane() {
  const pane = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => attachCamera(pane.current!, { home: initialArea, known: knownArea }, mayPan), []);
  useEffect(startFollowCamera, []);
  useEffect(
    () =>
      effect(() => {
        dependOn(camera, paneSize, shownBoard, shownStorey, repaintCount);
        const frame = requestAnimationFrame(() =>
          paintPane(canvas.current!, shownStorey.peek().elevation),
        );
        return () => cancelAnimationFrame(frame);
      }),
    [],
  );
  useRepaintedPictures(canvas);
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
      {hasStoreys.value && <StoreyFade terrain={canvas} />}
      {!isDay.value && <NightCanvas />}
      {/* The lamps of the storey shown must not shine on the roofs over it. */}
      {hasStoreys.value && <RoofCanvas />}
      <FogCanvas />
      <Plane>
        <MapLayers />
      </Plane>
    </div>
  );
}
