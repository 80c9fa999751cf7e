import { distanceText } from "../../state/distances";
import { buildMode, lightSettings, stamp } from "./toolSettings";
import { fogBrushCovers, fogDabs, paintedHexes, brushSizes, hexesUnderBrush } from "./brushTools";
import { corners, openingAt, isDrawingShape, nextCorner } from "./buildTool";
import { rotatedModel, painterOf, Swatch } from "./swatches";
import { table } from "../../state/view";
import { tool } from "../../state/focus";
import type { Point } from "../../wire";
import { offsetOnScreen } from "../../map/camera";
import { between, boxOf, distance } from "../../map/geometry/points";
import { centre, hexesWithin, polyline } from "../../map/geometry/hexes";
import { pointedAt, pointedHex } from "../../map/hitTest";
import { Tag } from "../../map/markers";
import { CornerHandle } from "./SelectionLayer";
import { HighlightedHexes, StoreyPreview } from "./StoreyCards";
import { STOREY_TOOLS } from "./storeyTools";
import { rectangle } from "./snapping";

const GHOST_HEXES = 2;
const GHOST_PIXELS = 256;

/** Previews what the GM's editing tool is about to do. */
export function DraftLayer() {
  switch (tool.value) {
    case "add":
      return pointedHex.value && <HighlightedHexes hexes={[pointedHex.value]} />;
    case "ground":
      return (
        <>
          <HighlightedHexes hexes={paintedHexes.value} />
          {pointedHex.value && <HighlightedHexes hexes={hexesUnderBrush(pointedHex.value)} />}
        </>
      );
    case "fog":
      return table.value.map.fog === "off" ? null : <FogBrushPreview />;
    case "build":
      if (buildMode.value in STOREY_TOOLS) return <StoreyPreview />;
      if (isDrawingShape()) return <ShapePreview />;
      return buildMode.value === "object" ? (
        <StampPreview />
      ) : buildMode.value === "light" ? (
        <LightPreview />
      ) : null;
    default:
      return null;
  }
}

function Circle({ at, radius }: { at: Point | null; radius: number }) {
  return at && <circle class="drafted thin" cx={at[0]} cy={at[1]} r={radius} />;
}

const LightPreview = () =>
  pointedHex.value && (
    <HighlightedHexes hexes={hexesWithin(pointedHex.value, lightSettings.value.radius)} />
  );

function FogBrushPreview() {
  const points = fogDabs.value;
  const size = brushSizes.value.fog;
  return (
    <>
      {points.length > 0 && (
        <path
          class={fogBrushCovers.value ? "wiped covered" : "wiped"}
          stroke-width={size}
          d={polyline([points[0]!, ...points])}
        />
      )}
      <Circle at={pointedAt.value} radius={size / 2} />
    </>
  );
}

function StampPreview() {
  const { look, facing } = stamp.value;
  const model = rotatedModel(table.value.game.stamps[look]!.model, facing);
  if (!pointedHex.value) return null;
  const [x, y] = centre(pointedHex.value);
  return (
    <g transform={`translate(${x} ${y})`}>
      <HighlightedHexes hexes={[model.at, ...model.also]} />
      <g
        transform={`translate(${-GHOST_HEXES} ${-GHOST_HEXES}) scale(${(2 * GHOST_HEXES) / GHOST_PIXELS})`}
      >
        <foreignObject width={GHOST_PIXELS} height={GHOST_PIXELS} opacity={0.85}>
          <Swatch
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

function ShapePreview() {
  const fixed = corners.value;
  const next = nextCorner.value;
  const at = pointedAt.value;
  const cut = at && !fixed.length && openingAt(at);
  if (cut) return <path class="drafted" d={polyline(cut)} />;
  const points = [...fixed, ...(next ? [next] : [])];
  const [from, to] = points.slice(-2);
  const isArea = buildMode.value === "room" || buildMode.value === "paint";
  const area = isArea && from && to && rectangle(from, to);
  const sides = area
    ? [distance(area[0]!, area[1]!), distance(area[1]!, area[2]!)]
    : from && to && [distance(from, to)];
  return (
    <g>
      {area ? (
        <path
          class={`drafted area ${buildMode.value === "paint" ? "thin" : ""}`}
          d={`${polyline(area)}Z`}
        />
      ) : (
        to && <path class="drafted" d={polyline(points)} />
      )}
      {points.map((point, index) => (
        <CornerHandle key={index} at={point} />
      ))}
      {sides && (
        <Tag point={offsetOnScreen(between(from!, to!, 0.5), 0, area ? 0 : -0.5)} tone="small">
          {sides.map((side) => distanceText(Number(side.toFixed(1)))).join(" × ")}
        </Tag>
      )}
    </g>
  );
}
