/** Paints a still image of the map, with the tokens that a seat can see. */
import { boardExtent, rotationOf } from "../../map/art/grid";
import { invalidateArea, paintBoard } from "../../map/art/paint";
import { onPictureChange } from "../../map/art/picture";
import { paintFog } from "../../map/fog";
import { paintNight } from "../../map/night";
import {
  type Box,
  boxAround,
  boxOf,
  intersection,
  middleOf,
  plus,
  rotated,
} from "../../map/geometry/points";
import { isClear } from "../../map/labelLayout";
import { centre, polyline } from "../../map/geometry/hexes";
import { type SideMark, sideMarks } from "../../map/sideMarks";
import { initials } from "../../ui/Emblem";
import { colourOf } from "../../ui/looks";
import type { Point, TableView, TokenView } from "../../wire";
import { isExposed, isOnShownStorey, shownStorey } from "../../map/shownStorey";
import { heightOf } from "../../map/geometry/floorIndex";
import { type FaceImages, INK } from "./faceImages";

const MAX_SIDE_PIXELS = 1600;
const MAX_PIXELS_PER_HEX = 72;
/**
 * The widest map, in hexes, that is shown whole. A wider one is cropped to the tokens, plus
 * `MARGIN`.
 */
const MAX_UNCROPPED_WIDTH = 45;
const MARGIN = 8;
const MAX_NAME_PIXELS = 200;

/** A token, with its centre and radius in the image's pixels. */
interface Disc {
  token: TokenView;
  point: Point;
  radius: number;
}

function cropBox({ map, objects, tokens }: TableView): Box {
  const whole = boardExtent({ ...map, objects });
  const points = Object.values(tokens).map(({ at }) => rotated(centre(at), rotationOf(map)));
  if (whole[1][0] - whole[0][0] <= MAX_UNCROPPED_WIDTH || !points.length) return whole;
  const [[left, top], [right, bottom]] = boxOf(points);
  return intersection(whole, [
    [left - MARGIN, top - MARGIN],
    [right + MARGIN, bottom + MARGIN],
  ]);
}

function paintMark(ctx: CanvasRenderingContext2D, radius: number, mark?: SideMark): void {
  if (!mark) return;
  ctx.scale(radius / 49, radius / 49);
  ctx.fillStyle = mark.fill;
  ctx.fill(new Path2D(mark.path));
  // Otherwise the mark would tint a disc that is translucent.
  ctx.beginPath();
  ctx.arc(0, 0, 49, 0, 2 * Math.PI);
  ctx.fillStyle = INK;
  ctx.fill();
}

/** Paints a token's disc at the origin. `radius` is in pixels. */
function paintDisc(ctx: CanvasRenderingContext2D, token: TokenView, radius: number): void {
  ctx.globalAlpha = token.hidden || token.health === "down" ? 0.6 : 1;
  ctx.beginPath();
  ctx.arc(0, 0, radius, 0, 2 * Math.PI);
  Object.assign(ctx, { fillStyle: colourOf(token), strokeStyle: "#f2f5f9", lineWidth: radius / 6 });
  ctx.fill();
  if (!token.side) ctx.setLineDash([radius / 4]);
  ctx.stroke();
}

/** Paints a token's portrait or emblem on its disc, or with no image, its initials. */
function paintFace(
  ctx: CanvasRenderingContext2D,
  token: TokenView,
  radius: number,
  image: HTMLImageElement | null,
): void {
  if (!image) {
    Object.assign(ctx, { fillStyle: INK, font: `800 ${radius * 0.9}px "Inter Variable"` });
    return ctx.fillText(initials(token), 0, radius * 0.05);
  }
  const half = radius * (token.portrait ? 0.92 : 0.6);
  ctx.beginPath();
  ctx.arc(0, 0, radius * 0.92, 0, 2 * Math.PI);
  ctx.clip();
  ctx.drawImage(image, -half, -half, 2 * half, 2 * half);
}

/** Paints each name below its token, or on another side if that is clear and below is not. */
function paintNames(ctx: CanvasRenderingContext2D, discs: Disc[]): void {
  ctx.save();
  ctx.resetTransform();
  Object.assign(ctx, { fillStyle: "#fff", strokeStyle: INK, lineWidth: 4, lineJoin: "round" });
  Object.assign(ctx, { textAlign: "center", textBaseline: "middle" });
  ctx.font = '650 14px "Inter Variable"';
  const taken = discs.map(({ point, radius }) => boxOf([point], radius * 0.75));
  for (const { token, point, radius } of discs) {
    const state = token.hidden ? "hidden" : token.health === "down" && "down";
    const name = state ? `${token.name} (${state})` : token.name;
    const width = Math.min(ctx.measureText(name).width, MAX_NAME_PIXELS);
    const [across, down] = [radius + 6 + width / 2, radius + 11];
    const sides: Point[] = [
      [0, down],
      [0, -down],
      [across, 0],
      [-across, 0],
    ];
    const boxes = sides.map((side) => boxAround(plus(point, side), [width, 16]));
    const box = boxes.find((each) => isClear(each, taken)) ?? boxes[0]!;
    taken.push(box);
    ctx.strokeText(name, ...middleOf(box), MAX_NAME_PIXELS);
    ctx.fillText(name, ...middleOf(box), MAX_NAME_PIXELS);
  }
  ctx.restore();
}

/** Tints the walls that powers raised, which would otherwise look like windows. */
function paintForceWalls(ctx: CanvasRenderingContext2D, { map }: TableView): void {
  const walls = Object.values(map.walls).filter(({ material }) => material === "force_wall");
  const lines = walls.filter(isOnShownStorey).map(({ from, to }) => polyline([from, to]));
  Object.assign(ctx, { strokeStyle: "#b59bffb0", lineWidth: 0.3, lineCap: "round" });
  ctx.stroke(new Path2D(lines.join("")));
  ctx.lineCap = "butt";
}

function paint(canvas: HTMLCanvasElement, view: TableView, faces: FaceImages): void {
  const box = cropBox(view);
  const turn = rotationOf(view.map);
  const [[left, top], [right, bottom]] = box;
  const scale = Math.min(
    MAX_PIXELS_PER_HEX,
    MAX_SIDE_PIXELS / Math.max(right - left, bottom - top),
  );
  Object.assign(canvas, { width: (right - left) * scale, height: (bottom - top) * scale });
  const ctx = canvas.getContext("2d")!;
  ctx.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  paintBoard(ctx, { ...view.map, objects: view.objects }, box, scale, {
    repaint: () => paint(canvas, view, faces),
    height: shownStorey.peek().elevation,
  });
  ctx.rotate((turn * Math.PI) / 180);
  paintNight(ctx, view, shownStorey.peek());
  paintForceWalls(ctx, view);
  paintFog(ctx, view);
  const isDrawn = (token: TokenView) => isExposed(token.at, heightOf(view.map, token));
  const marks = sideMarks(Object.values(view.tokens));
  const discs = Object.values(view.tokens)
    .filter(isDrawn)
    .map((token): Disc => {
      const [x, y] = rotated(centre(token.at), turn);
      return {
        token,
        point: [(x - left) * scale, (y - top) * scale],
        radius: scale * 0.44 * token.size,
      };
    });
  const paintSide = ({ token, radius }: Disc) => paintMark(ctx, radius, marks.get(token.side));
  const paintToken = ({ token, radius }: Disc) => {
    paintDisc(ctx, token, radius);
    paintFace(ctx, token, radius, faces(token));
  };
  for (const paintPart of [paintSide, paintToken]) {
    for (const disc of discs) {
      ctx.save();
      ctx.setTransform(1, 0, 0, 1, ...disc.point);
      Object.assign(ctx, { textAlign: "center", textBaseline: "middle" });
      paintPart(disc);
      ctx.restore();
    }
  }
  paintNames(ctx, discs);
  ctx.resetTransform();
  Object.assign(ctx, { globalCompositeOperation: "destination-over", fillStyle: INK });
  ctx.fillRect(0, 0, canvas.width, canvas.height);
}

/**
 * Paints the image, and repaints it as the map's picture loads. Returns a function that stops it.
 */
export function keepPainted(
  canvas: HTMLCanvasElement,
  view: TableView,
  faces: FaceImages,
): () => void {
  paint(canvas, view, faces);
  return onPictureChange((area) => {
    invalidateArea(canvas.getContext("2d")!, area);
    paint(canvas, view, faces);
  });
}
