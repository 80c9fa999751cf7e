import { Lightbulb } from "lucide-preact";
import { buildMode } from "./toolSettings";
import { rectangle } from "./snapping";
import { draggedCorner, selectionBox, wallEndHandles, dragOffset } from "./selectTool";
import { selectedIds, selection, shapeOf } from "./selection";
import { table } from "../../state/view";
import { tool } from "../../state/focus";
import { distance } from "../../map/geometry/points";
import { centre, hexPath, outline, polyline } from "../../map/geometry/hexes";
import { hexesOf } from "../../map/geometry/spatialIndex";
import type { Point } from "../../wire";
import { Pin } from "../../map/markers";
import { isLampShown, isPaintShown } from "./workingLevel";

const isEditing = () => tool.value === "build" && buildMode.value === "pick";

/** Highlights the selection, under the tokens. */
export function SelectionLayer() {
  const { walls, objects, tokens, scenery, floors, lamps } = selection.value;
  const shapes = scenery.map((index) => shapeOf(table.value.map.scenery[index]!));
  const standing = [
    ...floors.map(({ hexes }) => outline(hexes)),
    ...lamps.map(({ at }) => hexPath(at)),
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

/** Draws the selection's handles, and a preview while it is dragged. */
export function SelectionHandleLayer() {
  const by = dragOffset.value;
  const corner = draggedCorner.value;
  return (
    <g>
      {isEditing() && <Handles />}
      {by && (
        <g class="shifted" transform={`translate(${by.join(" ")})`}>
          <SelectionLayer />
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
      {selectionBox.value && (
        <path class="drafted area thin" d={`${polyline(rectangle(...selectionBox.value))}Z`} />
      )}
    </g>
  );
}

export const CornerHandle = ({ at }: { at: Point }) => (
  <Pin point={at}>
    <circle class="knob" r={4.5} />
  </Pin>
);

const LightHandle = ({ at, isChosen }: { at: Point; isChosen: boolean }) => (
  <Pin point={at}>
    <g class={isChosen ? "door-mark chosen" : "door-mark"}>
      <circle r={9} />
      <Lightbulb x={-6} y={-6} size={12} />
    </g>
  </Pin>
);

function Handles() {
  const { scenery, lights } = table.value.map;
  return (
    <>
      {scenery.map(
        (patch, index) =>
          patch.look === "light" &&
          isPaintShown(patch) && (
            <LightHandle
              key={index}
              at={patch.points[0]!}
              isChosen={selection.value.scenery.includes(index)}
            />
          ),
      )}
      {Object.values(lights)
        .filter(isLampShown)
        .map(({ id, at }) => (
          <LightHandle key={id} at={centre(at)} isChosen={selectedIds.value.has(id)} />
        ))}
      {wallEndHandles.value.map((end, index) => (
        <CornerHandle key={index} at={end} />
      ))}
    </>
  );
}
