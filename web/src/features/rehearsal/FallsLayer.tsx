import { centre } from "../../map/geometry/hexes";
import { shownAltitudeAt, hasStoreys } from "../../map/shownStorey";
import { rehearsals } from "./rehearsal";
import { colourOf } from "./sides";

/** How far above or below the storey on show a fall is still drawn, in hexes. */
const NEAR_STOREY = 1;

/** Marks where characters went down in the last rehearsal. A spot's area shows how often. */
export function FallsLayer() {
  const report = rehearsals.value.latest?.report;
  if (!report) return null;
  const most = Math.max(...report.falls.map(({ count }) => count));
  const shown = report.falls.filter(
    ({ at, altitude }) =>
      !hasStoreys.value || Math.abs(altitude - shownAltitudeAt(at)) < NEAR_STOREY,
  );
  return (
    <g class="falls" aria-hidden="true">
      {shown.map(({ at, side, count }, index) => {
        const [cx, cy] = centre(at);
        const r = 0.1 + 0.55 * Math.sqrt(count / most);
        return <circle key={index} {...{ cx, cy, r }} style={{ fill: colourOf(side) }} />;
      })}
    </g>
  );
}
