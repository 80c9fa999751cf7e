import { computed, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { dependOn } from "../ui/dependOn";
import { paneSize, planeToScreen } from "./camera";
import { paintFogAlone } from "./fog";
import { shownTable } from "./playback";
import { shownStorey } from "./shownStorey";

const hasFog = computed(() => shownTable.value.map.fog !== "off");

export const FogCanvas = () => (hasFog.value ? <Fog /> : null);

/** Paints the fog. It is blurred, so it ignores the screen's pixel density. */
function Fog() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useSignalEffect(() => {
    const view = shownTable.value;
    dependOn(shownStorey);
    const plane = planeToScreen.value;
    const [width, height] = paneSize.value;
    const frame = requestAnimationFrame(() => {
      const ctx = canvas.current!.getContext("2d")!;
      if (ctx.canvas.width !== width || ctx.canvas.height !== height)
        Object.assign(ctx.canvas, { width, height });
      ctx.reset();
      ctx.setTransform(plane);
      paintFogAlone(ctx, view);
    });
    return () => cancelAnimationFrame(frame);
  });
  return <canvas ref={canvas} class="fog" />;
}
