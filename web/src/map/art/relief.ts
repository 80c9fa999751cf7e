/** Finds the edges where the ground changes height, and the places for elevation labels. */
import { lookUp } from "../../ui/lookUp";
import type { Board, Hex, Point } from "../../wire";
import { between, type Box, boxOf, distance, encloses, nearestOn } from "../geometry/points";
import { centre, corner, DIRECTIONS, fromKey, hexAt, keyOf } from "../geometry/hexes";
import { isOnMap } from "./grid";
import { polygonOf, SURFACES } from "./surfaces";

/** A piece of an edge. Going from `from` to `to`, the high ground is on the right. */
export interface Cliff {
  from: Point;
  to: Point;
  drop: number;
  building: boolean;
  box: Box;
}

export interface ElevationLabel {
  at: Point;
  elevation: number;
  box: Box;
}

export interface Platform {
  polygon: Point[];
  building: boolean;
}

const HEXES_PER_LABEL = 70;

export const neighbours = ([q, r]: Hex) => DIRECTIONS.map(([dq, dr]): Hex => [q + dq, r + dr]);

const elevationAt = (board: Board, hex: Hex) => board.ground[keyOf(hex)]?.elevation ?? 0;

export const platformsOf = (board: Board): Platform[] =>
  board.scenery.flatMap(({ look, points }) => {
    const raised = lookUp(SURFACES, look)?.raised;
    return raised ? [{ polygon: polygonOf(points), building: raised === "building" }] : [];
  });

const onOutline = (polygon: Point[], point: Point) =>
  polygon
    .map((end, edge) => ({ edge, at: nearestOn(polygon.at(edge - 1)!, end, point) }))
    .reduce((best, next) => (distance(next.at, point) < distance(best.at, point) ? next : best));

/** Moves a hex's side onto a polygon's outline, going round its corner if there is one. */
function snapped(side: Point[], polygon: Point[]): Point[] {
  const [a, b] = side.map((point) => onOutline(polygon, point));
  if (!a || !b) return side;
  if ((a.edge + 1) % polygon.length === b.edge) return [a.at, polygon[a.edge]!, b.at];
  if ((b.edge + 1) % polygon.length === a.edge) return [a.at, polygon[b.edge]!, b.at];
  return [a.at, b.at];
}

export function cliffsOf(board: Board, platforms: Platform[]): Cliff[] {
  const cliffs: Cliff[] = [];
  function add(high: Hex, n: number, low: Hex) {
    const drop = elevationAt(board, high) - elevationAt(board, low);
    if (drop <= 0 || !isOnMap(board, high) || (!isOnMap(board, low) && !board.ground[keyOf(low)]))
      return;
    const parts = (inner: Hex, outer: Hex) => (platform: Platform) =>
      encloses(platform.polygon, centre(inner)) && !encloses(platform.polygon, centre(outer));
    const platform = platforms.findLast(parts(high, low)) ?? platforms.findLast(parts(low, high));
    const side = [corner(high, n), corner(high, n + 1)];
    const points = platform ? snapped(side, platform.polygon) : side;
    if (platform) {
      // The picture is half a hex wider than the hexes, and a straight edge should reach its end.
      const around = neighbours(high);
      const [first, last] = [points[0]!, points.at(-1)!];
      const onward = (from: Point, to: Point) =>
        onOutline(platform.polygon, between(from, to, 1 + 0.9 / (distance(from, to) || 1))).at;
      if (!isOnMap(board, around.at(n - 1)!)) points.unshift(onward(points[1]!, first));
      if (!isOnMap(board, around[(n + 1) % 6]!)) points.push(onward(points.at(-2)!, last));
    }
    points.slice(1).forEach((to, i) => {
      const from = points[i]!;
      const building = platform?.building ?? false;
      if (distance(from, to) > 1e-3)
        cliffs.push({ from, to, drop, building, box: boxOf([from, to], 1.6) });
    });
  }
  for (const key of Object.keys(board.ground)) {
    const hex = fromKey(key);
    neighbours(hex).forEach((other, n) => {
      add(hex, n, other);
      // Level ground is not listed, so the rim of a pit is found from inside it.
      if (!board.ground[keyOf(other)]) add(other, (n + 3) % 6, hex);
    });
  }
  return cliffs;
}

function* plateaus(board: Board): Generator<Hex[]> {
  const seen = new Set<string>();
  for (const [key, { elevation }] of Object.entries(board.ground)) {
    if (!elevation || seen.has(key)) continue;
    seen.add(key);
    const plateau = [fromKey(key)];
    for (const hex of plateau)
      for (const other of neighbours(hex))
        if (elevationAt(board, other) === elevation && !seen.has(keyOf(other))) {
          seen.add(keyOf(other));
          plateau.push(other);
        }
    yield plateau;
  }
}

/** Returns a few labels for each plateau, near its edge and clear of walls and objects. */
export function elevationLabelsOf(board: Board): ElevationLabel[] {
  const taken = new Set(
    Object.values(board.objects).flatMap(({ at, also }) => [at, ...also].map(keyOf)),
  );
  for (const { from, to } of Object.values(board.walls)) {
    const steps = Math.min(400, Math.ceil(distance(from, to) * 3)) || 1;
    for (let i = 0; i <= steps; i++) taken.add(keyOf(hexAt(between(from, to, i / steps))));
  }
  const labels = [...plateaus(board)].flatMap((plateau) => {
    const elevation = elevationAt(board, plateau[0]!);
    const isEdge = (hex: Hex) => isOnMap(board, hex) && elevationAt(board, hex) !== elevation;
    const shown = plateau.filter((hex) => isOnMap(board, hex));
    const free = shown.filter((hex) => !taken.has(keyOf(hex)));
    const inland = free.filter((hex) => neighbours(hex).every((other) => isOnMap(board, other)));
    const nearEdge = inland.filter((hex) => neighbours(hex).flatMap(neighbours).some(isEdge));
    const spots = [nearEdge, inland, free, shown].find((list) => list.length) ?? [];
    const count = Math.min(spots.length, Math.ceil(plateau.length / HEXES_PER_LABEL));
    return Array.from({ length: count }, (_, i) => {
      const at = centre(spots[Math.floor(((i + 0.5) * spots.length) / count)]!);
      return { at, elevation, box: boxOf([at], 1) };
    });
  });
  // Each step of a stair is a plateau, so drop labels that are next to another.
  const crowded = new Set<string>();
  return labels.filter(({ at }) => {
    if (crowded.has(keyOf(hexAt(at)))) return false;
    for (const hex of neighbours(hexAt(at))) crowded.add(keyOf(hex));
    return true;
  });
}
