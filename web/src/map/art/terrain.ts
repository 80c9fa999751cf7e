/** Paints the ground that the rules use: water, rough terrain and elevation. */
import { tableOrNull } from "../../state/view";
import type { Board, Ground, Hex, Point } from "../../wire";
import { between, type Box, boxOf, distance, dot, encloses, minus, plus } from "../geometry/points";
import { centre, corner, DIRECTIONS, fromKey, keyOf } from "../geometry/hexes";
import {
  bar,
  Batch,
  DETAIL_SCALE,
  fillBox,
  noise,
  withTransform,
  seeded,
  SHADOW_DIRECTION,
  rectangle,
  stroke,
  trace,
  type PaintView,
  centredText,
} from "./canvas";
import { type Cliff, type ElevationLabel, neighbours, type Platform } from "./relief";
import { chips } from "./rubble";
import { polygonOf, ripples, WATER } from "./surfaces";

export interface Cell {
  hex: Hex;
  ground: Ground;
  /** Whether scenery already shows this hex's water, or its height, with a neater edge. */
  hasWater: boolean;
  hasPlatform: boolean;
  box: Box;
}

export function cellsOf(board: Board, platforms: Platform[]): Cell[] {
  const pools = board.scenery
    .filter(({ look }) => look === "water")
    .map(({ points }) => polygonOf(points));
  return Object.entries(board.ground).map(([key, ground]) => {
    const hex = fromKey(key);
    const at = centre(hex);
    const hasWater = pools.some((pool) => encloses(pool, at));
    const hasPlatform = platforms.some(({ polygon }) => encloses(polygon, at));
    return { hex, ground, hasWater, hasPlatform, box: boxOf([at], 0.7) };
  });
}

const cornersOf = (hex: Hex) => DIRECTIONS.map((_, n) => corner(hex, n));

/** Fills some hexes, paints within them, and leaves their outer sides as the current path. */
function paintRegion(
  { ctx, box }: PaintView,
  board: Board,
  cells: Cell[],
  within: (ground: Ground) => boolean,
  fill: string,
  paint: () => void,
) {
  ctx.save();
  ctx.beginPath();
  for (const { hex } of cells) trace(ctx, cornersOf(hex));
  ctx.clip();
  fillBox(ctx, box, fill);
  paint();
  ctx.restore();
  ctx.beginPath();
  for (const { hex } of cells)
    neighbours(hex).forEach((other, n) => {
      const ground = board.ground[keyOf(other)];
      if (!ground || !within(ground)) trace(ctx, [corner(hex, n), corner(hex, n + 1)]);
    });
}

export function paintGround(view: PaintView, board: Board, cells: Cell[]): void {
  const { ctx, box } = view;
  const detailed = view.scale >= DETAIL_SCALE;
  const heights = new Batch();
  for (const { hex, ground, hasPlatform, hasWater } of cells) {
    if (!ground.elevation || hasPlatform || hasWater) continue;
    const strength = Math.min(0.2, 0.05 + Math.abs(ground.elevation) * 0.02);
    const tint =
      ground.elevation > 0 ? `rgba(200,210,230,${strength})` : `rgba(0,0,8,${strength * 3})`;
    trace(heights.of(tint), cornersOf(hex));
  }
  heights.fill(ctx);

  const wet = cells.filter((cell) => cell.ground.water && !cell.hasWater);
  if (wet.length) {
    paintRegion(
      view,
      board,
      wet,
      (ground) => ground.water,
      WATER,
      () => detailed && ripples(ctx, box),
    );
    stroke(ctx, "rgba(140,200,225,0.5)", 0.04);
  }

  const isRough = (ground: Ground) => ground.cost > 1 && !ground.water;
  const rough = cells.filter((cell) => isRough(cell.ground));
  if (!rough.length) return;
  paintRegion(view, board, rough, isRough, "rgba(74,54,32,0.42)", () => {
    if (!detailed) return;
    const [[left, top], [right, bottom]] = box;
    for (let i = Math.floor((left + top) * 4); i < (right + bottom) * 4; i++)
      bar(ctx, i / 4 - top, top, i / 4 - bottom, bottom, "rgba(10,8,6,0.2)", 0.05);
    for (const { hex } of rough)
      withTransform(ctx, centre(hex), 0, () =>
        chips(ctx, seeded(keyOf(hex)), "#756a5c", 11, 0.46, 0.46, 0.075),
      );
  });
  ctx.setLineDash([0.09, 0.103]);
  stroke(ctx, "rgba(205,175,120,0.5)", 0.028);
  ctx.setLineDash([]);
}

function outward({ from, to }: Cliff): Point {
  const [x, y] = minus(to, from);
  const length = distance(from, to);
  return [y / length, -x / length];
}

const swept = ({ from, to }: Cliff, by: Point, times: number) => [
  from,
  to,
  plus(to, by, times),
  plus(from, by, times),
];

const faceDepth = ({ drop }: Cliff) => Math.min(0.75, 0.1 + drop * 0.1);

/**
 * Paints the sides of buildings at a slant, with a storey of windows for every two hexes of height.
 */
function paintFaces({ ctx, box }: PaintView, cliffs: Cliff[], platforms: Platform[]): void {
  if (!cliffs.length) return;
  const [faces, windows] = [new Batch(), new Batch()];
  for (const cliff of cliffs) {
    const depth = faceDepth(cliff);
    trace(
      faces.of(outward(cliff)[1] > 0.5 ? "#33282b" : "#262027"),
      swept(cliff, SHADOW_DIRECTION, depth),
    );
    const storeys = Math.min(4, Math.floor(cliff.drop / 2));
    if (distance(cliff.from, cliff.to) < 0.25) continue;
    for (let storey = 0; storey < storeys; storey++) {
      const [from, to] = [0.25, 0.75].map((share) =>
        plus(
          between(cliff.from, cliff.to, share),
          SHADOW_DIRECTION,
          (depth * (storey + 0.35)) / storeys,
        ),
      ) as [Point, Point];
      const lit = noise(...from) < 0.36;
      trace(
        windows.of(lit ? "#b98d4e" : "#11141d"),
        swept({ ...cliff, from, to }, SHADOW_DIRECTION, (depth * 0.45) / storeys),
      );
    }
  }
  // A bridge or a fire escape hangs in front of the wall that it is fixed to.
  ctx.save();
  ctx.beginPath();
  trace(ctx, polygonOf(boxOf(box, 1)));
  for (const { polygon, building } of platforms) if (!building) trace(ctx, polygon);
  ctx.clip("evenodd");
  faces.fill(ctx);
  windows.fill(ctx);
  ctx.restore();
}

export function paintCliffs(view: PaintView, cliffs: Cliff[], platforms: Platform[]): void {
  const { ctx } = view;
  const shaded = cliffs.filter((cliff) => dot(outward(cliff), SHADOW_DIRECTION) > 0);
  // Stacked translucent bands make a soft shadow for far less than a blur costs.
  for (const share of [0.25, 0.5, 0.75, 1]) {
    ctx.beginPath();
    for (const cliff of cliffs)
      trace(ctx, swept(cliff, outward(cliff), share * Math.min(0.4, 0.1 + cliff.drop * 0.06)));
    for (const cliff of shaded)
      trace(ctx, swept(cliff, SHADOW_DIRECTION, share * (faceDepth(cliff) * 1.6 + 0.08)));
    ctx.fillStyle = "rgba(2,4,12,0.17)";
    ctx.fill();
  }
  paintFaces(
    view,
    shaded.filter((cliff) => cliff.building && cliff.drop >= 1),
    platforms,
  );
  ctx.lineCap = "round";
  for (const steep of [false, true]) {
    ctx.beginPath();
    for (const { from, to, drop } of cliffs)
      if (steep ? drop >= 1 : drop < 1) trace(ctx, [from, to]);
    stroke(ctx, "rgba(4,6,12,0.7)", steep ? 0.11 : 0.06);
    stroke(ctx, steep ? "#9aa2b0" : "#7b828e", steep ? 0.05 : 0.025);
  }
  ctx.lineCap = "butt";
}

export function paintElevationLabel(
  { ctx, scale }: PaintView,
  { at, elevation }: ElevationLabel,
): void {
  if (scale < DETAIL_SCALE) return;
  // The home page's thumbnails have no table.
  const height = Math.abs(elevation) * (tableOrNull.peek()?.game.units_per_hex ?? 1);
  const text = (elevation > 0 ? "+" : "−") + Number(height.toFixed(2));
  const width = 0.2 + text.length * 0.135;
  withTransform(ctx, at, 0, () => {
    rectangle(ctx, 0, 0, width, 0.34, "rgba(10,13,20,0.62)", 0.17);
    centredText(ctx, text, 0.23, "#dbe2ee", width - 0.12);
  });
}
