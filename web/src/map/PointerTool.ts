/** How a tool takes the pointer. */
import { signal } from "@preact/signals";
import type { Point } from "../wire";

export interface Gesture {
  /** Called once the pointer has gone too far for a click. */
  begin?: () => void;
  move: (point: Point) => void;
  end?: () => unknown;
  /** A second finger or Esc has ended it, and it must leave nothing behind. */
  cancel?: () => void;
}

export interface PointerTool {
  /** What a drag from here would be. With none, it pans. */
  gestureAt?: (point: Point) => Gesture | null;
  click?: (point: Point) => unknown;
  rightClick?: () => unknown;
}

export const shiftIsDown = signal(false);
export const altIsDown = signal(false);
