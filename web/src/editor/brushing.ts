/** The GM's two brushes: for the ground, and for the fog. A stroke is one command. */
import { signal } from "@preact/signals";
import { isOnMap } from "../map/art/grid";
import { between, distance } from "../map/geometry";
import type { Gesture, Handling } from "../map/handling";
import { around, hexAt, keyOf } from "../map/hexes";
import { send, table } from "../table/connection";
import { tool } from "../table/focus";
import type { Hex, Point } from "../wire";

const MOST_HEXES = 2000;
const MOST_DABS = 500;
const WIDEST = { ground: 9, fog: 21 };

type Paint = "elevation" | "rough" | "water" | "level";

export const brush = signal<{ paint: Paint; elevation: number; cost: number }>({
  paint: "elevation",
  elevation: 1,
  cost: 2,
});
export const covers = signal(false);
/** In hexes across, so always odd. */
export const sizes = signal({ ground: 1, fog: 5 });

export const painted = signal<Hex[]>([]);
export const dabs = signal<Point[]>([]);

export function resizeBrush(by: number): void {
  const which = tool.value === "fog" ? "fog" : "ground";
  const size = Math.max(1, Math.min(WIDEST[which], sizes.value[which] + by));
  sizes.value = { ...sizes.value, [which]: size };
}

export const underBrush = (hex: Hex) =>
  around(hex, (sizes.value.ground - 1) / 2).filter((each) => isOnMap(table.value.map, each));

/** Dabs all along the pointer's way, however fast it goes. */
function stroke(start: Point, step: number, dab: (at: Point) => void) {
  let last = start;
  return {
    begin: () => dab(start),
    move(point: Point) {
      const from = last;
      const steps = Math.floor(distance(from, point) / step);
      for (let n = 1; n <= steps; n++) dab((last = between(from, point, n / steps)));
    },
  };
}

function painting(start: Point): Gesture {
  const hexes = new Map<string, Hex>();
  function dab(at: Point) {
    const before = hexes.size;
    for (const hex of underBrush(hexAt(at)))
      if (hexes.size < MOST_HEXES) hexes.set(keyOf(hex), hex);
    if (hexes.size > before) painted.value = [...hexes.values()];
  }
  return {
    ...stroke(start, 0.2, dab),
    async end() {
      const { paint, elevation, cost } = brush.value;
      const ground = {
        elevation: { elevation },
        rough: { cost },
        water: { water: true },
        level: { elevation: 0, cost: 1, water: false },
      }[paint];
      const shown = painted.value;
      if (hexes.size) await send({ do: "ground", hexes: [...hexes.values()], ...ground });
      if (painted.value === shown) painted.value = [];
    },
    cancel: () => (painted.value = []),
  };
}

function wiping(start: Point): Gesture {
  const radius = sizes.value.fog / 2;
  let points: Point[] = [];
  function dab(at: Point) {
    if (points.length < MOST_DABS) dabs.value = points = [...points, at];
  }
  return {
    ...stroke(start, radius / 3, dab),
    async end() {
      await send({ do: "reveal", points, radius, hide: covers.value });
      if (dabs.value === points) dabs.value = [];
    },
    cancel: () => (dabs.value = []),
  };
}

const brushWith = (grip: (start: Point) => Gesture): Handling => ({
  grip,
  click(point) {
    const dab = grip(point);
    dab.begin?.();
    dab.end?.();
  },
});

export const grounding = brushWith(painting);

const withFog = brushWith(wiping);
export const fogging: Handling = {
  grip: (point) => (table.value.map.fog === "off" ? null : withFog.grip!(point)),
  click: (point) => table.value.map.fog !== "off" && withFog.click!(point),
};
