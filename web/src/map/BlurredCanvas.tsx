import { useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { TableView } from "../wire";
import { paneSize, planeToScreen } from "./camera";
import { shownTable } from "./playback";
import { shownStorey } from "./shownStorey";
import type { Storey } from "./storeys";

interface Props {
  class: string;
  paint: (ctx: CanvasRenderingContext2D, view: TableView, storey: Storey) => void;
}

/** A canvas over the map. It is blurred, so it ignores the screen's pixel density. */
export function BlurredCanvas({ class: className, paint }: Props) {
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
      paint(ctx, view, storey);
    });
    return () => cancelAnimationFrame(frame);
  });
  return <canvas ref={canvas} class={className} />;
}
