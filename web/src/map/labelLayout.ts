/** Finds room for labels. It works in pixels, upright, from the plane's origin, so a pan changes nothing. */
import { computed } from "@preact/signals";
import type { Point, TokenView } from "../wire";
import { blankCanvas } from "./art/canvas";
import { camera, rotation } from "./camera";
import { type Box, boxAround, overlaps, plus, rotated } from "./geometry/points";
import { centre } from "./geometry/hexes";

/** How much of a token's width a label keeps off. It may touch the rim. */
const TOKEN_CLEARANCE = 0.72;

/** In pixels to a hex. It goes by steps, so that labels are not seated afresh on each frame of a zoom. */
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

  constructor(tokens: TokenView[]) {
    const { zoom } = this;
    this.tokenBoxes = tokens.map(({ at, size }) =>
      this.boxAt(
        centre(at),
        [0, 0],
        [size * TOKEN_CLEARANCE * zoom, size * TOKEN_CLEARANCE * zoom],
      ),
    );
  }

  /** Its middle is `offset` pixels from a point of the plane. */
  boxAt(point: Point, offset: Point, size: Point): Box {
    return boxAround(plus(offset, rotated(point, rotation.value), this.zoom), size);
  }

  /** Takes the first of the seats that covers no token and no label. */
  place<Seat extends { box: Box }>(seats: Seat[], otherwise?: Seat): Seat | undefined {
    const seat =
      seats.find(({ box }) => isClear(box, this.labels) && isClear(box, this.tokenBoxes)) ??
      otherwise;
    if (seat) this.labels.push(seat.box);
    return seat;
  }
}
