import { distanceText } from "../../../state/distances";
import { computed } from "@preact/signals";
import { lookUp } from "../../../ui/lookUp";
import { attackPreview } from "../aiming";
import { isGm, table } from "../../../state/view";
import { blockedReason, tool } from "../../../state/focus";
import { drag, route, movementMode } from "../movement";
import type { Hex, MovePreview, Point } from "../../../wire";
import { offsetOnScreen, clampToPane } from "../../../map/camera";
import { centre, hexPath, keyOf, outline, polyline } from "../../../map/geometry/hexes";
import { Tag, TAG_WIDTH } from "../../../map/markers";
import { textWidth } from "../../../map/labelLayout";
import { hasStoreys, isExposed } from "../../../map/shownStorey";

const fill = (hexes: Hex[]) => hexes.map((hex) => hexPath(hex, 0.92)).join("");

/** The hexes in reach on the storey shown, and those in view below it. */
const shownReach = computed(() => {
  const way = movementMode.value;
  const levels = hasStoreys.value && way?.levels;
  if (!levels) return way;
  const seen = new Set<string>();
  const exposed = (part: "near" | "far") =>
    levels
      .flatMap((level) => level[part].filter((hex) => isExposed(hex, level.height)))
      .filter((hex) => !seen.has(keyOf(hex)) && seen.add(keyOf(hex)));
  return { near: exposed("near"), far: exposed("far") };
});

/** Returns the path data for the steps of a route that are in view, or for those that are not. */
function stepsOf({ path, heights }: MovePreview, areInView: boolean): string {
  const isInView = (nth: number) => !heights?.length || isExposed(path[nth]!, heights[nth]!);
  if (path.every((_, nth) => isInView(nth))) return areInView ? polyline(path.map(centre)) : "";
  return path
    .slice(1)
    .flatMap((hex, nth) =>
      (isInView(nth) && isInView(nth + 1)) === areInView
        ? polyline([path[nth]!, hex].map(centre))
        : [],
    )
    .join("");
}

export function ReachLayer() {
  const way = shownReach.value;
  if (!way || blockedReason.value || tool.value !== "select" || drag.value?.isPlacement)
    return null;
  return (
    <g class={attackPreview.value ? "reach faint" : "reach"}>
      <path class="far" d={fill(way.far)} />
      <path class="near" d={fill(way.near)} />
      <path class="far-edge" d={way.far.length ? outline([...way.near, ...way.far]) : ""} />
      <path class="near-edge" d={outline(way.near)} />
    </g>
  );
}

/** The label for a dragged token: the move's cost, or why it is illegal. */
export const routeTag = computed(() => {
  const dragged = drag.value;
  const reply = route.value;
  if (!dragged || dragged.isPlacement || !reply) return null;
  const whyNot = reply.ok ? reply.result.why_not : reply.error;
  const [figure, text] =
    reply.ok && !whyNot
      ? [distanceText(reply.result.hexes), reply.result.note]
      : ["", `${whyNot}${isGm.value ? " Drop to overrule." : ""}`];
  const width = textWidth(figure, 16) + textWidth(` ${text}`, 13) + 20;
  const size: Point = [Math.min(width, TAG_WIDTH), 10 + 20 * Math.ceil(width / TAG_WIDTH)];
  const above = offsetOnScreen(
    centre(dragged.to),
    0,
    -(lookUp(table.value.tokens, dragged.id)?.size ?? 1) / 2,
  );
  return { figure, text, size, point: clampToPane(above, size[0] / 2 + 4, 50), lift: -18 };
});

export function RouteLayer() {
  const dragged = drag.value;
  const tag = routeTag.value;
  if (dragged?.isPlacement)
    return <path class="route placed" d={polyline([dragged.from, dragged.to].map(centre))} />;
  if (!dragged || !tag) return null;
  const way = route.value?.ok ? route.value.result : null;
  const kind = tag.figure ? "route" : "route refused";
  const shots = (way?.outlooks ?? [])
    .filter(({ cover }) => cover < 100)
    .flatMap(({ target }) => lookUp(table.value.tokens, target) ?? []);
  return (
    <g>
      <path
        class="shots"
        d={shots.map(({ at }) => polyline([dragged.to, at].map(centre))).join("")}
      />
      {way && <path class={kind} d={stepsOf(way, true)} />}
      {way && hasStoreys.value && <path class={`${kind} off-storey`} d={stepsOf(way, false)} />}
      {dragged.via.map((hex, index) => (
        <path key={index} class="waypoint" d={hexPath(hex, 0.3)} />
      ))}
      <Tag point={tag.point} lift={tag.lift} tone={tag.figure ? "ruler" : "refused ruler"}>
        {tag.figure && <b>{tag.figure} </b>}
        {tag.text}
      </Tag>
    </g>
  );
}
