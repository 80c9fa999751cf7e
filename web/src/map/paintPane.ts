/** Paints the part of the map that the camera shows, on a canvas that fills the pane. */
import { signal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";
import type { Ctx } from "./art/canvas";
import { invalidateArea, paintBoard } from "./art/paint";
import { onPictureChange } from "./art/picture";
import { camera, paneSize } from "./camera";
import { shownBoard } from "./playback";

/** A count that rises when a part of the map's picture has arrived. */
export const repaintCount = signal(0);

export function useRepaintedPictures(canvas: RefObject<HTMLCanvasElement | null>): void {
  useEffect(
    () =>
      onPictureChange((area) => {
        if (canvas.current) invalidateArea(canvas.current.getContext("2d")!, area);
        repaintCount.value = repaintCount.peek() + 1;
      }),
    [canvas],
  );
}

/** Paints the storey at a height. `prepare` is given the cleared canvas first. */
export function paintPane(
  canvas: HTMLCanvasElement,
  height: number,
  repaint?: () => void,
  prepare?: (ctx: Ctx) => void,
): void {
  const view = camera.peek();
  const size = paneSize.peek();
  const dpr = devicePixelRatio;
  const pixels = { width: Math.round(size[0] * dpr), height: Math.round(size[1] * dpr) };
  if (canvas.width !== pixels.width || canvas.height !== pixels.height)
    Object.assign(canvas, pixels);
  const ctx = canvas.getContext("2d")!;
  ctx.reset();
  prepare?.(ctx);
  ctx.setTransform(view.k * dpr, 0, 0, view.k * dpr, view.x * dpr, view.y * dpr);
  paintBoard(ctx, shownBoard.peek(), [view.invert([0, 0]), view.invert(size)], view.k, {
    height,
    repaint,
  });
}
