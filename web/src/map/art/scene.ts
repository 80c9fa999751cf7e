/** A board, worked out once for drawing, and the order of its layers. */
import type { Board } from "../../wire";
import { outlineOf, paintGrid } from "./grid";
import { fillBox, inView, trace, type View } from "./kit";
import { lightsOf, paintLights } from "./light";
import { paintFooting, paintProp, propsOf } from "./objects";
import { cliffsOf, figuresOf, platformsOf } from "./relief";
import { paintScenery, patchOf } from "./scenery";
import { cellsOf, paintCliffs, paintFigure, paintGround } from "./terrain";
import { weather } from "./textures";
import { paintWallRubble, paintWalls, paintWallShadows, runOf } from "./walls";

const FLOOR = "#2b313d";

export function sceneOf(board: Board) {
  const platforms = platformsOf(board);
  return {
    board,
    outline: outlineOf(board),
    patches: board.scenery.filter(({ points }) => points.length).map(patchOf),
    cells: cellsOf(board, platforms),
    cliffs: cliffsOf(board, platforms),
    figures: figuresOf(board),
    props: Object.values(board.objects)
      .sort((a, b) => a.height - b.height)
      .flatMap(propsOf),
    runs: Object.values(board.walls).map(runOf),
    lights: lightsOf(board),
  };
}

export type Scene = ReturnType<typeof sceneOf>;

export function paintScene(view: View, scene: Scene): void {
  const { ctx } = view;
  const [props, runs] = [inView(view, scene.props), inView(view, scene.runs)];
  ctx.lineJoin = "round";
  fillBox(ctx, view.box, FLOOR);
  for (const patch of inView(view, scene.patches)) paintScenery(view, patch);
  paintGround(view, scene.board, inView(view, scene.cells));
  weather(view);
  paintLights(view, inView(view, scene.lights), scene.runs);
  paintCliffs(view, inView(view, scene.cliffs));
  paintGrid(view);
  paintWallShadows(view, runs);
  for (const run of runs) paintWallRubble(view, run);
  for (const prop of props) paintFooting(view, prop);
  for (const prop of props) paintProp(view, prop);
  paintWalls(view, runs);
  for (const figure of inView(view, scene.figures)) paintFigure(view, figure);

  // Cutting the map out once is cheaper than clipping every stroke to it.
  const [[left, top], [right, bottom]] = view.box;
  ctx.globalCompositeOperation = "destination-out";
  ctx.beginPath();
  ctx.rect(left - 1, top - 1, right - left + 2, bottom - top + 2);
  trace(ctx, scene.outline);
  ctx.fillStyle = "#000";
  ctx.fill("evenodd");
}
