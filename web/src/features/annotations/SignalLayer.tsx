import { distanceText } from "../../state/distances";
import { pings } from "./pings";
import { lengthOf, rulers } from "./ruler";
import { table } from "../../state/view";
import { offsetOnScreen, clampToPane } from "../../map/camera";
import { between } from "../../map/geometry/points";
import { centre, hexPath, polyline } from "../../map/geometry/hexes";
import { Pin, Tag } from "../../map/markers";
import { SIDE_ARROWS, sideOfShownStorey } from "../../map/shownStorey";

/** Returns an arrow for what is on a storey above or below the one shown. */
function arrowTo(height: number): string {
  const side = sideOfShownStorey(height);
  return side ? `${SIDE_ARROWS[side]} ` : "";
}

export function RulerLayer() {
  const { units_per_hex, metres } = table.value.game;
  return (
    <g>
      {rulers.value.map((ruler) => {
        const points = ruler.hexes.map(centre);
        const length = lengthOf(ruler);
        const legs = points.length > 2 ? (length?.legs.slice(0, points.length - 1) ?? []) : [];
        return (
          <g key={String(ruler.seat)} class={ruler.name ? "measure theirs" : "measure"}>
            <path class="edge" d={polyline(points)} />
            <path d={polyline(points)} />
            <path class="stops" d={ruler.hexes.map((hex) => hexPath(hex, 0.24)).join("")} />
            {legs.map((leg, n) => (
              <Pin key={n} point={between(points[n]!, points[n + 1]!, 0.5)}>
                <text y={-7}>{distanceText(leg)}</text>
              </Pin>
            ))}
            {length && points.length > 1 && (
              <Tag
                point={clampToPane(offsetOnScreen(points.at(-1)!, 0, -0.4), 90, 50)}
                lift={-16}
                tone="ruler"
              >
                {ruler.name && `${arrowTo(ruler.height)}${ruler.name}: `}
                <b>{distanceText(length.hexes)}</b>
                {metres !== units_per_hex && ` ${length.metres} m`}
              </Tag>
            )}
          </g>
        );
      })}
    </g>
  );
}

/** Draws the pings. One that is out of view is drawn at the nearest edge. */
export function PingLayer() {
  return (
    <g>
      {pings.value.map(({ key, at, height, name, isCall }) => (
        <Pin key={key} point={clampToPane(at, 24, 24)}>
          <g class="ping" role="img" aria-label={`${name || "Your"} ping`}>
            <circle class="wave" r={38} />
            <circle class="wave later" r={38} />
            <circle class="spot" r={6} />
            <text y={-20}>
              {arrowTo(height)}
              {isCall ? "Look here" : name}
            </text>
          </g>
        </Pin>
      ))}
    </g>
  );
}
