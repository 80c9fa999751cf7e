/** Decorative pools of light. Walls stop them, so they spill through windows, doors and holes. */
import type { Board, Point } from "../../wire";
import {
  type Box,
  boxOf,
  cross,
  distance,
  heading,
  minus,
  overlaps,
  plus,
  polar,
  TAU,
} from "../geometry/points";
import { centre } from "../geometry/hexes";
import { DETAIL_SCALE, withAlpha, mix, shape, type PaintView } from "./canvas";
import { isSeeThrough } from "./materials";
import { lookOf } from "./objects";
import { LAMP_REACH, OUTDOORS } from "./outdoors";
import type { WallPiece, WallShape } from "./walls";

const LAMPLIGHT = "#ffc062";
const RAYS = 32;
const MAX_RADIUS = 12;

export interface Light {
  at: Point;
  radius: number;
  colour: string;
  box: Box;
  /** The polygon that the light reaches, computed when it is first painted. */
  pool?: Point[];
}

const light = (at: Point, radius: number, colour: string): Light => ({
  at,
  radius,
  colour,
  box: boxOf([at], radius),
});

export function lightsOf(board: Board): Light[] {
  // In the dark only what the rules light may look lit.
  if (board.light === "dark") return [];
  const lamps = Object.values(board.objects)
    .filter((thing) => !thing.broken && lookOf(thing) === OUTDOORS.lamp_post)
    .map(({ at, facing }) =>
      light(plus(centre(at), polar((facing * TAU) / 6, LAMP_REACH)), 3.4, LAMPLIGHT),
    );
  const fixed = board.scenery.flatMap(({ look, points: [at, rim], colour }) =>
    look === "light" && at
      ? [light(at, Math.min(MAX_RADIUS, (rim && distance(at, rim)) || 3), colour ?? LAMPLIGHT)]
      : [],
  );
  return [...lamps, ...fixed];
}

function rayDistance(at: Point, way: Point, { from, to }: WallPiece): number {
  const [span, offset] = [minus(to, from), minus(from, at)];
  const turn = cross(way, span);
  const [out, along] = [cross(offset, span) / turn, cross(offset, way) / turn];
  return out > 0 && along >= 0 && along <= 1 ? out : Infinity;
}

function litPolygon({ at, radius, box }: Light, runs: WallShape[]): Point[] {
  const blockers = runs
    .filter((run) => !isSeeThrough(run.wall) && run.wall.height > 1 && overlaps(run.box, box))
    .flatMap((run) => run.pieces);
  const ends = blockers.flatMap(({ from, to }) => [heading(at, from), heading(at, to)]);
  const even = Array.from({ length: RAYS }, (_, i) => (i / RAYS - 0.5) * TAU);
  return [...even, ...ends.flatMap((angle) => [angle - 1e-3, angle + 1e-3])]
    .sort((a, b) => a - b)
    .map((angle) => {
      const way = polar(angle);
      return plus(
        at,
        way,
        blockers.reduce((least, piece) => Math.min(least, rayDistance(at, way, piece)), radius),
      );
    });
}

export function paintLights({ ctx, scale }: PaintView, lights: Light[], runs: WallShape[]): void {
  if (scale < DETAIL_SCALE / 3) return;
  ctx.save();
  // Dodging multiplies what is there, as light does; adding would wash the texture out.
  ctx.globalCompositeOperation = "color-dodge";
  for (const lamp of lights) {
    const glow = ctx.createRadialGradient(...lamp.at, 0, ...lamp.at, lamp.radius);
    const colour = mix(lamp.colour, "#000000", 0.47);
    for (let i = 0; i <= 6; i++)
      glow.addColorStop(i / 6, withAlpha(colour, (1 - (i / 6) ** 1.5) ** 1.8));
    shape(ctx, (lamp.pool ??= litPolygon(lamp, runs)), glow);
  }
  ctx.restore();
}
