/** The settings and previews of the tools that build storeys. */
import { centre, hexPath, outline } from "../../map/geometry/hexes";
import { boxOf, middleOf } from "../../map/geometry/points";
import { pointedHex } from "../../map/hitTest";
import { Tag } from "../../map/markers";
import { shownStorey } from "../../map/shownStorey";
import { distanceScale, distanceText } from "../../state/distances";
import { Chip } from "../../ui/controls";
import type { Hex } from "../../wire";
import { StepperRow, Switch } from "./cardControls";
import { MaterialSelect } from "./MaterialFields";
import { floorHeight, hexesUnderFloorBrush, pointedEnclosure, storeyDraft } from "./storeyTools";
import { SurfacePicker } from "./swatches";
import { buildMode, floorBrush, isFurnished, roofSettings, stairsMaterial } from "./toolSettings";

const MAX_BRUSH_SIZE = 9;

export function RoofSettings() {
  const now = roofSettings.value;
  const set = (changes: Partial<typeof now>) => (roofSettings.value = { ...now, ...changes });
  return (
    <>
      <Switch
        label="A click covers"
        options={[
          { value: "building", label: "The building" },
          { value: "room", label: "One room" },
        ]}
        value={now.isWhole ? "building" : "room"}
        onChange={(to) => set({ isWhole: to === "building" })}
      />
      <MaterialSelect value={now.material} onChange={(material) => set({ material })} />
      <SurfacePicker label="Look" value={now.look} onChange={(look) => set({ look })} />
    </>
  );
}

export const StoreySettings = () => (
  <div class="chips">
    <Chip on={isFurnished.value} onClick={() => (isFurnished.value = !isFurnished.value)}>
      With its furniture
    </Chip>
  </div>
);

export const StairsSettings = () => (
  <MaterialSelect value={stairsMaterial.value} onChange={(to) => (stairsMaterial.value = to)} />
);

const setBrush = (changes: Partial<typeof floorBrush.value>) =>
  (floorBrush.value = { ...floorBrush.value, ...changes });

export const FloorBrushSize = () => (
  <StepperRow
    label="Brush, in hexes"
    min={1}
    step={2}
    value={floorBrush.value.size}
    onChange={(size) => setBrush({ size: Math.min(MAX_BRUSH_SIZE, size | 1) })}
  />
);

export function FloorSettings() {
  const { erases, material, look } = floorBrush.value;
  return (
    <>
      <Switch
        label="The brush"
        options={[
          { value: "lay", label: "Lay" },
          { value: "erase", label: "Erase" },
        ]}
        value={erases ? "erase" : "lay"}
        onChange={(to) => setBrush({ erases: to === "erase" })}
      />
      <FloorBrushSize />
      {!erases && (
        <>
          <StepperRow
            label="Height"
            scale={distanceScale()}
            step={0.5}
            value={floorHeight.value}
            onChange={(height) =>
              setBrush({ typed: { storey: shownStorey.value.elevation, height } })
            }
          />
          <MaterialSelect value={material} onChange={(material) => setBrush({ material })} />
          <SurfacePicker
            label="Look"
            mayBeBare
            bare="as its material"
            value={look}
            onChange={(look) => setBrush({ look })}
          />
        </>
      )}
    </>
  );
}

export function HighlightedHexes({ hexes }: { hexes: Hex[] }) {
  return (
    <g class="dabbed">
      <path class="inside" d={hexes.map((hex) => hexPath(hex)).join("")} />
      <path d={outline(hexes)} />
    </g>
  );
}

function pointedDraft(): typeof storeyDraft.value {
  const [mode, hex] = [buildMode.value, pointedHex.value];
  if (mode === "roof" || mode === "storey") return pointedEnclosure.value;
  const isBrush = mode === "floor" || mode === "skylight";
  return hex && { hexes: isBrush ? hexesUnderFloorBrush(hex) : [hex] };
}

export function StoreyPreview() {
  const draft = storeyDraft.value ?? pointedDraft();
  if (!draft?.hexes.length) return null;
  const { hexes, top } = draft;
  const isFlight = buildMode.value === "stairs";
  return (
    <>
      <HighlightedHexes hexes={hexes} />
      {top !== undefined && (
        <Tag point={middleOf(boxOf(hexes.map(centre)))} tone="small">
          {`${buildMode.value === "roof" ? "Roof" : "New storey"} at ${distanceText(top)}`}
        </Tag>
      )}
      {isFlight && (
        <Tag point={centre(hexes.at(-1)!)} tone="small">
          {hexes.length > 1 ? "Head" : "Foot"}
        </Tag>
      )}
    </>
  );
}
