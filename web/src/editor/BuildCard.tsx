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
import { boxOf } from "../map/geometry";
import { Chip, IconButton } from "../parts/controls";
import { lookUp } from "../parts/lookUp";
import { send, table } from "../table/connection";
import type { Wall } from "../wire";
import {
  chosenInterior,
  type Craft,
  craft,
  CRAFTS,
  doorway,
  interior,
  lamplight,
  paving,
  stamp,
  stuffs,
  turnStamp,
  widths,
} from "./bench";
import { Amount, Card, Colours, Select, Switch, worded } from "./parts";
import { isGround } from "./selecting";
import { lattice, LATTICES } from "./snapping";
import { StuffFields } from "./StuffFields";
import { Floors, Palette } from "./swatches";

const USUAL_HEIGHT = 2;
const LIGHTS = {
  Lamplight: "#ffcf8f",
  Daylight: "#b9d4ff",
  Red: "#ff5a4a",
  Green: "#6fffa8",
  Blue: "#4ab8ff",
  Violet: "#9670ff",
};

const ABOUT: Record<Craft, [LucideIcon, string]> = {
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
  const options = CRAFTS.map((value, index) => ({
    value,
    label: worded(value),
    icon: ABOUT[value][0],
    title: `${worded(value)} (${index + 1})`,
  }));
  return (
    <Card
      title="Build"
      hint={ABOUT[craft.value][1]}
      top={
        <Switch
          label="Building tools"
          {...{ options }}
          value={craft.value}
          onChange={(to) => (craft.value = to)}
        />
      }
    >
      <Settings />
      {!["object", "light", "map"].includes(craft.value) && (
        <Select
          label="Snap to"
          options={LATTICES}
          value={lattice.value}
          onChange={(to) => (lattice.value = to)}
        />
      )}
    </Card>
  );
}

function Settings() {
  switch (craft.value) {
    case "pick":
      return null;
    case "wall":
      return <Masonry kind="wall" />;
    case "room":
      return <Room />;
    case "door":
    case "window":
      return <Opening kind={craft.value} />;
    case "object":
      return <Furniture />;
    case "floor":
      return <Floors label="Floor" value={paving.value} onChange={(to) => (paving.value = to)} />;
    case "light":
      return <Light />;
    case "map":
      return <WholeMap />;
  }
}

function Masonry({ kind }: { kind: Wall["kind"] }) {
  const now = stuffs.value[kind];
  const [def, body] = lookUp(table.value.game.materials, now.material) ?? [];
  return (
    <StuffFields
      stuff={{ def, body, ...(kind === "wall" && { height: USUAL_HEIGHT }), ...now }}
      blank="as wall"
      onChange={(changes) => {
        const kept = changes.material ? now.height !== undefined && { height: now.height } : now;
        stuffs.value = { ...stuffs.value, [kind]: { ...kept, ...changes } };
      }}
    />
  );
}

function Room() {
  const { floor, isLit } = interior.value;
  const change = (changes: typeof chosenInterior.value) =>
    (chosenInterior.value = { ...chosenInterior.value, ...changes });
  return (
    <>
      <Masonry kind="wall" />
      <Floors label="Floor" mayBeBare value={floor} onChange={(floor) => change({ floor })} />
      <div class="chips">
        <Chip on={isLit} onClick={() => change({ isLit: !isLit })}>
          With a light
        </Chip>
      </div>
    </>
  );
}

function Opening({ kind }: { kind: "door" | "window" }) {
  const now = doorway.value;
  return (
    <>
      {kind === "door" && (
        <div class="chips">
          {(["locked", "secret"] as const).map((key) => (
            <Chip
              key={key}
              on={now[key]}
              onClick={() => (doorway.value = { ...now, [key]: !now[key] })}
            >
              {worded(key)}
            </Chip>
          ))}
        </div>
      )}
      {kind === "door" && now.secret ? (
        <p>It is made of the same stuff as its wall, and players see only a wall.</p>
      ) : (
        <Masonry kind={kind} />
      )}
      <Amount
        label="Width"
        min={0.5}
        step={0.5}
        value={widths.value[kind]}
        onChange={(width) => (widths.value = { ...widths.value, [kind]: width })}
      />
    </>
  );
}

function Furniture() {
  const { stamps, toughness, unit } = table.value.game;
  const { name, def, body, height } = stamps[stamp.value.look]!.model;
  return (
    <>
      <div class="row stamped">
        <span class="grow">
          <b>{worded(name)}</b>
          <small>{`${toughness[0]} ${def} · ${toughness[1]} ${body} · ${height}${unit} high`}</small>
        </span>
        <IconButton repeats icon={RotateCw} label="Turn" shortcut="R" onClick={turnStamp} />
      </div>
      <Palette
        value={stamp.value.look}
        onChange={(look) => (stamp.value = { ...stamp.value, look })}
      />
    </>
  );
}

function Light() {
  const now = lamplight.value;
  return (
    <>
      <Colours
        label="Colour"
        colours={LIGHTS}
        value={now.colour}
        onChange={(colour) => (lamplight.value = { ...now, colour })}
      />
      <Amount
        label="Reach"
        min={1}
        value={now.radius}
        onChange={(radius) => (lamplight.value = { ...now, radius: Math.min(12, radius) })}
      />
    </>
  );
}

function WholeMap() {
  const { corners, radius, scenery, picture } = table.value.map;
  const [[left, top], [right, bottom]] = corners ?? boxOf([[0, 0]], radius + 0.1);
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const [width, height] = [right - left, bottom - top];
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
      <Amount
        label="Hexes across"
        min={2}
        step={2}
        value={Math.round(width)}
        onChange={(to) => resize(to, height)}
      />
      <Amount
        label="Hexes down"
        min={2}
        step={2}
        value={Math.round(height)}
        onChange={(to) => resize(width, to)}
      />
      {!picture && (
        <Floors
          label="Ground"
          mayBeBare
          value={scenery.find(isGround)?.look ?? ""}
          onChange={(look) => send({ do: "pave", look })}
        />
      )}
    </>
  );
}
