/** Prepares a board for painting, and paints its layers in order. */
import type { Board } from "../../wire";
import { type Box, overlaps } from "../geometry/points";
import { outlineOf, paintGrid } from "./grid";
import { fillBox, inView, trace, type PaintView } from "./canvas";
import { lightsOf, paintLights } from "./light";
import { paintShadowOrWreck, paintProp, propsOf } from "./objects";
import { paintPicture } from "./picture";
import { cliffsOf, elevationLabelsOf, platformsOf } from "./relief";
import { paintScenery, sceneryItemOf } from "./scenery";
import { cellsOf, paintCliffs, paintElevationLabel, paintGround } from "./terrain";
import { paintGrime } from "./textures";
import { paintBreaches, traceWalls } from "./tracing";
import { paintWallRubble, paintWalls, paintWallShadows, wallShapeOf } from "./walls";

const FLOOR = "#2b313d";
const BACKING = "#14181f";

export function sceneOf(board: Board) {
  const platforms = platformsOf(board);
  return {
    board,
    outline: outlineOf(board),
    scenery: board.scenery.filter(({ points }) => points.length).map(sceneryItemOf),
    cells: cellsOf(board, platforms),
    platforms,
    cliffs: cliffsOf(board, platforms),
    labels: elevationLabelsOf(board),
    props: Object.values(board.objects)
      .sort((a, b) => a.height - b.height)
      .flatMap(propsOf),
    runs: Object.values(board.walls)
      .map(wallShapeOf)
      .sort((a, b) => a.thickness - b.thickness),
    lights: lightsOf(board),
  };
}

export type Scene = ReturnType<typeof sceneOf>;

/** Returns the boxes of the items that are in only one of two lists. */
function changedBoxes<T extends { box: Box }>(
  before: T[],
  after: T[],
  keyOf: (item: T) => unknown,
) {
  const keyed = (items: T[]) =>
    new Map(items.map((item) => [JSON.stringify(keyOf(item)), item.box]));
  const [old, fresh] = [keyed(before), keyed(after)];
  return [...old, ...fresh]
    .filter(([key]) => !old.has(key) || !fresh.has(key))
    .map(([, box]) => box);
}

/** Returns the areas where two scenes differ, or null if everything must be repainted. */
export function changedAreas(before: Scene, after: Scene): Box[] | null {
  const land = ({ board, outline }: Scene) =>
    JSON.stringify([outline, board.flat_topped, board.picture, board.ground, board.scenery]);
  if (land(before) !== land(after)) return null;
  const walls = changedBoxes(before.runs, after.runs, ({ wall }) => wall);
  return [
    ...walls,
    ...after.lights
      .map(({ box }) => box)
      .filter((box) => walls.some((wall) => overlaps(wall, box))),
    ...changedBoxes(before.lights, after.lights, ({ at }) => at),
    ...changedBoxes(before.props, after.props, ({ thing, at }) => [thing, at]),
    ...changedBoxes(before.labels, after.labels, ({ at }) => at),
  ];
}

export function paintScene(view: PaintView, scene: Scene): void {
  const { ctx } = view;
  const [props, runs] = [inView(view, scene.props), inView(view, scene.runs)];
  ctx.lineJoin = "round";
  const { picture } = scene.board;
  fillBox(ctx, view.box, picture ? BACKING : FLOOR);
  if (picture) paintPicture(view, picture);
  for (const item of inView(view, scene.scenery)) paintScenery(view, item);
  // A picture has its own ground, walls and shadows, and must show through what is marked on it.
  ctx.globalAlpha = picture ? 0.55 : 1;
  paintGround(view, scene.board, inView(view, scene.cells));
  ctx.globalAlpha = 1;
  if (!picture) paintGrime(view);
  paintLights(view, inView(view, scene.lights), scene.runs);
  paintCliffs(view, inView(view, scene.cliffs), scene.platforms);
  if (!picture?.printed_grid) paintGrid(view, !!picture);
  (picture ? paintBreaches : paintWallShadows)(view, runs);
  for (const run of runs) paintWallRubble(view, run);
  for (const prop of props) paintShadowOrWreck(view, prop);
  for (const prop of props) paintProp(view, prop);
  (picture ? traceWalls : paintWalls)(view, runs);
  for (const label of inView(view, scene.labels)) paintElevationLabel(view, label);

  // Cutting the map out once is cheaper than clipping every stroke to it.
  const [[left, top], [right, bottom]] = view.box;
  ctx.globalCompositeOperation = "destination-out";
  ctx.beginPath();
  ctx.rect(left - 1, top - 1, right - left + 2, bottom - top + 2);
  trace(ctx, scene.outline);
  ctx.fillStyle = "#000";
  ctx.fill("evenodd");
}
