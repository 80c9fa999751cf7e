/** Freehand lines, labels and the eraser. */
import { computed, signal } from "@preact/signals";
import { between, distance, minus, nearestOn } from "../map/geometry";
import type { Gesture, Handling } from "../map/handling";
import { leeway } from "../map/pointing";
import { complain } from "../parts/toasts";
import { isGm, send, table } from "../table/connection";
import type { Drawing, Point } from "../wire";
import { upright } from "./snapping";

const MOST_POINTS = 500;
const STEP_PIXELS = 3;
const ERASER_PIXELS = 9;
/** In hexes. */
export const LETTER_HEIGHT = 0.5;

export const INKS = {
  Yellow: "#ffd166",
  Red: "#ff6b6b",
  Green: "#5ee08a",
  Blue: "#6fd6ff",
  Violet: "#c79bff",
  White: "#f2f5f9",
};

interface Pen {
  nib: "line" | "label" | "eraser";
  colour: string;
  text: string;
  hidden: boolean;
}

export const pen = signal<Pen>({
  nib: "line",
  colour: INKS.Yellow,
  text: "",
  hidden: false,
});
export const wetInk = signal<Point[]>([]);
export const rubbedOut = signal<ReadonlySet<string>>(new Set());

const own = computed(() => {
  const { map, seat } = table.value;
  return Object.values(map.drawings).filter(({ owner }) => owner === seat);
});
export const erasable = computed(() =>
  isGm.value ? Object.values(table.value.map.drawings) : own.value,
);

function draw(points: Point[], text = "") {
  const { colour, hidden } = pen.value;
  const rounded = points.map((point) => point.map((value) => +value.toFixed(3)));
  return send({ do: "draw", points: rounded, colour, text, hidden: hidden && isGm.value });
}

function inking(start: Point): Gesture {
  let points = [start];
  let step = leeway(STEP_PIXELS);
  return {
    move(point) {
      if (distance(points.at(-1)!, point) < step) return;
      // A long line is thinned, and not cut short.
      if (points.length === MOST_POINTS)
        [points, step] = [points.filter((_, n) => !(n % 2)), step * 2];
      wetInk.value = points = [...points, point];
    },
    async end() {
      await draw(points);
      if (wetInk.value === points) wetInk.value = [];
    },
    cancel: () => (wetInk.value = []),
  };
}

function touches({ points, text }: Drawing, point: Point, reach: number): boolean {
  if (!text)
    return points.some(
      (to, n) => distance(nearestOn(points[n - 1] ?? to, to, point), point) < reach,
    );
  const [x, y] = upright(minus(point, points[0]!));
  const half = LETTER_HEIGHT / 2;
  return Math.abs(y) < half + reach && Math.abs(x) < text.length * half * 0.55 + reach;
}

function erasing(start: Point): Gesture {
  const [reach, gone] = [leeway(ERASER_PIXELS), new Set<string>()];
  let last = start;
  return {
    move(point) {
      const steps = Math.ceil(distance(last, point) / reach) || 1;
      const way = Array.from({ length: steps + 1 }, (_, n) => between(last, point, n / steps));
      for (const drawing of erasable.value)
        if (way.some((at) => touches(drawing, at, reach))) gone.add(drawing.id);
      if (gone.size !== rubbedOut.value.size) rubbedOut.value = new Set(gone);
      last = point;
    },
    async end() {
      const targets = erasable.value.map(({ id }) => id).filter((id) => gone.has(id));
      if (targets.length) await send({ do: "erase", targets });
      rubbedOut.value = new Set();
    },
    cancel: () => (rubbedOut.value = new Set()),
  };
}

/** Drawings are outside the fight's Undo, so the pen has its own. */
export function eraseLast(): void {
  const last = own.value.at(-1);
  if (last) void send({ do: "erase", targets: [last.id] });
}

export const sketching: Handling = {
  grip: (point) => ({ line: inking, eraser: erasing, label: () => null })[pen.value.nib](point),
  click(point) {
    const { nib, text } = pen.value;
    if (nib === "line") return draw([point]);
    if (nib === "label")
      return text.trim() ? draw([point], text) : complain("Type the label's text first.");
    const dab = erasing(point);
    dab.move(point);
    return dab.end?.();
  },
};
