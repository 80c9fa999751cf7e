import {
  CirclePlus,
  type LucideIcon,
  Mountain,
  MousePointer2,
  MoveRight,
  Redo2,
  Scan,
  Undo2,
  ZoomIn,
  ZoomOut,
} from "lucide-preact";
import { fitMap, zoomBy } from "../map/camera";
import { IconButton } from "../parts/controls";
import { isGm, table } from "./connection";
import { type Tool, tool } from "./focus";
import { redo, TOOL_KEYS, undo } from "./keys";

const ZOOM_STEP = 1.4;
const TOOLS: Record<Tool, [LucideIcon, string]> = {
  select: [MousePointer2, "Select and move"],
  throw: [MoveRight, "Knock back"],
  add: [CirclePlus, "Add a token"],
  ground: [Mountain, "Paint the ground"],
};

export function Toolbar() {
  const { can_undo, can_redo } = table.value;
  return (
    <nav class="tools" aria-label="Tools">
      {isGm.value && (
        <>
          {Object.entries(TOOL_KEYS).map(([key, name]) => (
            <IconButton
              key={name}
              icon={TOOLS[name][0]}
              label={TOOLS[name][1]}
              shortcut={key.toUpperCase()}
              pressed={tool.value === name}
              onClick={() => (tool.value = name)}
            />
          ))}
          <hr />
          <IconButton
            icon={Undo2}
            label="Undo"
            shortcut="Ctrl+Z"
            disabled={!can_undo}
            onClick={undo}
          />
          <IconButton
            icon={Redo2}
            label="Redo"
            shortcut="Ctrl+Y"
            disabled={!can_redo}
            onClick={redo}
          />
          <hr />
        </>
      )}
      <IconButton icon={ZoomIn} label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
      <IconButton icon={ZoomOut} label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)} />
      <IconButton icon={Scan} label="Fit the map" shortcut="F" onClick={fitMap} />
    </nav>
  );
}
