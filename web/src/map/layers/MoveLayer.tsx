import { aimed } from "../../table/aiming";
import { isGm, table } from "../../table/connection";
import { lookUp, standstill, tool } from "../../table/focus";
import { drag, route, travel } from "../../table/moving";
import type { Hex, Outlook } from "../../wire";
import { beside, onPane } from "../camera";
import { centre, hexPath, outline, polyline } from "../hexes";
import { Tag } from "./marks";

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

export function RouteLayer() {
  const dragged = drag.value;
  if (!dragged) return null;
  const end = centre(dragged.to);
  if (dragged.places)
    return <path class="route placed" d={polyline([centre(dragged.from), end])} />;
  const reply = route.value;
  if (!reply) return null;
  const way = reply.ok ? reply.result : null;
  const whyNot = reply.ok ? reply.result.why_not : reply.error;
  const { unit } = table.value.game;
  return (
    <g>
      {way?.outlooks.map((outlook) => (
        <FoeTag key={outlook.target} outlook={outlook} from={dragged.to} />
      ))}
      {way && (
        <path class={whyNot ? "route refused" : "route"} d={polyline(way.path.map(centre))} />
      )}
      {dragged.via.map((hex, index) => (
        <path key={index} class="waypoint" d={hexPath(hex, 0.3)} />
      ))}
      <Tag
        point={onPane(
          beside(end, 0, -(lookUp(table.value.tokens, dragged.id)?.size ?? 1) / 2),
          whyNot ? 165 : 90,
          50,
        )}
        lift={-18}
        tone={whyNot ? "refused ruler" : "ruler"}
      >
        {whyNot ?? (
          <>
            <b>{`${way?.hexes}${unit}`}</b> {way?.note}
          </>
        )}
        {whyNot && isGm.value && " Drop to overrule."}
      </Tag>
    </g>
  );
}

/** The range and cover that a foe would be at, from the hex under the pointer. */
function FoeTag({
  outlook: { target, range, cover, own_cover },
  from,
}: {
  outlook: Outlook;
  from: Hex;
}) {
  const foe = lookUp(table.value.tokens, target);
  if (!foe) return null;
  const [x, y] = centre(foe.at);
  const hasShot = cover < 100;
  return (
    <g class="outlook">
      {hasShot && <path class="sightline" d={polyline([centre(from), [x, y]])} />}
      <Tag point={beside([x, y], 0, foe.size / 2)} lift={4} tone="small">
        {`${range}${table.value.game.unit} `}
        {hasShot ? (cover ? `${cover}% cover` : "clear") : "no shot"}
        {own_cover > 0 && own_cover + cover < 200 && ` · you ${own_cover}%`}
      </Tag>
    </g>
  );
}
