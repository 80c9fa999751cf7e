import { distanceScale, distanceText } from "../../state/distances";
import {
  AppWindow,
  Armchair,
  Blinds,
  BrickWall,
  ChevronsUp,
  DoorClosed,
  Grid2x2,
  House,
  LayersPlus,
  Lightbulb,
  type LucideIcon,
  Map as MapIcon,
  PaintBucket,
  RotateCw,
  Rows4,
  Square,
  SquareDashedMousePointer,
} from "lucide-preact";
import { boxOf } from "../../map/geometry/points";
import { Chip, IconButton } from "../../ui/controls";
import { lookUp } from "../../ui/lookUp";
import { useUnsaved } from "../../ui/useUnsaved";
import { send } from "../../state/commands";
import { table } from "../../state/view";
import type { Point, Wall } from "../../wire";
import {
  chosenInterior,
  type BuildMode,
  buildMode,
  BUILD_MODES,
  doorSettings,
  interior,
  LIGHT_COLOURS,
  lightSettings,
  paintLook,
  stamp,
  wallMaterials,
  rotateStamp,
  openingWidths,
} from "./toolSettings";
import { sentenceCase } from "../../ui/text";
import { Card, ColourPicker, Select, StepperRow, Switch } from "./cardControls";
import { isGround } from "./selection";
import { snapMode, SNAP_MODES } from "./snapping";
import { MaterialFields } from "./MaterialFields";
import {
  FloorBrushSize,
  FloorSettings,
  RoofSettings,
  StairsSettings,
  StoreySettings,
} from "./StoreyCards";
import { SurfacePicker, ObjectPicker } from "./swatches";

const MODES_WITH_KEYS = 9;
const DEFAULT_WALL_HEIGHT = 2;

const MODE_INFO: Record<BuildMode, [LucideIcon, string]> = {
  pick: [
    SquareDashedMousePointer,
    "Click, Shift+click or drag a box. Then drag to move, or drag a wall's end.",
  ],
  wall: [
    BrickWall,
    "Drag one wall, or click corner after corner. Click the last again to stop, or the first to close a room.",
  ],
  room: [Square, "Drag from corner to corner. Hold Alt for no snapping. The right button pans."],
  door: [DoorClosed, "Click a wall to cut a door in it, or drag one anywhere."],
  window: [AppWindow, "Click a wall to cut a window in it, or drag one anywhere."],
  object: [Armchair, "Click a hex. R or a right click turns it."],
  paint: [PaintBucket, "Drag a road, a lawn or a carpet. It is only paint: no rule reads it."],
  light: [Lightbulb, "Click a hex to put a lamp there. It matters when the map is dark."],
  map: [MapIcon, "The map grows and shrinks about its middle."],
  roof: [House, "Click inside walls to roof them, or drag over any area. It shows from above."],
  storey: [LayersPlus, "Click a building to add a storey like its top one. The roof goes up."],
  stairs: [
    ChevronsUp,
    "Drag from the foot to the head. They reach the next storey, and cut their stairwell.",
  ],
  ladder: [Rows4, "Click a hex beside a floor above, or under it to cut a hatch."],
  floor: [Grid2x2, "Paint a balcony or a bridge, or erase a gap in the storey shown."],
  skylight: [Blinds, "Paint glass into a roof or a floor. It can be seen through, and broken."],
};

export function BuildCard() {
  const options = BUILD_MODES.map((value, index) => ({
    value,
    label: sentenceCase(value),
    icon: MODE_INFO[value][0],
    title: sentenceCase(value) + (index < MODES_WITH_KEYS ? ` (${index + 1})` : ""),
  }));
  return (
    <Card
      title="Build"
      hint={MODE_INFO[buildMode.value][1]}
      top={
        <Switch
          label="Building tools"
          {...{ options }}
          value={buildMode.value}
          onChange={(to) => (buildMode.value = to)}
        />
      }
    >
      <Settings />
      {["pick", "wall", "room", "door", "window", "paint"].includes(buildMode.value) && (
        <Select
          label="Snap to"
          options={SNAP_MODES}
          value={snapMode.value}
          onChange={(to) => (snapMode.value = to)}
        />
      )}
    </Card>
  );
}

function Settings() {
  switch (buildMode.value) {
    case "pick":
      return null;
    case "wall":
      return <WallSettings kind="wall" />;
    case "room":
      return <RoomSettings />;
    case "door":
    case "window":
      return <OpeningSettings kind={buildMode.value} />;
    case "object":
      return <ObjectSettings />;
    case "paint":
      return (
        <SurfacePicker
          label="Paint"
          value={paintLook.value}
          onChange={(to) => (paintLook.value = to)}
        />
      );
    case "light":
      return <LightSettings />;
    case "map":
      return <MapSettings />;
    case "roof":
      return <RoofSettings />;
    case "storey":
      return <StoreySettings />;
    case "stairs":
      return <StairsSettings />;
    case "ladder":
      return null;
    case "floor":
      return <FloorSettings />;
    case "skylight":
      return <FloorBrushSize />;
  }
}

function WallSettings({ kind }: { kind: Wall["kind"] }) {
  const now = wallMaterials.value[kind];
  const [def, body] = lookUp(table.value.game.materials, now.material) ?? [];
  return (
    <MaterialFields
      spec={{ def, body, ...(kind === "wall" && { height: DEFAULT_WALL_HEIGHT }), ...now }}
      blank="as wall"
      onChange={(changes) => {
        const kept = changes.material ? now.height !== undefined && { height: now.height } : now;
        wallMaterials.value = { ...wallMaterials.value, [kind]: { ...kept, ...changes } };
      }}
    />
  );
}

function RoomSettings() {
  const { floor, isLit } = interior.value;
  const change = (changes: typeof chosenInterior.value) =>
    (chosenInterior.value = { ...chosenInterior.value, ...changes });
  return (
    <>
      <WallSettings kind="wall" />
      <SurfacePicker
        label="Paint"
        mayBeBare
        value={floor}
        onChange={(floor) => change({ floor })}
      />
      <div class="chips">
        <Chip on={isLit} onClick={() => change({ isLit: !isLit })}>
          With a lamp
        </Chip>
      </div>
    </>
  );
}

function OpeningSettings({ kind }: { kind: "door" | "window" }) {
  const now = doorSettings.value;
  return (
    <>
      {kind === "door" && (
        <div class="chips">
          {(["locked", "secret"] as const).map((key) => (
            <Chip
              key={key}
              on={now[key]}
              onClick={() => (doorSettings.value = { ...now, [key]: !now[key] })}
            >
              {sentenceCase(key)}
            </Chip>
          ))}
        </div>
      )}
      {kind === "door" && now.secret ? (
        <p>It is made of the same stuff as its wall, and players see only a wall.</p>
      ) : (
        <WallSettings kind={kind} />
      )}
      <StepperRow
        label="Width"
        scale={distanceScale()}
        min={0.5}
        step={0.5}
        value={openingWidths.value[kind]}
        onChange={(width) => (openingWidths.value = { ...openingWidths.value, [kind]: width })}
      />
    </>
  );
}

function ObjectSettings() {
  const { stamps, toughness } = table.value.game;
  const { name, def, body, height } = stamps[stamp.value.look]!.model;
  return (
    <>
      <div class="row stamped">
        <span class="grow">
          <b>{sentenceCase(name)}</b>
          <small>{`${toughness[0]} ${def} · ${toughness[1]} ${body} · ${distanceText(height)} high`}</small>
        </span>
        <IconButton repeats icon={RotateCw} label="Turn" shortcut="R" onClick={rotateStamp} />
      </div>
      <ObjectPicker
        value={stamp.value.look}
        onChange={(look) => (stamp.value = { ...stamp.value, look })}
      />
    </>
  );
}

function LightSettings() {
  const now = lightSettings.value;
  return (
    <>
      <ColourPicker
        label="Colour"
        colours={LIGHT_COLOURS}
        value={now.colour}
        onChange={(colour) => (lightSettings.value = { ...now, colour })}
      />
      <StepperRow
        label="Reach"
        scale={distanceScale()}
        min={1}
        value={now.radius}
        onChange={(radius) => (lightSettings.value = { ...now, radius: Math.min(12, radius) })}
      />
    </>
  );
}

function MapSettings() {
  const { corners, radius, scenery, picture } = table.value.map;
  const [[left, top], [right, bottom]] = corners ?? boxOf([[0, 0]], radius + 0.1);
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const size: Point = [right - left, bottom - top];
  const [[width, height], resize] = useUnsaved(size, ([across, down]) =>
    send({
      do: "resize",
      corners: [
        [x - across / 2, y - down / 2],
        [x + across / 2, y + down / 2],
      ],
    }),
  );
  return (
    <>
      <StepperRow
        label="Hexes across"
        min={2}
        step={2}
        value={Math.round(width)}
        onChange={(to) => resize([to, height])}
      />
      <StepperRow
        label="Hexes down"
        min={2}
        step={2}
        value={Math.round(height)}
        onChange={(to) => resize([width, to])}
      />
      {!picture && (
        <SurfacePicker
          label="Ground"
          mayBeBare
          value={scenery.find(isGround)?.look ?? ""}
          onChange={(look) => send({ do: "pave", look })}
        />
      )}
    </>
  );
}
