import { Redo2, Scan, Undo2, ZoomIn, ZoomOut } from "lucide-preact";
import { Fragment } from "preact";
import { availableTools } from "../../features/input/tools";
import { LightControl } from "../../features/light/LightControl";
import { fitMap, ZOOM_STEP, zoomBy } from "../../map/camera";
import { IconButton } from "../../ui/controls";
import { isGm, table } from "../../state/view";
import { isOnlooker, tool } from "../../state/focus";
import { scene } from "../../state/scene";
import { redo, undo } from "../../state/commands";

export function Toolbar() {
  const { can_undo, can_redo } = table.value;
  return (
    <nav class="tools" aria-label="Tools">
      {availableTools.value.map((group, index) => (
        <Fragment key={index}>
          {group.map(({ name, icon, label, key }) => (
            <IconButton
              key={name}
              {...{ icon, label }}
              shortcut={key}
              pressed={tool.value === name}
              onClick={() => (tool.value = name)}
            />
          ))}
          {group.some(({ name }) => name === "fog") && <LightControl />}
          <hr />
        </Fragment>
      ))}
      {isGm.value && !isOnlooker.value && (
        <>
          <IconButton
            repeats
            icon={Undo2}
            label="Undo"
            shortcut="Ctrl+Z"
            disabled={!can_undo}
            onClick={undo}
          />
          <IconButton
            repeats
            icon={Redo2}
            label="Redo"
            shortcut="Ctrl+Y"
            disabled={!can_redo}
            onClick={redo}
          />
          <hr />
        </>
      )}
      {!scene.value && (
        <>
          <IconButton repeats icon={ZoomIn} label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
          <IconButton
            repeats
            icon={ZoomOut}
            label="Zoom out"
            onClick={() => zoomBy(1 / ZOOM_STEP)}
          />
          <IconButton icon={Scan} label="Fit the map" shortcut="F" onClick={fitMap} />
        </>
      )}
    </nav>
  );
}
