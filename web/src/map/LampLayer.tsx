import { isGm } from "../state/view";
import { groundAt } from "./geometry/floorIndex";
import { centre } from "./geometry/hexes";
import { shownTable } from "./playback";
import { isOnShownStorey, isRoofed } from "./shownStorey";

/** Marks the lamps of the storey shown. By day only the GM sees them, to edit them. */
export function LampLayer() {
  const { map } = shownTable.value;
  if (map.light === "day" && !isGm.value) return null;
  return (
    <g class="lamps" aria-hidden>
      {Object.values(map.lights)
        .filter(({ at, base }) => isOnShownStorey(base ?? groundAt(map, at)) && !isRoofed(at))
        .map(({ id, at, colour }) => {
          const [cx, cy] = centre(at);
          return <circle key={id} {...{ cx, cy }} r={0.09} style={{ stroke: colour }} />;
        })}
    </g>
  );
}
