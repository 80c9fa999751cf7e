import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { reducedMotion } from "../../map/playback";
import { shownStorey } from "../../map/shownStorey";
import { startFollowStorey } from "./followStorey";

export { RoofCanvas } from "./RoofCanvas";

const LIFT_MS = 320;

/** Fades a copy of the storey that was shown: it lifts away, or sinks, to leave the new one. */
function fadeOut(copy: HTMLCanvasElement, terrain: HTMLCanvasElement, isGoingDown: boolean): void {
  if (reducedMotion.matches || !terrain.width || !terrain.height) return;
  Object.assign(copy, { width: terrain.width, height: terrain.height, hidden: false });
  copy.getContext("2d")!.drawImage(terrain, 0, 0);
  const end = { opacity: 0, scale: isGoingDown ? 1.08 : 0.96 };
  for (const earlier of copy.getAnimations()) earlier.cancel();
  copy.animate([end], { duration: LIFT_MS, easing: "ease-out", fill: "forwards" }).onfinish = () =>
    (copy.hidden = true);
}

/** Fades from one storey of the `terrain` to the next, and has the view follow the action. */
export function StoreyFade({ terrain }: { terrain: RefObject<HTMLCanvasElement | null> }) {
  const copy = useRef<HTMLCanvasElement>(null);
  useEffect(startFollowStorey, []);
  useEffect(() => {
    let before = shownStorey.peek().elevation;
    return shownStorey.subscribe(({ elevation }) => {
      if (elevation !== before && copy.current && terrain.current)
        fadeOut(copy.current, terrain.current, elevation < before);
      before = elevation;
    });
  }, [terrain]);
  return <canvas ref={copy} hidden />;
}
