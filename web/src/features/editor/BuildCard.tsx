import { distanceScale, distanceText } from "../../state/distances";
import {
  AppWindow,
  Armchair,
  BrickWall,
  DoorClosed,
  Lightbulb,
  type LucideIcon,
  Map as MapIcon,
  PaintBucket,
  RotateCw,
  Square,
  SquareDashedMousePointer,
} from "lucide-preact";
import { boxOf } from "../../map/geometry/points";
import { Chip, IconButton } from "../../ui/controls";
import { lookUp } from "../../ui/lookUp";
import { send } from "../../state/commands";
import { table } from "../../state/view";
import type { Wall } from "../../wire";
import {
  chosenInterior,
  type BuildMode,
  buildMode,
  BUILD_MODES,
  doorSettings,
  interior,
  lightSettings,
  floorLook,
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
import { FloorPicker, ObjectPicker } from "./swatches";

const DEFAULT_WALL_HEIGHT = 2;
const LIGHTS = {
  Lamplight: "#ffcf8f",
  Daylight: "#b9d4ff",
  Red: "#ff5a4a",
  Green: "#6fffa8",
  Blue: "#4ab8ff",
  Violet: "#9670ff",
};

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
  floor: [PaintBucket, "Drag a road, a lawn or a carpet. It is only paint: no rule reads it."],
  light: [Lightbulb, "Click to put down a pool of light. It is only paint: no rule reads it."],
  map: [MapIcon, "The map grows and shrinks about its middle."],
};

export function BuildCard() {
  const options = BUILD_MODES.map((value, index) => ({
    value,
    label: sentenceCase(value),
    icon: MODE_INFO[value][0],
    title: `${sentenceCase(value)} (${index + 1})`,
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
      {!["object", "light", "map"].includes(buildMode.value) && (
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
    case "floor":
      return (
        <FloorPicker
          label="Floor"
          value={floorLook.value}
          onChange={(to) => (floorLook.value = to)}
        />
      );
    case "light":
      return <LightSettings />;
    case "map":
      return <MapSettings />;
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
      <FloorPicker label="Floor" mayBeBare value={floor} onChange={(floor) => change({ floor })} />
      <div class="chips">
        <Chip on={isLit} onClick={() => change({ isLit: !isLit })}>
          With a light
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
        colours={LIGHTS}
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
  const width = right - left;
  const height = bottom - top;
  const resize = (across: number, down: number) =>
    send({
      do: "resize",
      corners: [
        [x - across / 2, y - down / 2],
        [x + across / 2, y + down / 2],
      ],
    });
  return (
    <>
      <StepperRow
        label="Hexes across"
        min={2}
        step={2}
        value={Math.round(width)}
        onChange={(to) => resize(to, height)}
      />
      <StepperRow
        label="Hexes down"
        min={2}
        step={2}
        value={Math.round(height)}
        onChange={(to) => resize(width, to)}
      />
      {!picture && (
        <FloorPicker
          label="Ground"
          mayBeBare
          value={scenery.find(isGround)?.look ?? ""}
          onChange={(look) => send({ do: "pave", look })}
        />
      )}
    </>
  );
}
