/**
 * Places labels so that they do not overlap. It works in pixels from the plane's origin, so panning
 * changes nothing.
 */
import { computed } from "@preact/signals";
import type { Point } from "../wire";
import { blankCanvas } from "./art/canvas";
import { camera, rotation } from "./camera";
import { type Box, boxAround, overlaps, plus, rotated } from "./geometry/points";

/** Where a token is drawn, and at what share of its size. */
interface DrawnToken {
  token: { size: number };
  point: Point;
  scale: number;
}

/** The share of a token's width that a label must not cover. A label may touch the rim. */
const TOKEN_CLEARANCE = 0.72;

/**
 * The zoom in pixels per hex, rounded to steps so that labels are not placed again on every frame.
 */
const zoomStep = computed(() => 2 ** (Math.floor(Math.log2(camera.value.k) * 4) / 4));

let measuringContext: CanvasRenderingContext2D | undefined;

export function textWidth(text: string, pixels: number): number {
  measuringContext ??= Object.assign(blankCanvas(1), {
    font: `650 100px ${getComputedStyle(document.body).fontFamily}`,
  });
  return (measuringContext.measureText(text).width * pixels) / 100;
}

export const isClear = (box: Box, of: Box[]) => !of.some((other) => overlaps(box, other));

export class LabelLayout {
  readonly tokenBoxes: Box[];
  readonly labels: Box[] = [];

  readonly zoom = zoomStep.value;

  constructor(spots: DrawnToken[]) {
    this.tokenBoxes = spots.map(({ token, point, scale }) => {
      const side = token.size * scale * TOKEN_CLEARANCE * this.zoom;
      return this.boxAt(point, [0, 0], [side, side]);
    });
  }

  /** Returns a box whose centre is `offset` pixels from a point of the plane. */
  boxAt(point: Point, offset: Point, size: Point): Box {
    return boxAround(plus(offset, rotated(point, rotation.value), this.zoom), size);
  }

  /** Reserves and returns the first candidate that covers no token and no label. */
  place<Candidate extends { box: Box }>(
    candidates: Candidate[],
    otherwise?: Candidate,
  ): Candidate | undefined {
    const chosen =
      candidates.find(({ box }) => isClear(box, this.labels) && isClear(box, this.tokenBoxes)) ??
      otherwise;
    if (chosen) this.labels.push(chosen.box);
    return chosen;
  }
}
