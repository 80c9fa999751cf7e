/** Prepares a board for painting, and paints its layers in order. */
import type { Board } from "../../wire";
import { type Box, overlaps } from "../geometry/points";
import { outlineOf, paintGrid } from "./grid";
import { fillBox, inView, trace, type PaintView } from "./canvas";
import { paintFall, paintFloor, paintFloorEdges, paintFloorShadow } from "./floors";
import { paintLights } from "./light";
import { paintShadowOrWreck, paintProp } from "./objects";
import { paintPicture } from "./picture";
import { cliffsOf, elevationLabelsOf, platformsOf } from "./relief";
import { paintScenery, sceneryItemOf } from "./scenery";
import { dimLayer, type Layer, layersOf, paintEarth } from "./storeyLayers";
import { cellsOf, paintCliffs, paintElevationLabel, paintGround } from "./terrain";
import { paintGrime } from "./textures";
import { paintBreaches, traceWalls } from "./tracing";
import { paintWallRubble, paintWalls, paintWallShadows } from "./walls";

const FLOOR = "#2b313d";
const BACKING = "#14181f";

/** The height from which every storey is seen, and none is dimmed. */
export const FROM_THE_SKY = Infinity;

/** Prepares a board as it looks from the storey that holds a height. */
export function sceneOf(board: Board, height: number) {
  const platforms = platformsOf(board);
  return {
    board,
    height,
    outline: outlineOf(board),
    scenery: board.scenery
      .filter((item) => item.points.length && item.base === null)
      .map(sceneryItemOf),
    cells: cellsOf(board, platforms),
    platforms,
    cliffs: cliffsOf(board, platforms),
    labels: elevationLabelsOf(board),
    layers: layersOf(board, height),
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

function changedInLayer(before: Layer, after: Layer): Box[] {
  const walls = changedBoxes(before.runs, after.runs, ({ wall }) => wall);
  return [
    ...walls,
    ...after.lights
      .map(({ box }) => box)
      .filter((box) => walls.some((wall) => overlaps(wall, box))),
    ...changedBoxes(before.lights, after.lights, ({ at }) => at),
    ...changedBoxes(before.props, after.props, ({ thing, at }) => [thing, at]),
    ...changedBoxes(before.floors, after.floors, ({ floor, loops, lips }) => [floor, loops, lips]),
    ...changedBoxes(before.falls, after.falls, ({ hex }) => hex),
  ];
}

/** Returns the areas where two scenes differ, or null if everything must be repainted. */
export function changedAreas(before: Scene, after: Scene): Box[] | null {
  const land = ({ board, outline, layers }: Scene) =>
    JSON.stringify([
      [
        outline,
        board.flat_topped,
        board.picture,
        board.storey_pictures,
        board.ground,
        board.scenery,
      ],
      layers.map(({ storey }) => storey.elevation),
    ]);
  if (land(before) !== land(after)) return null;
  return [
    ...after.layers.flatMap((layer, nth) => changedInLayer(before.layers[nth]!, layer)),
    ...changedBoxes(before.labels, after.labels, ({ at }) => at),
  ];
}

function paintLand(view: PaintView, scene: Scene): void {
  const { ctx } = view;
  const { picture } = scene.board;
  fillBox(ctx, view.box, picture ? BACKING : FLOOR);
  if (picture) paintPicture(view, picture);
  for (const item of inView(view, scene.scenery)) paintScenery(view, item);
  // A picture has its own ground, walls and shadows, and must show through what is marked on it.
  ctx.globalAlpha = picture ? 0.55 : 1;
  paintGround(view, scene.board, inView(view, scene.cells));
  ctx.globalAlpha = 1;
  if (!picture) paintGrime(view);
  const outdoors = scene.layers.findLast(({ storey }) => storey.elevation <= 0)!;
  paintLights(view, inView(view, outdoors.lights), outdoors.runs);
  paintCliffs(view, inView(view, scene.cliffs), scene.platforms);
  if (!picture?.printed_grid) paintGrid(view, !!picture);
}

function paintFloors(view: PaintView, board: Board, layer: Layer): void {
  const floors = inView(view, layer.floors);
  // Floors at one level must not shade each other, so their shadows all come first.
  for (const level of new Set(floors.map(({ floor }) => floor.elevation))) {
    const shapes = floors.filter(({ floor }) => floor.elevation === level);
    for (const shape of shapes) paintFloorShadow(view, shape);
    for (const shape of shapes)
      paintFloor(view, board, shape, () => {
        if (layer.picture) paintPicture(view, layer.picture);
        for (const item of inView(view, layer.scenery)) paintScenery(view, item);
        if (!layer.picture) paintGrime(view);
        paintLights(view, inView(view, layer.lights), layer.runs);
        if (!layer.picture?.printed_grid) paintGrid(view, !!layer.picture);
      });
    for (const shape of shapes) paintFloorEdges(view, shape);
  }
}

function paintLayer(view: PaintView, board: Board, layer: Layer): void {
  const [props, runs] = [inView(view, layer.props), inView(view, layer.runs)];
  const isPictured = !!(layer.storey.elevation === 0 ? board.picture : layer.picture);
  paintFloors(view, board, layer);
  for (const fall of inView(view, layer.falls)) paintFall(view, fall);
  (isPictured ? paintBreaches : paintWallShadows)(view, runs);
  for (const run of runs) paintWallRubble(view, run);
  for (const prop of props) paintShadowOrWreck(view, prop);
  for (const prop of props) paintProp(view, prop);
  (isPictured ? traceWalls : paintWalls)(view, runs);
}

export function paintScene(view: PaintView, scene: Scene): void {
  const { ctx } = view;
  const { board, layers } = scene;
  ctx.lineJoin = "round";
  paintLand(view, scene);
  for (const [nth, layer] of layers.entries()) {
    paintLayer(view, board, layer);
    if (!nth) for (const label of inView(view, scene.labels)) paintElevationLabel(view, label);
    if (scene.height === FROM_THE_SKY) continue;
    if (nth < layers.length - 1) dimLayer(view, layer, layers.length - 1 - nth);
    else if (layer.storey.elevation < 0) paintEarth(view, layer);
  }

  // Cutting the map out once is cheaper than clipping every stroke to it.
  const [[left, top], [right, bottom]] = view.box;
  ctx.globalCompositeOperation = "destination-out";
  ctx.beginPath();
  ctx.rect(left - 1, top - 1, right - left + 2, bottom - top + 2);
  trace(ctx, scene.outline);
  ctx.fillStyle = "#000";
  ctx.fill("evenodd");
}
