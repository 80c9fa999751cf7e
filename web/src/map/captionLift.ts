/** Stacks the captions that float over tokens, so that those shown together can all be read. */
import type { Point } from "../wire";
import { isClear, LabelLayout } from "./labelLayout";

const LINE_PIXELS = 26;
/** A little more than the average width of a letter in the captions' font. */
const LETTER_PIXELS = 11;

interface Caption {
  at: Point;
  text: string;
  /** How many pixels above `at` it is drawn. */
  lift: number;
}

/** Returns the lowest lift at which a new caption covers none of those that are shown. */
export function captionLift(at: Point, text: string, shown: Caption[]): number {
  const layout = new LabelLayout([]);
  const boxOf = (caption: Caption) =>
    layout.boxAt(
      caption.at,
      [0, -caption.lift],
      [caption.text.length * LETTER_PIXELS, LINE_PIXELS - 1],
    );
  const taken = shown.map(boxOf);
  let lift = LINE_PIXELS;
  while (!isClear(boxOf({ at, text, lift }), taken)) lift += LINE_PIXELS;
  return lift;
}
