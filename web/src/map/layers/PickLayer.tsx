import { Lightbulb } from "lucide-preact";
import { craft } from "../../editor/bench";
import { rectangle } from "../../editor/drafting";
import { bend, box, knobs, shiftedBy } from "../../editor/picking";
import { selection, shapeOf } from "../../editor/selecting";
import { table } from "../../table/connection";
import { tool } from "../../table/focus";
import { distance } from "../geometry";
import { hexPath, outline, polyline } from "../hexes";
import { hexesOf } from "../nearby";
import { Knob } from "./DraftLayer";
import { Pin } from "./marks";

const isEditing = () => tool.value === "build" && craft.value === "pick";

/** What is selected. It lies under the tokens. */
export function PickLayer() {
  const { walls, objects, tokens, scenery } = selection.value;
  const shapes = scenery.map((index) => shapeOf(table.value.map.scenery[index]!));
  const standing = [
    ...objects.map((thing) => outline(hexesOf(thing))),
    ...tokens.map((token) => (token.size > 1 ? outline(hexesOf(token)) : hexPath(token.at, 1.05))),
  ];
  return (
    <g class="selected">
      <path class="floors" d={shapes.map((points) => `${polyline(points)}Z`).join("")} />
      <path class="picked wall" d={walls.map(({ from, to }) => polyline([from, to])).join("")} />
      <path class="picked" d={standing.join("")} />
    </g>
  );
}

/** The handles of the selection, and where a drag is taking it. */
export function GripLayer() {
  const [by, corner] = [shiftedBy.value, bend.value];
  return (
    <g>
      {isEditing() && <Handles />}
      {by && (
        <g class="shifted" transform={`translate(${by.join(" ")})`}>
          <PickLayer />
        </g>
      )}
      {corner?.walls.map(({ id, from, to }) => (
        <path
          key={id}
          class="drafted"
          d={polyline([
            distance(from, corner.from) > distance(to, corner.from) ? from : to,
            corner.to,
          ])}
        />
      ))}
      {box.value && <path class="drafted area thin" d={`${polyline(rectangle(...box.value))}Z`} />}
    </g>
  );
}

function Handles() {
  const { scenery } = selection.value;
  return (
    <>
      {table.value.map.scenery.map(
        ({ look, points }, index) =>
          look === "light" && (
            <Pin key={index} point={points[0]!}>
              <g class={scenery.includes(index) ? "door-mark chosen" : "door-mark"}>
                <circle r={9} />
                <Lightbulb x={-6} y={-6} size={12} />
              </g>
            </Pin>
          ),
      )}
      {knobs.value.map((end, index) => (
        <Knob key={index} at={end} />
      ))}
    </>
  );
}
