/** The GM's fields for the selected floors and lamps. */
import { Wrench } from "lucide-preact";
import { send } from "../../state/commands";
import { distanceScale } from "../../state/distances";
import { shownHeight } from "../../map/shownStorey";
import type { Floor, Light } from "../../wire";
import { ColourPicker, StepperRow, TextRow } from "./cardControls";
import { MaterialFields } from "./MaterialFields";
import { alterSelection, commonValue } from "./selection";
import { SurfacePicker } from "./swatches";
import { LIGHT_COLOURS } from "./toolSettings";

export function FloorFields({ floors }: { floors: Floor[] }) {
  const targets = floors.map(({ id }) => id);
  const alter: typeof alterSelection = (changes) => send({ do: "alter", targets, ...changes });
  const [only] = floors.length === 1 ? floors : [];
  const elevation = commonValue(floors, "elevation");
  async function moveTo(elevation: number) {
    if (await alter({ elevation })) shownHeight.value = elevation;
  }
  return (
    <>
      <MaterialFields
        spec={{
          material: commonValue(floors, "material"),
          def: commonValue(floors, "def"),
          body: commonValue(floors, "body"),
        }}
        blank="mixed"
        isFlat
        onChange={alter}
      />
      {elevation !== undefined && (
        <StepperRow
          label="Height"
          scale={distanceScale()}
          step={0.5}
          value={elevation}
          onChange={moveTo}
        />
      )}
      {only && (
        <>
          <TextRow
            key={only.id}
            label="Name"
            value={only.name}
            onChange={(name) => alter({ name })}
          />
          <TextRow
            key={`under ${only.id}`}
            label="Room below"
            value={only.room_below}
            onChange={(room_below) => alter({ room_below })}
          />
        </>
      )}
      {only && Object.keys(only.worn).length > 0 && (
        <button onClick={() => void send({ do: "repair", target: only.id })}>
          <Wrench /> Repair
        </button>
      )}
      {!floors.some(({ look }) => look === "stairs") && (
        <SurfacePicker
          label="Look"
          mayBeBare
          bare="as its material"
          value={commonValue(floors, "look")}
          onChange={(look) => alter({ look, colour: null })}
        />
      )}
    </>
  );
}

export function LampFields({ lamps }: { lamps: Light[] }) {
  const targets = lamps.map(({ id }) => id);
  return (
    <>
      <ColourPicker
        label="Colour"
        colours={LIGHT_COLOURS}
        value={commonValue(lamps, "colour") ?? undefined}
        onChange={(colour) => send({ do: "alter", targets, colour })}
      />
      <StepperRow
        label="Reach"
        scale={distanceScale()}
        min={1}
        value={lamps[0]!.radius}
        onChange={(light) => send({ do: "alter", targets, light })}
      />
    </>
  );
}
