/** Small SVG parts that the map's layers share. */
import type { ComponentChildren } from "preact";
import type { Point } from "../wire";
import { rotation } from "./camera";
import { toward } from "./geometry/points";
import { polyline } from "./geometry/hexes";

/** Returns the SVG transform that draws upright at a point, however the plane is rotated. */
export const uprightAt = ([x, y]: Point) =>
  `translate(${x} ${y})${rotation.value ? ` rotate(${-rotation.value})` : ""}`;

/**
 * Draws its children at a point. They are measured in pixels, and keep their size as the map zooms.
 */
export function Pin({ point, children }: { point: Point; children: ComponentChildren }) {
  return (
    <g transform={uprightAt(point)}>
      <g class="pin">{children}</g>
    </g>
  );
}

/** The widest that a tag can be, in pixels. A longer one wraps. */
export const TAG_WIDTH = 320;

interface TagProps {
  point: Point;
  /** The vertical offset in pixels. Negative is above the point. */
  lift?: number;
  tone?: string;
  children: ComponentChildren;
}

export function Tag({ point, lift = 0, tone = "", children }: TagProps) {
  return (
    <Pin point={point}>
      <foreignObject x={-TAG_WIDTH / 2} y={lift - 40} width={TAG_WIDTH} height={80}>
        <div class="tag-seat">
          <span class={`tag ${tone}`}>{children}</span>
        </div>
      </foreignObject>
    </Pin>
  );
}

/** Draws an arrow that can be dragged to turn a knockback or a token. */
export function Handle(props: {
  kind: "aim" | "throw" | "face";
  from: Point;
  angle: number;
  hexes: number;
}) {
  const tip = toward(props.from, props.angle, props.hexes);
  return (
    <g class="handle">
      <path class="shaft" d={polyline([toward(props.from, props.angle, 0.5), tip])} />
      <Pin point={tip}>
        <g
          data-handle={props.kind}
          transform={`rotate(${(props.angle * 180) / Math.PI + rotation.value})`}
        >
          <title>{props.kind === "face" ? "Drag to turn" : "Drag to swing the knockback"}</title>
          <circle r={9} />
          <path d="M-2 -4L3 0L-2 4" />
        </g>
      </Pin>
    </g>
  );
}

export const percent = (chance: number) =>
  chance < 0.005
    ? "<1%"
    : chance >= 0.995 && chance < 1 - 1e-9
      ? ">99%"
      : `${Math.round(chance * 100)}%`;
