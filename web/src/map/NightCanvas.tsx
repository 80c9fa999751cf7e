import { useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { paneSize, planeToScreen } from "./camera";
import { paintNightAlone } from "./night";
import { shownTable } from "./playback";
import { shownStorey } from "./shownStorey";

/** Shades a dim or dark map. It is blurred, so it ignores the screen's pixel density. */
export function NightCanvas() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useSignalEffect(() => {
    const [view, storey, plane] = [shownTable.value, shownStorey.value, planeToScreen.value];
    const [width, height] = paneSize.value;
    const frame = requestAnimationFrame(() => {
      const ctx = canvas.current!.getContext("2d")!;
      if (ctx.canvas.width !== width || ctx.canvas.height !== height)
        Object.assign(ctx.canvas, { width, height });
      ctx.reset();
      ctx.setTransform(plane);
      paintNightAlone(ctx, view, storey);
    });
    return () => cancelAnimationFrame(frame);
  });
  return <canvas ref={canvas} class="night" />;
}
