/** Sorts what is on a board into one layer for each storey, up to the one shown. */
import type { Board, Hex, MapObject, Wall } from "../../wire";
import { isHole, spanOf, surfacesAt } from "../geometry/floorIndex";
import { centre, corner, DIRECTIONS, fromKey } from "../geometry/hexes";
import { boxOf, cornersOf } from "../geometry/points";
import { holds, reaches, type Storey, storeysOf } from "../storeys";
import { inView, type PaintView, trace } from "./canvas";
import { fallOf } from "./floors";
import { floorShapeOf } from "./floorShapes";
import { lightsOf } from "./light";
import { propsOf } from "./objects";
import { sceneryItemOf } from "./scenery";
import { wallShapeOf } from "./walls";

const SHADE = "#070a12";
/** How much the storey under the one shown is dimmed, and each one under that. */
const DIMMING = [0.5, 0.25] as const;
const EARTH = 0.82;

/** Returns the pieces that have fallen onto a storey through holes in the floors above. */
const fallsOnto = (board: Board, storey: Storey) =>
  Object.values(board.floors).flatMap((floor) =>
    Object.keys(floor.worn)
      .map(fromKey)
      .filter((hex) => {
        const below = surfacesAt(board, hex).find((height) => height < floor.elevation);
        return isHole(floor, hex) && below !== undefined && holds(storey, below);
      })
      .map((hex) => fallOf(floor, hex)),
  );

const hexArea = (hex: Hex) => ({ hex, box: boxOf([centre(hex)], 0.6) });

const isUnderCeiling = (elevation: number, { high }: Storey) => elevation < high;

/** Returns the hexes whose ground is on the other side of a storey's ceiling from level ground. */
const unusualGround = ({ ground }: Board, storey: Storey) =>
  Object.entries(ground)
    .filter(([, { elevation }]) => isUnderCeiling(elevation, storey) !== isUnderCeiling(0, storey))
    .map(([key]) => hexArea(fromKey(key)));

export function layersOf(board: Board, height: number) {
  const all = storeysOf(board);
  const storeys = all.filter(({ low }) => low <= height);
  return storeys.map((storey) => {
    // A tall thing is painted once, with the highest storey that it reaches.
    const only = <T extends Wall | MapObject>(things: Record<string, T>) =>
      all.length === 1
        ? things
        : Object.fromEntries(
            Object.entries(things).filter(
              ([, thing]) =>
                storeys.findLast((each) => reaches(each, spanOf(board, thing))) === storey,
            ),
          );
    const scenery = board.scenery.filter((item) => holds(storey, item.base ?? 0));
    const part = { ...board, walls: only(board.walls), objects: only(board.objects), scenery };
    return {
      storey,
      picture: board.storey_pictures.find(({ base }) => holds(storey, base))?.picture,
      floors: Object.values(board.floors)
        .filter(({ elevation }) => holds(storey, elevation))
        .sort((a, b) => a.elevation - b.elevation)
        .map((floor) => floorShapeOf(board, floor)),
      scenery: scenery
        .filter((item) => item.points.length && item.base !== null)
        .map(sceneryItemOf),
      falls: fallsOnto(board, storey),
      props: Object.values(part.objects)
        .sort((a, b) => a.height - b.height)
        .flatMap(propsOf),
      runs: Object.values(part.walls)
        .map(wallShapeOf)
        .sort((a, b) => a.thickness - b.thickness),
      lights: lightsOf(part),
      unusualGround: all.length === 1 ? [] : unusualGround(board, storey),
    };
  });
}

export type Layer = ReturnType<typeof layersOf>[number];

/** Darkens the hexes whose ground is under a layer's ceiling, or else all the others. */
function shade(view: PaintView, layer: Layer, isUnder: boolean, alpha: number): void {
  const { ctx } = view;
  ctx.save();
  ctx.beginPath();
  if (isUnderCeiling(0, layer.storey) === isUnder) trace(ctx, cornersOf(view.box));
  for (const { hex } of inView(view, layer.unusualGround))
    trace(
      ctx,
      DIRECTIONS.map((_, n) => corner(hex, n)),
    );
  Object.assign(ctx, { fillStyle: SHADE, globalAlpha: alpha });
  ctx.fill("evenodd");
  ctx.restore();
}

/** Dims a layer that is `depth` storeys below the one shown, and all that is painted under it. */
export const dimLayer = (view: PaintView, layer: Layer, depth: number) =>
  shade(view, layer, true, DIMMING[depth > 1 ? 1 : 0]);

/** Darkens the solid earth round a cellar. */
export const paintEarth = (view: PaintView, layer: Layer) => shade(view, layer, false, EARTH);
