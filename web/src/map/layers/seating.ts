/** Finds room for labels. It works in pixels, upright, from the plane's origin, so a pan changes nothing. */
import { computed } from "@preact/signals";
import type { Point, TokenView } from "../../wire";
import { blankCanvas } from "../art/kit";
import { camera, turn } from "../camera";
import { type Box, boxAround, overlaps, plus, turned } from "../geometry";
import { centre } from "../hexes";

/** How much of a token's width a label keeps off. It may touch the rim. */
const FACE = 0.72;

/** In pixels to a hex. It goes by steps, so that labels are not seated afresh on each frame of a zoom. */
const zoomStep = computed(() => 2 ** (Math.floor(Math.log2(camera.value.k) * 4) / 4));

let ruler: CanvasRenderingContext2D | undefined;

export function widthOf(text: string, pixels: number): number {
  ruler ??= Object.assign(blankCanvas(1), {
    font: `650 100px ${getComputedStyle(document.body).fontFamily}`,
  });
  return (ruler.measureText(text).width * pixels) / 100;
}

export const isClear = (box: Box, of: Box[]) => !of.some((other) => overlaps(box, other));

export class Seating {
  readonly faces: Box[];
  readonly labels: Box[] = [];

  readonly zoom = zoomStep.value;

  constructor(tokens: TokenView[]) {
    const { zoom } = this;
    this.faces = tokens.map(({ at, size }) =>
      this.boxAt(centre(at), [0, 0], [size * FACE * zoom, size * FACE * zoom]),
    );
  }

  /** Its middle is `offset` pixels from a point of the plane. */
  boxAt(point: Point, offset: Point, size: Point): Box {
    return boxAround(plus(offset, turned(point, turn.value), this.zoom), size);
  }

  /** Takes the first of the seats that covers no token and no label. */
  take<Seat extends { box: Box }>(seats: Seat[], otherwise?: Seat): Seat | undefined {
    const seat =
      seats.find(({ box }) => isClear(box, this.labels) && isClear(box, this.faces)) ?? otherwise;
    if (seat) this.labels.push(seat.box);
    return seat;
  }
}
