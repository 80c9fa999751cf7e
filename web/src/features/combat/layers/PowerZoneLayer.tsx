import { useMemo } from "preact/hooks";
import type { ZoneView } from "../../../wire";
import { centre, hexesWithin, hexPath, outline } from "../../../map/geometry/hexes";
import { Tag } from "../../../map/markers";
import { shownTable } from "../../../map/playback";
import { isExposed } from "../../../map/shownStorey";

/** Draws Darkness and the like, and the hexes from which unseen foes have attacked. */
export function PowerZoneLayer() {
  return (
    <g>
      {shownTable.value.zones
        .filter(({ centre, height }) => isExposed(centre, height))
        .map((zone, index) => (
          <PowerZone key={index} zone={zone} />
        ))}
    </g>
  );
}

function PowerZone({ zone }: { zone: ZoneView }) {
  const { kind, label, radius } = zone;
  const [q, r] = zone.centre;
  const [inside, edge] = useMemo(() => {
    const hexes = hexesWithin([q, r], radius - 1);
    return [hexes.map((hex) => hexPath(hex)).join(""), outline(hexes)];
  }, [q, r, radius]);
  const [x, y] = centre(zone.centre);
  return (
    <g class={`zone power ${kind}`}>
      <path class="inside" d={inside} />
      <path class="edge" d={edge} />
      <Tag point={[x, y - (radius - 1) * 0.87 - 0.6]} tone="small">
        {label}
      </Tag>
    </g>
  );
}
