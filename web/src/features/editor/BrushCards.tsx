import { distanceScale } from "../../state/distances";
import { Brush, Eye, Footprints, Minus, Mountain, Sun, Waves } from "lucide-preact";
import { send } from "../../state/commands";
import { table } from "../../state/view";
import { groundBrush, fogBrushCovers, resizeBrush, brushSizes } from "./brushTools";
import { StepperRow, Card, Switch } from "./cardControls";

function BrushSize({ of }: { of: "ground" | "fog" }) {
  const size = brushSizes.value[of];
  return (
    <StepperRow
      label="Brush size"
      min={1}
      step={2}
      value={size}
      onChange={(to) => resizeBrush(2 * Math.round((to - size) / 2))}
    />
  );
}

export function GroundCard() {
  const now = groundBrush.value;
  const change = (changes: Partial<typeof now>) => (groundBrush.value = { ...now, ...changes });
  return (
    <Card title="Paint the ground" hint="Click or drag over hexes. [ and ] change the brush.">
      <Switch
        label="Paint"
        options={[
          { value: "elevation", label: "Height", icon: Mountain },
          { value: "rough", label: "Rough", icon: Footprints },
          { value: "water", label: "Water", icon: Waves },
          { value: "level", label: "Clear", icon: Minus, title: "Level, smooth and dry" },
        ]}
        value={now.paint}
        onChange={(paint) => change({ paint })}
      />
      {now.paint === "elevation" && (
        <StepperRow
          label="Elevation"
          scale={distanceScale()}
          step={0.5}
          value={now.elevation}
          onChange={(elevation) => change({ elevation })}
        />
      )}
      {now.paint === "rough" && (
        <StepperRow
          label="Cost to enter"
          scale={distanceScale()}
          min={1}
          value={now.cost}
          onChange={(cost) => change({ cost })}
        />
      )}
      <BrushSize of="ground" />
    </Card>
  );
}

const FOG_HINTS = {
  off: "Players see the whole map.",
  brush: "Players see only what you reveal. Click or drag over the map.",
  sight: "Players see what their characters see, and remember the ground. You can brush too.",
};

export function FogCard() {
  const { fog } = table.value.map;
  return (
    <Card title="Fog" hint={FOG_HINTS[fog]}>
      <Switch
        label="Kind of fog"
        options={[
          { value: "off", label: "Off", icon: Sun },
          { value: "brush", label: "Brush", icon: Brush },
          { value: "sight", label: "Line of sight", icon: Eye },
        ]}
        value={fog}
        onChange={(mode) => mode !== fog && send({ do: "fog", mode })}
      />
      {fog !== "off" && (
        <>
          <Switch
            label="The brush"
            options={[
              { value: "reveal", label: "Reveal" },
              { value: "cover", label: "Cover" },
            ]}
            value={fogBrushCovers.value ? "cover" : "reveal"}
            onChange={(to) => (fogBrushCovers.value = to === "cover")}
          />
          <BrushSize of="fog" />
          <button onClick={() => void send({ do: "fog", forget: true })}>
            Cover everything again
          </button>
        </>
      )}
    </Card>
  );
}
