/** Finds the hexes of the room or the building that walls enclose round a hex. */
import { HEIGHT_TOLERANCE, spanOf } from "../../map/geometry/floorIndex";
import {
  centre,
  DIRECTIONS,
  hexAt,
  keyOf,
  ROW_HEIGHT,
  stepsBetween,
} from "../../map/geometry/hexes";
import { between, boxOf, contains, cross, encloses, minus, plus } from "../../map/geometry/points";
import { wallsNear } from "../../map/geometry/spatialIndex";
import type { Hex, MapView, Point, Wall } from "../../wire";

/** A wall lower than this is a railing, and encloses nothing. */
const MIN_HEIGHT = 1;
const STEP_UP = 0.5;
const USUAL_HEIGHT = 2;
const MAX_HEXES = 50_000;
/** Moves centres off any wall that runs through them, so that each is on one side. */
const NUDGE: Point = [0.0003, 0.0007];

export interface Enclosure {
  hexes: Hex[];
  /** The height of the storey. */
  level: number;
  /** The height that most of its walls reach. */
  top: number;
}

interface Room {
  hexes: Hex[];
  /** The hexes on the far side of its walls. */
  beyond: Hex[];
  tops: number[];
}

function crosses({ from, to }: Wall, a: Point, b: Point): boolean {
  const side = (start: Point, end: Point, point: Point) =>
    cross(minus(end, start), minus(point, start));
  return side(from, to, a) * side(from, to, b) <= 0 && side(a, b, from) * side(a, b, to) <= 0;
}

function commonest(values: number[]): number | undefined {
  const groups = [...Map.groupBy(values, (value) => value).values()];
  return groups.sort((a, b) => b.length - a.length)[0]?.[0];
}

/** The rooms of one storey. Each is found once, when it is first asked for. */
class Rooms {
  private readonly known = new Map<string, Room | null>();
  private readonly bounds;

  constructor(
    private readonly map: MapView,
    private readonly level: number,
  ) {
    const walls = Object.values(map.walls).filter((wall) => this.isOnStorey(wall));
    const ends = walls.flatMap(({ from, to }) => [from, to]);
    this.bounds = ends.length ? boxOf(ends) : null;
  }

  private isOnStorey(wall: Wall): boolean {
    const [foot, top] = spanOf(this.map, wall);
    return foot <= this.level + STEP_UP && top >= this.level + MIN_HEIGHT - HEIGHT_TOLERANCE;
  }

  wallsAround = (point: Point) =>
    wallsNear(this.map.walls, point, 1.01).filter((wall) => this.isOnStorey(wall));

  /** Returns the room that holds a hex, or null if the hex is outdoors. */
  at(start: Hex): Room | null {
    const known = this.known.get(keyOf(start));
    if (known !== undefined) return known;
    const room: Room = { hexes: [start], beyond: [], tops: [] };
    const seen = new Set([keyOf(start)]);
    const settle = (found: Room | null) => {
      for (const key of seen) this.known.set(key, found);
      return found;
    };
    for (const hex of room.hexes) {
      const here = plus(centre(hex), NUDGE);
      const isOut = !this.bounds || !contains(this.bounds, here) || this.known.has(keyOf(hex));
      if (isOut || seen.size > MAX_HEXES) return settle(null);
      const walls = this.wallsAround(here);
      for (const next of DIRECTIONS.map((way) => plus(hex, way))) {
        const wall = walls.find((each) => crosses(each, here, plus(centre(next), NUDGE)));
        if (wall) {
          room.beyond.push(next);
          room.tops.push(spanOf(this.map, wall)[1]);
        } else if (!seen.has(keyOf(next))) {
          seen.add(keyOf(next));
          room.hexes.push(next);
        }
      }
    }
    return settle(room);
  }
}

const cache = new WeakMap<MapView, Map<number, Rooms>>();

function roomsOn(map: MapView, level: number): Rooms {
  if (!cache.has(map)) cache.set(map, new Map());
  const levels = cache.get(map)!;
  if (!levels.has(level)) levels.set(level, new Rooms(map, level));
  return levels.get(level)!;
}

/** Returns the room round a hex, or with `isWhole`, it and all the rooms joined to it. */
export function enclosureAt(map: MapView, hex: Hex, level: number, isWhole: boolean) {
  const rooms = roomsOn(map, level);
  const first = rooms.at(hex);
  if (!first) return null;
  const found = new Set([first]);
  for (const { beyond } of isWhole ? found : [])
    for (const next of beyond) found.add(rooms.at(next) ?? first);
  const hexes = [...found].flatMap((room) => room.hexes);
  return { hexes, level, top: commonest([...found].flatMap((room) => room.tops))! };
}

/** Returns the highest storey of the building round a hex, from a level up. */
export function topStoreyAt(map: MapView, hex: Hex, level: number): Enclosure | null {
  const here = enclosureAt(map, hex, level, true);
  return here && (topStoreyAt(map, hex, here.top) ?? here);
}

/** Returns the hexes whose centres are inside an outline. */
export function hexesInside(outline: Point[]): Hex[] {
  const [[left, top], [right, bottom]] = boxOf(outline);
  const hexes: Hex[] = [];
  for (let r = Math.ceil(top / ROW_HEIGHT); r * ROW_HEIGHT <= bottom; r++)
    for (let q = Math.ceil(left - r / 2); q + r / 2 <= right; q++)
      if (encloses(outline, centre([q, r]))) hexes.push([q, r]);
  return hexes;
}

/** Returns an outline's hexes as an enclosure. It needs no walls, and goes by any that it has. */
export function enclosureIn(map: MapView, outline: Point[], level: number): Enclosure {
  const hexes = hexesInside(outline);
  const walls = hexes.flatMap((hex) => roomsOn(map, level).wallsAround(centre(hex)));
  const top = commonest(walls.map((wall) => spanOf(map, wall)[1])) ?? level + USUAL_HEIGHT;
  return { hexes, level, top };
}

/** Returns the hexes on a straight line, each beside the last. */
export function hexLine(from: Hex, to: Hex): Hex[] {
  const steps = stepsBetween(from, to);
  return Array.from({ length: steps + 1 }, (_, n) =>
    hexAt(plus(between(centre(from), centre(to), steps && n / steps), NUDGE)),
  );
}
