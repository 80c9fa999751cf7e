/** The GM's two brushes: for the ground, and for the fog. A stroke is one command. */
import { signal } from "@preact/signals";
import { isOnMap } from "../../map/art/grid";
import { between, distance } from "../../map/geometry/points";
import type { Gesture, PointerTool } from "../../map/PointerTool";
import { hexesWithin, hexAt, keyOf } from "../../map/geometry/hexes";
import { hasStoreys, shownStorey } from "../../map/shownStorey";
import { send } from "../../state/commands";
import { table } from "../../state/view";
import { tool } from "../../state/focus";
import { clamp } from "../../ui/clamp";
import type { Hex, Point } from "../../wire";

const MAX_HEXES = 2000;
const MAX_DABS = 500;
const MAX_BRUSH_SIZE = { ground: 9, fog: 21 };

const MAX_HEIGHT = 9999;

/** Returns the height from which the map is shown, so that the fog brush paints what the GM sees. */
const fogHeight = () =>
  hasStoreys.value ? Math.min(MAX_HEIGHT, shownStorey.value.high - 0.001) : null;

type Paint = "elevation" | "rough" | "water" | "level";

export const groundBrush = signal<{ paint: Paint; elevation: number; cost: number }>({
  paint: "elevation",
  elevation: 1,
  cost: 2,
});
export const fogBrushCovers = signal(false);
/** The brushes' widths in hexes, which are always odd. */
export const brushSizes = signal({ ground: 1, fog: 5 });

export const paintedHexes = signal<Hex[]>([]);
export const fogDabs = signal<Point[]>([]);

export function resizeBrush(by: number): void {
  const which = tool.value === "fog" ? "fog" : "ground";
  const size = clamp(brushSizes.value[which] + by, 1, MAX_BRUSH_SIZE[which]);
  brushSizes.value = { ...brushSizes.value, [which]: size };
}

export const hexesUnderBrush = (hex: Hex) =>
  hexesWithin(hex, (brushSizes.value.ground - 1) / 2).filter((each) =>
    isOnMap(table.value.map, each),
  );

/** Returns gesture handlers that call `dab` at even steps along the pointer's path. */
function stroke(start: Point, step: number, dab: (at: Point) => void) {
  let last = start;
  return {
    begin: () => dab(start),
    move(point: Point) {
      const from = last;
      const steps = Math.floor(distance(from, point) / step);
      for (let n = 1; n <= steps; n++) {
        last = between(from, point, n / steps);
        dab(last);
      }
    },
  };
}

function groundGesture(start: Point): Gesture {
  const hexes = new Map<string, Hex>();
  function dab(at: Point) {
    const before = hexes.size;
    for (const hex of hexesUnderBrush(hexAt(at)))
      if (hexes.size < MAX_HEXES) hexes.set(keyOf(hex), hex);
    if (hexes.size > before) paintedHexes.value = [...hexes.values()];
  }
  return {
    ...stroke(start, 0.2, dab),
    async end() {
      const { paint, elevation, cost } = groundBrush.value;
      const ground = {
        elevation: { elevation },
        rough: { cost },
        water: { water: true },
        level: { elevation: 0, cost: 1, water: false },
      }[paint];
      const shown = paintedHexes.value;
      if (hexes.size) await send({ do: "ground", hexes: [...hexes.values()], ...ground });
      if (paintedHexes.value === shown) paintedHexes.value = [];
    },
    cancel: () => (paintedHexes.value = []),
  };
}

function fogGesture(start: Point): Gesture {
  const radius = brushSizes.value.fog / 2;
  let points: Point[] = [];
  function dab(at: Point) {
    if (points.length < MAX_DABS) fogDabs.value = points = [...points, at];
  }
  return {
    ...stroke(start, radius / 3, dab),
    async end() {
      await send({ do: "reveal", points, radius, hide: fogBrushCovers.value, height: fogHeight() });
      if (fogDabs.value === points) fogDabs.value = [];
    },
    cancel: () => (fogDabs.value = []),
  };
}

const brushTool = (gestureAt: (start: Point) => Gesture): PointerTool => ({
  gestureAt,
  click(point) {
    const dab = gestureAt(point);
    dab.begin?.();
    dab.end?.();
  },
});

export const groundTool = brushTool(groundGesture);

const fogBrush = brushTool(fogGesture);
export const fogTool: PointerTool = {
  gestureAt: (point) => (table.value.map.fog === "off" ? null : fogBrush.gestureAt!(point)),
  click: (point) => table.value.map.fog !== "off" && fogBrush.click!(point),
};
