/** Freehand lines, labels and the eraser. */
import { computed, signal } from "@preact/signals";
import { between, distance, minus, nearestOn } from "../../map/geometry/points";
import type { Gesture, PointerTool } from "../../map/PointerTool";
import { hitTolerance } from "../../map/hitTest";
import { isOnShownStorey, shownStorey } from "../../map/shownStorey";
import { showError } from "../../ui/toasts";
import { send } from "../../state/commands";
import { isGm, table } from "../../state/view";
import type { Drawing, Point } from "../../wire";
import { toScreenAxes } from "../editor/snapping";

const MAX_POINTS = 500;
const STEP_PIXELS = 3;
const ERASER_PIXELS = 9;
/** The height of a label's letters, in hexes. */
export const LETTER_HEIGHT = 0.5;

export const PEN_COLOURS = {
  Yellow: "#ffd166",
  Red: "#ff6b6b",
  Green: "#5ee08a",
  Blue: "#6fd6ff",
  Violet: "#c79bff",
  White: "#f2f5f9",
};

interface Pen {
  mode: "line" | "label" | "eraser";
  colour: string;
  text: string;
  hidden: boolean;
}

export const pen = signal<Pen>({
  mode: "line",
  colour: PEN_COLOURS.Yellow,
  text: "",
  hidden: false,
});
export const lineInProgress = signal<Point[]>([]);
export const erasedIds = signal<ReadonlySet<string>>(new Set());

const ownDrawings = computed(() => {
  const { map, seat } = table.value;
  return Object.values(map.drawings).filter(({ owner }) => owner === seat);
});
export const erasable = computed(() =>
  isGm.value ? Object.values(table.value.map.drawings) : ownDrawings.value,
);

function draw(points: Point[], text = "") {
  const { colour, hidden } = pen.value;
  const rounded = points.map(([x, y]): Point => [Number(x.toFixed(3)), Number(y.toFixed(3))]);
  const height = shownStorey.value.elevation;
  return send({ do: "draw", points: rounded, colour, text, height, hidden: hidden && isGm.value });
}

function lineGesture(start: Point): Gesture {
  let points = [start];
  let step = hitTolerance(STEP_PIXELS);
  return {
    move(point) {
      if (distance(points.at(-1)!, point) < step) return;
      // At the limit, drop every other point so that the line can continue.
      if (points.length === MAX_POINTS) {
        points = points.filter((_, n) => n % 2 === 0);
        step *= 2;
      }
      lineInProgress.value = points = [...points, point];
    },
    async end() {
      await draw(points);
      if (lineInProgress.value === points) lineInProgress.value = [];
    },
    cancel: () => (lineInProgress.value = []),
  };
}

function touches({ points, text }: Drawing, point: Point, reach: number): boolean {
  if (!text)
    return points.some(
      (to, n) => distance(nearestOn(points[n - 1] ?? to, to, point), point) < reach,
    );
  const [x, y] = toScreenAxes(minus(point, points[0]!));
  const half = LETTER_HEIGHT / 2;
  return Math.abs(y) < half + reach && Math.abs(x) < text.length * half * 0.55 + reach;
}

function eraseGesture(start: Point): Gesture {
  const reach = hitTolerance(ERASER_PIXELS);
  const gone = new Set<string>();
  let last = start;
  return {
    move(point) {
      const steps = Math.ceil(distance(last, point) / reach) || 1;
      const way = Array.from({ length: steps + 1 }, (_, n) => between(last, point, n / steps));
      for (const drawing of erasable.value)
        if (isOnShownStorey(drawing.height) && way.some((at) => touches(drawing, at, reach)))
          gone.add(drawing.id);
      if (gone.size !== erasedIds.value.size) erasedIds.value = new Set(gone);
      last = point;
    },
    async end() {
      const targets = erasable.value.map(({ id }) => id).filter((id) => gone.has(id));
      if (targets.length) await send({ do: "erase", targets });
      erasedIds.value = new Set();
    },
    cancel: () => (erasedIds.value = new Set()),
  };
}

/** Erases this seat's latest drawing. The table's Undo does not cover drawings. */
export function eraseLast(): void {
  const last = ownDrawings.value.at(-1);
  if (last) void send({ do: "erase", targets: [last.id] });
}

export const drawTool: PointerTool = {
  gestureAt: (point) =>
    ({ line: lineGesture, eraser: eraseGesture, label: () => null })[pen.value.mode](point),
  click(point) {
    const { mode, text } = pen.value;
    if (mode === "line") return draw([point]);
    if (mode === "label")
      return text.trim() ? draw([point], text) : showError("Type the label's text first.");
    const dab = eraseGesture(point);
    dab.move(point);
    return dab.end?.();
  },
};
