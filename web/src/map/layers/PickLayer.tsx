import { painted } from "../../table/building";
import { table } from "../../table/connection";
import { inspected, lookUp, tool } from "../../table/focus";
import { pointedHex } from "../gestures";
import { hexPath, outline, polyline } from "../hexes";

/** What is picked, and what the GM's tool is about to touch. */
export function PickLayer() {
  const { map, objects, tokens } = table.value;
  const wall = lookUp(map.walls, inspected.value);
  const thing = lookUp(objects, inspected.value);
  const token = lookUp(tokens, inspected.value);
  const isBuilding = tool.value === "add" || tool.value === "ground";
  const brushed = [...painted.value, ...(isBuilding && pointedHex.value ? [pointedHex.value] : [])];
  return (
    <g>
      {wall && <path class="picked wall" d={polyline([wall.from, wall.to])} />}
      {thing && <path class="picked" d={outline([thing.at, ...thing.also])} />}
      {token && <path class="picked" d={hexPath(token.at, 1.05)} />}
      <path class="brushed" d={brushed.map((hex) => hexPath(hex)).join("")} />
    </g>
  );
}
