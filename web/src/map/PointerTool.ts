/** The interface through which a tool receives clicks and drags. */
import { signal } from "@preact/signals";
import type { Point } from "../wire";

export interface Gesture {
  /** Called once the pointer has gone too far for a click. */
  begin?: () => void;
  move: (point: Point) => void;
  end?: () => unknown;
  /** Called when a second finger or Esc interrupts the drag. It must clear any preview. */
  cancel?: () => void;
}

export interface PointerTool {
  /** Returns the gesture for a drag that starts here, or null to pan the map. */
  gestureAt?: (point: Point) => Gesture | null;
  click?: (point: Point) => unknown;
  rightClick?: () => unknown;
}

export const shiftIsDown = signal(false);
export const altIsDown = signal(false);
