import { craft, lamplight, stamp } from "../../editor/bench";
import { covers, dabs, painted, sizes, underBrush } from "../../editor/brushing";
import { corners, cutAt, isShaping, nextCorner, rectangle } from "../../editor/drafting";
import { facingTo, painterOf, Picture } from "../../editor/swatches";
import { table } from "../../table/connection";
import { tool } from "../../table/focus";
import type { Hex, Point } from "../../wire";
import { beside } from "../camera";
import { between, boxOf, distance } from "../geometry";
import { centre, hexPath, outline, polyline } from "../hexes";
import { pointedAt, pointedHex } from "../pointing";
import { Pin, Tag } from "./marks";

const GHOST_HEXES = 2;
const GHOST_PIXELS = 256;

/** What the GM's tool is about to do. */
export function DraftLayer() {
  switch (tool.value) {
    case "add":
      return pointedHex.value && <Brushed hexes={[pointedHex.value]} />;
    case "ground":
      return (
        <>
          <Brushed hexes={painted.value} />
          {pointedHex.value && <Brushed hexes={underBrush(pointedHex.value)} />}
        </>
      );
    case "fog":
      return table.value.map.fog === "off" ? null : <Wiped />;
    case "build":
      if (isShaping()) return <Shape />;
      return craft.value === "object" ? <Ghost /> : craft.value === "light" ? <Pool /> : null;
    default:
      return null;
  }
}

function Brushed({ hexes }: { hexes: Hex[] }) {
  return (
    <g class="dabbed">
      <path class="inside" d={hexes.map((hex) => hexPath(hex)).join("")} />
      <path d={outline(hexes)} />
    </g>
  );
}

function Circle({ at, radius }: { at: Point | null; radius: number }) {
  return at && <circle class="drafted thin" cx={at[0]} cy={at[1]} r={radius} />;
}

const Pool = () => <Circle at={pointedAt.value} radius={lamplight.value.radius} />;

function Wiped() {
  const [points, size] = [dabs.value, sizes.value.fog];
  return (
    <>
      {points.length > 0 && (
        <path
          class={covers.value ? "wiped covered" : "wiped"}
          stroke-width={size}
          d={polyline([points[0]!, ...points])}
        />
      )}
      <Circle at={pointedAt.value} radius={size / 2} />
    </>
  );
}

function Ghost() {
  const { look, facing } = stamp.value;
  const model = facingTo(table.value.game.stamps[look]!.model, facing);
  if (!pointedHex.value) return null;
  const [x, y] = centre(pointedHex.value);
  return (
    <g transform={`translate(${x} ${y})`}>
      <Brushed hexes={[model.at, ...model.also]} />
      <g
        transform={`translate(${-GHOST_HEXES} ${-GHOST_HEXES}) scale(${(2 * GHOST_HEXES) / GHOST_PIXELS})`}
      >
        <foreignObject width={GHOST_PIXELS} height={GHOST_PIXELS} opacity={0.85}>
          <Picture
            of={`${look} ${facing}`}
            box={boxOf([[0, 0]], GHOST_HEXES)}
            pixels={GHOST_PIXELS}
            paint={painterOf(model)}
          />
        </foreignObject>
      </g>
    </g>
  );
}

export const Knob = ({ at }: { at: Point }) => (
  <Pin point={at}>
    <circle class="knob" r={4.5} />
  </Pin>
);

function Shape() {
  const [fixed, next, at] = [corners.value, nextCorner.value, pointedAt.value];
  const cut = at && !fixed.length && cutAt(at);
  if (cut) return <path class="drafted" d={polyline(cut)} />;
  const points = [...fixed, ...(next ? [next] : [])];
  const [from, to] = points.slice(-2);
  const isArea = craft.value === "room" || craft.value === "floor";
  const area = isArea && from && to && rectangle(from, to);
  const sides = area
    ? [distance(area[0]!, area[1]!), distance(area[1]!, area[2]!)]
    : from && to && [distance(from, to)];
  return (
    <g>
      {area ? (
        <path
          class={`drafted area ${craft.value === "floor" ? "thin" : ""}`}
          d={`${polyline(area)}Z`}
        />
      ) : (
        to && <path class="drafted" d={polyline(points)} />
      )}
      {points.map((point, index) => (
        <Knob key={index} at={point} />
      ))}
      {sides && (
        <Tag point={beside(between(from!, to!, 0.5), 0, area ? 0 : -0.5)} tone="small">
          {sides.map((side) => `${+side.toFixed(1)}${table.value.game.unit}`).join(" × ")}
        </Tag>
      )}
    </g>
  );
}
