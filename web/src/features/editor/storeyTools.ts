/** The tools that build roofs, storeys, stairs, ladders and floors. Each gesture is one command. */
import { computed, signal } from "@preact/signals";
import { isOnMap } from "../../map/art/grid";
import { floorsAt } from "../../map/geometry/floorIndex";
import { hexAt, hexesWithin, keyOf } from "../../map/geometry/hexes";
import { distance } from "../../map/geometry/points";
import { pointedHex } from "../../map/hitTest";
import type { Gesture, PointerTool } from "../../map/PointerTool";
import { shownHeight, shownStorey, storeys } from "../../map/shownStorey";
import { isTread } from "../../map/storeys";
import { send } from "../../state/commands";
import { table } from "../../state/view";
import { DOUBLE_CLICK_MS } from "../../ui/doubleClicks";
import { showError } from "../../ui/toasts";
import type { Hex, Point } from "../../wire";
import { type Enclosure, enclosureAt, enclosureIn, hexLine, topStoreyAt } from "./enclosures";
import { rectangle } from "./snapping";
import { buildMode, floorBrush, isFurnished, roofSettings, stairsMaterial } from "./toolSettings";
import { baseAt, floorsShownAt, levelAt } from "./workingLevel";

const USUAL_RISE = 2;
const MAX_TREADS = 30;
const NOT_ENCLOSED = "Walls do not enclose that spot. Click inside a room, or drag over an area.";

/** The hexes that a drag has covered, and the height at which they would be built. */
export const storeyDraft = signal<{ hexes: Hex[]; top?: number } | null>(null);

function enclosureUnder(hex: Hex): Enclosure | null {
  const { map } = table.value;
  return buildMode.value === "storey"
    ? topStoreyAt(map, hex, levelAt(hex))
    : enclosureAt(map, hex, levelAt(hex), roofSettings.value.isWhole);
}

/** The room or the building that a click would cover. */
export const pointedEnclosure = computed(
  () => pointedHex.value && enclosureUnder(pointedHex.value),
);

/** Returns a gesture that shows what `draft` makes of the pointer, and builds it on release. */
function drafting<T extends { hexes: Hex[] }>(
  draft: (point: Point) => T,
  build: (drafted: T) => Promise<unknown>,
): Gesture {
  let drafted: T | undefined;
  return {
    move: (point) => (storeyDraft.value = drafted = draft(point)),
    async end() {
      if (drafted?.hexes.length) await build(drafted);
      if (storeyDraft.value === drafted) storeyDraft.value = null;
    },
    cancel: () => (storeyDraft.value = null),
  };
}

let lastClick: { point: Point; mode: string; time: number } | undefined;

/** Returns whether a click is the second of a double click, which would build twice. */
function isRepeat(point: Point): boolean {
  const first = lastClick;
  lastClick = { point, mode: buildMode.value, time: performance.now() };
  if (first?.mode !== lastClick.mode) return false;
  return distance(first.point, point) < 1 && lastClick.time - first.time < DOUBLE_CLICK_MS;
}

const coveringTool = (build: (area: Enclosure) => Promise<unknown>): PointerTool => ({
  gestureAt: (start) =>
    drafting(
      (point) => enclosureIn(table.value.map, rectangle(start, point), levelAt(hexAt(start))),
      build,
    ),
  click(point) {
    if (isRepeat(point)) return;
    const area = enclosureUnder(hexAt(point));
    return area ? build(area) : showError(NOT_ENCLOSED);
  },
});

async function roof({ hexes, top }: Enclosure) {
  const { map } = table.value;
  const { material, look } = roofSettings.value;
  // A skylight or a storey's floor that is there already stays.
  const open = hexes.filter((hex) => !floorsAt(map, hex).some((each) => each.elevation === top));
  if (!open.length) return showError("That is covered already.");
  await send({ do: "lay_floor", hexes: open, elevation: top, name: "roof", material, look });
}

async function addStorey({ hexes, level: below, top: elevation }: Enclosure) {
  if (await send({ do: "add_storey", hexes, below, elevation, furnished: isFurnished.value }))
    shownHeight.value = elevation;
}

const stairsTool: PointerTool = {
  gestureAt: (start) =>
    drafting(
      (point) => ({ hexes: hexLine(hexAt(start), hexAt(point)).slice(0, MAX_TREADS) }),
      ({ hexes }) =>
        send({ do: "stairs", hexes, base: baseAt(hexes[0]!), material: stairsMaterial.value }),
    ),
  click: () => showError("Drag from the foot of the stairs to their head."),
};

const ladderTool: PointerTool = {
  click: (point) => send({ do: "ladder", at: hexAt(point), base: baseAt(hexAt(point)) }),
};

/** The height at which the Floor tool lays: the one typed, or else the nearest storey's. */
export const floorHeight = computed(() => {
  const { elevation } = shownStorey.value;
  const { typed } = floorBrush.value;
  if (typed?.storey === elevation) return typed.height;
  const above = storeys.value.find((storey) => storey.elevation > elevation);
  return elevation > 0 ? elevation : (above?.elevation ?? USUAL_RISE);
});

export const hexesUnderFloorBrush = (hex: Hex) =>
  hexesWithin(hex, (floorBrush.value.size - 1) / 2).filter((each) =>
    isOnMap(table.value.map, each),
  );

async function layOrErase(hexes: Hex[]) {
  const { erases, material, look } = floorBrush.value;
  if (erases) {
    const heights = hexes.flatMap(floorsShownAt).map(({ elevation }) => elevation);
    if (!heights.length) return showError("There is no floor there on the storey shown.");
    const [elevation, up_to] = [Math.min(...heights), Math.max(...heights)];
    return send({ do: "erase_floor", hexes, elevation, up_to });
  }
  const elevation = floorHeight.value;
  shownHeight.value = elevation;
  return send({ do: "lay_floor", hexes, elevation, material, look });
}

/** Glazes the floor shown, or from inside a room on the ground, its ceiling. */
async function glaze(hexes: Hex[]) {
  const { map } = table.value;
  const sheetAt = (hex: Hex) =>
    floorsAt(map, hex).findLast((floor) => floor.elevation >= levelAt(hex) && !isTread(map, floor));
  const elevation = hexes.map(sheetAt).find(Boolean)?.elevation;
  if (elevation === undefined) return showError("A skylight goes in a roof or a floor.");
  const inIt = hexes.filter((hex) => sheetAt(hex)?.elevation === elevation);
  shownHeight.value = elevation;
  return send({ do: "lay_floor", hexes: inIt, elevation, material: "glass", name: "skylight" });
}

const brushTool = (build: (hexes: Hex[]) => Promise<unknown>): PointerTool => ({
  gestureAt(start) {
    const painted = new Map<string, Hex>();
    let last = hexAt(start);
    function paintTo(point: Point) {
      for (const hex of hexLine(last, hexAt(point)).flatMap(hexesUnderFloorBrush))
        painted.set(keyOf(hex), hex);
      last = hexAt(point);
      return { hexes: [...painted.values()] };
    }
    return drafting(paintTo, ({ hexes }) => build(hexes));
  },
  click(point) {
    const hexes = hexesUnderFloorBrush(hexAt(point));
    return hexes.length > 0 && build(hexes);
  },
});

export const STOREY_TOOLS = {
  roof: coveringTool(roof),
  storey: coveringTool(addStorey),
  stairs: stairsTool,
  ladder: ladderTool,
  floor: brushTool(layOrErase),
  skylight: brushTool(glaze),
};
