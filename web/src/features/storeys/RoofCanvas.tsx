import { computed, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { FROM_THE_SKY } from "../../map/art/scene";
import { planeToScreen } from "../../map/camera";
import { paintPane, repaintCount, useRepaintedPictures } from "../../map/paintPane";
import { reducedMotion, shownTable } from "../../map/playback";
import { clamp } from "../../ui/clamp";
import { dependOn } from "../../ui/dependOn";
import { closedRoofIds, roofs } from "./roofs";
import { closedRoofs } from "../../map/shownStorey";

const FADE_MS = 260;

const light = computed(() => shownTable.value.map.light);

/** Paints the roofs over the storey shown. Each fades as it is lifted or put back. */
export function RoofCanvas() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const opacities = useRef(new Map<string, number>());
  useRepaintedPictures(canvas);
  useSignalEffect(() => {
    const closed = roofs.value.filter(({ id }) => closedRoofIds.value.includes(id));
    closedRoofs.value = closed.map(({ hexes }) => hexes);
    return () => (closedRoofs.value = []);
  });
  useSignalEffect(() => {
    dependOn(repaintCount, planeToScreen, roofs, closedRoofIds);
    let last = performance.now();
    let frame = requestAnimationFrame(paint);
    function paint() {
      cancelAnimationFrame(frame);
      if (!canvas.current) return;
      const step = reducedMotion.matches ? 1 : (performance.now() - last) / FADE_MS;
      last = performance.now();
      const fading = roofs.peek().map((roof) => {
        const goal = Number(closedRoofIds.peek().includes(roof.id));
        const was = opacities.current.get(roof.id) ?? goal;
        return { ...roof, goal, opacity: was + clamp(goal - was, -step, step) };
      });
      opacities.current = new Map(fading.map(({ id, opacity }) => [id, opacity]));
      if (fading.some(({ goal, opacity }) => Math.abs(goal - opacity) > 1e-6))
        frame = requestAnimationFrame(paint);
      const visible = fading.filter(({ opacity }) => opacity > 1e-6);
      canvas.current.hidden = !visible.length;
      if (!visible.length) return;
      paintPane(canvas.current, FROM_THE_SKY, paint, (ctx) => {
        ctx.save();
        ctx.setTransform(new DOMMatrix().scale(devicePixelRatio).multiply(planeToScreen.peek()));
        for (const { outline, opacity } of visible) {
          ctx.globalAlpha = opacity;
          ctx.fill(outline);
        }
        ctx.restore();
        // The map is then painted only where the outlines are, and keeps their opacity.
        ctx.globalCompositeOperation = "source-atop";
      });
    }
    return () => cancelAnimationFrame(frame);
  });
  return <canvas ref={canvas} class={`roofs ${light.value}`} hidden />;
}
