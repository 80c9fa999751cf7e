import { Copy, RotateCw, Trash2, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { game } from "../../games";
import { SURFACES } from "../../map/art/surfaces";
import { Chip, IconButton } from "../../ui/controls";
import { lookUp } from "../../ui/lookUp";
import { isGm, table } from "../../state/view";
import { selectOne } from "../../state/focus";
import { duplicateSelection, mayCopy } from "./clipboard";
import { sentenceCase } from "../../ui/text";
import { StepperRow, Switch, TextRow } from "./cardControls";
import { alterSelection, commonValue, deleteSelection, selection } from "./selection";
import { send, waitsWhileBusy } from "../../state/commands";
import { distanceScale } from "../../state/distances";
import { FloorFields, LampFields } from "./FloorFields";
import { MaterialFields, OptionalNumberField } from "./MaterialFields";
import { SurfacePicker } from "./swatches";

const idsOf = (things: { id: string }[]) => things.map(({ id }) => id);

function describeSelection(): string {
  const { walls, objects, tokens, scenery, floors, lamps } = selection.value;
  const nouns = [
    ...tokens.map(() => "token"),
    ...walls.map(({ kind }) => kind),
    ...objects.map(() => "object"),
    ...floors.map(({ look }) => (look === "stairs" ? "tread" : "floor")),
    ...lamps.map(() => "lamp"),
    ...scenery.map((index) =>
      table.value.map.scenery[index]!.look === "light" ? "glow" : "painted area",
    ),
  ];
  return [...Map.groupBy(nouns, (noun) => noun)]
    .map(([noun, { length }]) => `${length} ${noun}${length > 1 ? "s" : ""}`)
    .join(", ");
}

export function SelectionButtons() {
  return (
    <>
      {mayCopy() && <IconButton icon={Copy} label="Duplicate" onClick={duplicateSelection} />}
      <IconButton
        icon={Trash2}
        label="Delete"
        shortcut="Del"
        {...waitsWhileBusy()}
        onClick={deleteSelection}
      />
    </>
  );
}

/** Replaces the inspector while several things are selected. */
export function GroupInspector({ children }: { children: ComponentChildren }) {
  const { tokens } = selection.value;
  return (
    <section class="inspector" aria-label="Details">
      <header>
        <h2>Selected</h2>
        {isGm.value && <SelectionButtons />}
        <IconButton icon={X} label="Put away" onClick={() => selectOne(null)} />
      </header>
      <p>{describeSelection()}</p>
      {tokens.length > 0 && (
        <p class="hint">{tokens.map(({ name }) => name).join(", ")}. Drag one to move them all.</p>
      )}
      {children}
      {isGm.value && <SelectionEditor />}
    </section>
  );
}

/** Shows the GM's fields for the selected walls, objects, floors, lamps and paint. */
export function SelectionEditor() {
  const { walls, objects, scenery, floors, lamps } = selection.value;
  const things = [...walls, ...objects];
  const doors = walls.filter(({ kind }) => kind === "door");
  const paints = scenery.map((index) => table.value.map.scenery[index]!);
  const isSecret = commonValue(doors, "secret") === true;
  const isLocked = commonValue(doors, "state") === "locked";
  const isTransparent = commonValue(doors, "transparent") === true;
  const isPassable = commonValue(walls, "passable") === true;
  const isSharp = commonValue(objects, "sharp") === true;
  return (
    <div class="thing-editor">
      {walls.length > 0 && (
        <Switch
          label="Kind"
          options={(["wall", "door", "window"] as const).map((value) => ({
            value,
            label: sentenceCase(value),
          }))}
          value={commonValue(walls, "kind")}
          onChange={(kind) => alterSelection({ kind })}
        />
      )}
      {things.length > 0 && (
        <MaterialFields
          spec={{
            material: commonValue(things, "material"),
            def: commonValue(things, "def"),
            body: commonValue(things, "body"),
            height: commonValue(things, "height"),
          }}
          blank="mixed"
          onChange={(changes) => send({ do: "alter", targets: idsOf(things), ...changes })}
        />
      )}
      {objects.length > 0 && (
        <StepperRow
          label="Gives light"
          scale={distanceScale()}
          min={0}
          value={commonValue(objects, "light") ?? 0}
          onChange={(light) => send({ do: "alter", targets: idsOf(objects), light })}
        />
      )}
      {floors.length > 0 && !things.length && <FloorFields floors={floors} />}
      {lamps.length > 0 && !things.length && <LampFields lamps={lamps} />}
      {objects.length > 0 && game.value.weighsObjects && (
        <div class="numbers">
          <OptionalNumberField
            label="Mass (kg)"
            blank="by its look"
            step={1}
            value={commonValue(objects, "mass") || undefined}
            onChange={(mass) => alterSelection({ mass })}
          />
        </div>
      )}
      {things.length === 1 && (
        <TextRow
          key={things[0]!.id}
          label="Name"
          value={things[0]!.name}
          onChange={(name) => send({ do: "alter", targets: idsOf(things), name })}
        />
      )}
      <div class="chips">
        {doors.length > 0 && (
          <Chip on={isSecret} onClick={() => alterSelection({ secret: !isSecret })}>
            Secret
          </Chip>
        )}
        {doors.length > 0 && (
          <Chip on={isTransparent} onClick={() => alterSelection({ transparent: !isTransparent })}>
            See-through
          </Chip>
        )}
        {walls.length > 0 && (
          <Chip on={isPassable} onClick={() => alterSelection({ passable: !isPassable })}>
            Passable
          </Chip>
        )}
        {doors.length > 0 && things.length > 1 && (
          <Chip
            on={isLocked}
            onClick={() => alterSelection({ state: isLocked ? "closed" : "locked" })}
          >
            Locked
          </Chip>
        )}
        {objects.length > 0 && (
          <>
            <Chip on={isSharp} onClick={() => alterSelection({ sharp: !isSharp })}>
              Sharp
            </Chip>
            <button class="chip" onClick={() => void alterSelection({ turn: 1 })}>
              <RotateCw /> Turn
            </button>
          </>
        )}
      </div>
      {paints.length > 0 && paints.every(({ look }) => lookUp(SURFACES, look)) && (
        <SurfacePicker
          label="Paint"
          value={commonValue(paints, "look")}
          onChange={(look) => send({ do: "alter", scenery, look })}
        />
      )}
    </div>
  );
}
