import { StickyNote } from "lucide-preact";
import { centre } from "../../map/geometry/hexes";
import { Pin } from "../../map/markers";
import { isOnShownStorey } from "../../map/shownStorey";
import { openPage, pins } from "./notebook";

/** How far up its hex a pin stands, which leaves a token there free to be clicked. */
const RISE = 0.45;
const SPACING = 0.5;

/** Marks the hexes that have a page pinned to them. */
export function PinLayer() {
  const shown = pins.value.filter(({ height }) => isOnShownStorey(height));
  const counts = new Map<string, number>();
  return (
    <g>
      {shown.map(({ page, title, at, is_private }) => {
        const [x, y] = centre(at);
        const earlier = counts.get(String(at)) ?? 0;
        counts.set(String(at), earlier + 1);
        return (
          <Pin key={page} point={[x + earlier * SPACING, y - RISE]}>
            <g
              class={is_private ? "page-pin private" : "page-pin"}
              data-page={page}
              role="button"
              tabindex={0}
              aria-label={`Pinned page: ${title}`}
              onKeyDown={(event) => {
                if (event.key !== "Enter" && event.key !== " ") return;
                event.preventDefault();
                event.stopPropagation();
                openPage(page);
              }}
            >
              <title>{title}</title>
              <circle r={12} />
              <StickyNote x={-7} y={-7} size={14} />
            </g>
          </Pin>
        );
      })}
    </g>
  );
}
