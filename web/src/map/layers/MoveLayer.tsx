import { computed } from "@preact/signals";
import { lookUp } from "../../parts/lookUp";
import { aimed } from "../../table/aiming";
import { isGm, table } from "../../table/connection";
import { standstill, tool } from "../../table/focus";
import { drag, route, travel } from "../../table/moving";
import type { Hex, Point } from "../../wire";
import { beside, onPane } from "../camera";
import { centre, hexPath, outline, polyline } from "../hexes";
import { Tag, TAG_WIDTH } from "./marks";
import { widthOf } from "./seating";

const fill = (hexes: Hex[]) => hexes.map((hex) => hexPath(hex, 0.92)).join("");

export function ReachLayer() {
  const way = travel.value;
  if (!way || standstill.value || tool.value !== "select" || drag.value?.places) return null;
  return (
    <g class={aimed.value ? "reach faint" : "reach"}>
      <path class="far" d={fill(way.far)} />
      <path class="near" d={fill(way.near)} />
      <path class="far-edge" d={way.far.length ? outline([...way.near, ...way.far]) : ""} />
      <path class="near-edge" d={outline(way.near)} />
    </g>
  );
}

/** What the move under the pointer would cost, or why it cannot be made. */
export const routeTag = computed(() => {
  const [dragged, reply] = [drag.value, route.value];
  if (!dragged || dragged.places || !reply) return null;
  const whyNot = reply.ok ? reply.result.why_not : reply.error;
  const [figure, text] =
    reply.ok && !whyNot
      ? [`${reply.result.hexes}${table.value.game.unit}`, reply.result.note]
      : ["", `${whyNot}${isGm.value ? " Drop to overrule." : ""}`];
  const width = widthOf(figure, 16) + widthOf(` ${text}`, 13) + 20;
  const size: Point = [Math.min(width, TAG_WIDTH), 10 + 20 * Math.ceil(width / TAG_WIDTH)];
  const above = beside(
    centre(dragged.to),
    0,
    -(lookUp(table.value.tokens, dragged.id)?.size ?? 1) / 2,
  );
  return { figure, text, size, point: onPane(above, size[0] / 2 + 4, 50), lift: -18 };
});

export function RouteLayer() {
  const [dragged, tag] = [drag.value, routeTag.value];
  if (dragged?.places)
    return <path class="route placed" d={polyline([dragged.from, dragged.to].map(centre))} />;
  if (!dragged || !tag) return null;
  const way = route.value?.ok ? route.value.result : null;
  const shots = (way?.outlooks ?? [])
    .filter(({ cover }) => cover < 100)
    .flatMap(({ target }) => lookUp(table.value.tokens, target) ?? []);
  return (
    <g>
      <path
        class="shots"
        d={shots.map(({ at }) => polyline([dragged.to, at].map(centre))).join("")}
      />
      {way && (
        <path class={tag.figure ? "route" : "route refused"} d={polyline(way.path.map(centre))} />
      )}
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
