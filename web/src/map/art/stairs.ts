/** Paints stairs and ladders. */
import type { Board, Hex } from "../../wire";
import { floorsAt } from "../geometry/floorIndex";
import { centre, DIRECTIONS } from "../geometry/hexes";
import { heading, minus, plus } from "../geometry/points";
import { isTread } from "../storeys";
import { bar, type Ctx, fillBox, INK, line, rectangle, tone, withTransform } from "./canvas";
import type { FloorShape } from "./floorShapes";
import type { Look } from "./look";
import { splinters } from "./rubble";

const STEP = 0.25;

const middleOfHexes = (hexes: Hex[]) =>
  hexes.reduce((sum, hex) => plus(sum, centre(hex), 1 / hexes.length), centre([0, 0]));

/** Returns the direction in which a tread climbs, from the treads beside it, or else the floors. */
function uphill(board: Board, { floor: { elevation }, hexes }: FloorShape): number {
  const steps = hexes
    .flatMap((hex) => DIRECTIONS.map((way) => plus(hex, way)))
    .flatMap((hex) => floorsAt(board, hex).map((floor) => ({ hex, floor })))
    .filter(
      ({ floor }) => floor.elevation !== elevation && Math.abs(floor.elevation - elevation) < 1,
    );
  const treads = steps.filter(({ floor }) => isTread(board, floor));
  const sum = (treads.length ? treads : steps).reduce(
    (total, { hex, floor }) => {
      const way = minus(middleOfHexes(treads.length ? floor.hexes : [hex]), middleOfHexes(hexes));
      return plus(total, way, Math.sign(floor.elevation - elevation));
    },
    centre([0, 0]),
  );
  return heading([0, 0], sum);
}

/** Paints a tread's steps, lighter as they rise. The context is clipped to the tread. */
export function paintSteps(ctx: Ctx, board: Board, shape: FloorShape, colour: string): void {
  fillBox(ctx, shape.box, colour);
  const angle = uphill(board, shape);
  for (const hex of shape.hexes)
    withTransform(ctx, centre(hex), angle, () => {
      for (let n = -2; n <= 2; n++) {
        rectangle(ctx, n * STEP, 0, STEP, 1.3, tone(colour, 0.2 + n * 0.035));
        rectangle(ctx, (n + 0.36) * STEP, 0, STEP * 0.28, 1.3, "rgba(2,4,12,0.5)");
      }
      const arrow = [-1, 0, 1].map((side): [number, number] => [side ? -0.1 : 0.08, side * 0.16]);
      line(ctx, arrow, "#f4f1e8c0", 0.05);
    });
}

export const LADDER: Look = {
  colour: "#b08d5a",
  size: [0.86, 0.4],
  debris: splinters,
  paint({ ctx, colour, w, h }) {
    for (const [ink, width] of [
      [INK, 0.1],
      [colour, 0.055],
    ] as const) {
      for (let n = -2; n <= 2; n++)
        bar(ctx, (n * w) / 5.4, -h / 2, (n * w) / 5.4, h / 2, ink, width * 0.8);
      for (const y of [-h / 2, h / 2]) bar(ctx, -w / 2, y, w / 2, y, ink, width);
    }
  },
};
