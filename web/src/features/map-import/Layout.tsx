import { useState } from "preact/hooks";
import { sentenceCase } from "../../ui/text";
import { Chip, Stepper } from "../../ui/controls";
import { tableOrNull } from "../../state/view";
import type { MapPreview, Point } from "../../wire";
import { gridThrough, hexesAcross, isValidGrid, type Marks, marksOn, regularGrid } from "./grids";
import { finishImport, type ImportJob } from "./importJob";
import { Counts, Field, Level, MissingPicture, Notes, Scale, Status, Checkbox } from "./fields";
import { CloseUps, Preview } from "./Preview";
import { StackOffer, Storeys } from "./Storeys";
import { plus } from "../../map/geometry/points";

const WALLS = [
  "inside_wall",
  "wood",
  "brick",
  "concrete",
  "reinforced_concrete",
  "boulder",
  "armoured_wall",
];
const FLOORS = ["wood", "concrete", "reinforced_concrete"];
const UNMOVED: Point = [0, 0];
const DOORS = ["inside_door", "outside_door", "metal_door", "vault_door"];

/** Shows the preview, and the GM's settings for fitting the map to the hexes. */
export function Layout({ job, preview }: { job: ImportJob; preview: MapPreview }) {
  const { size, source, storeys } = preview;
  const layers = storeys.length ? storeys : [{ ...preview, offset: UNMOVED }];
  const segments = layers.flatMap((layer) => layer.segments);
  const isPlain = source === "picture";
  const [state, setState] = useState(() => {
    const hex = Math.hypot(...preview.grid.q);
    return {
      title: preview.title,
      /** The width of a hex, when there are no marks. */
      hex: hex * Math.ceil(Math.max(...size) / hex / preview.most_hexes),
      isFlat: preview.grid.flat_topped,
      marks: preview.has_hexes ? marksOn(preview.grid, size) : null,
      showsGrid: true,
      drawsGrid: !(isPlain && preview.has_hexes),
      shift: [0, 0] as Point,
      shown: 0,
      /** How far the GM has moved each storey, by its name. */
      moved: new Map<string, Point>(),
      floors: "wood",
      walls: "brick",
      doors: "outside_door",
      windows: "window",
      ruleset: Object.keys(job.games ?? {})[0],
    };
  });
  const set = (changes: Partial<typeof state>) => setState((old) => ({ ...old, ...changes }));
  const { title, hex, isFlat, marks, showsGrid, drawsGrid, shift } = state;
  const grid = marks ? gridThrough(marks, isFlat) : regularGrid(hex, isFlat);
  const across = hexesAcross(grid, size);
  const fault = !isValidGrid(grid)
    ? "Those marks and counts make no grid of hexes."
    : Math.max(...across) > preview.most_hexes || Math.min(...across) < 1
      ? `A map is from 1 to ${preview.most_hexes} hexes each way.`
      : null;
  const shown = Math.min(state.shown, layers.length - 1);
  const offsets = storeys.map(({ name }) => state.moved.get(name) ?? UNMOVED);
  const layerAt = (index: number) => {
    const {
      segments,
      offset,
      picture_box: [corner, extent],
    } = layers[index]!;
    const by = offsets[index] ?? UNMOVED;
    const picture_box: [Point, Point] = [plus(corner, by), extent];
    return { segments, offset: plus(offset, by), picture_box, bitmap: job.bitmaps?.[index] };
  };
  const hasPicture = !!job.bitmaps?.some(Boolean);
  const sketch = {
    preview,
    layer: layerAt(shown),
    other: shown ? layerAt(shown - 1) : undefined,
    shift,
    isBold: !!marks,
    grid: showsGrid && !fault ? grid : null,
  };

  const initialMarks = (flat: boolean): Marks =>
    preview.has_hexes && flat === preview.grid.flat_topped
      ? marksOn(preview.grid, size)
      : { ...marksOn(regularGrid(hex, flat), size), lines: null };
  const choice = (
    label: string,
    key: "floors" | "walls" | "doors" | "windows" | "ruleset",
    of: object,
  ) => (
    <Field label={label}>
      <select
        aria-label={label}
        value={state[key]}
        onChange={(event) => set({ [key]: event.currentTarget.value })}
      >
        {Object.entries(of).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </Field>
  );
  const described = (name: string) => `${sentenceCase(name)} ${preview.materials[name]!.join("/")}`;
  const materials = (names: string[]) =>
    Object.fromEntries(names.map((name) => [name, described(name)]));
  // On the home page there is no table yet, and so no game to name the two numbers.
  const toughness = tableOrNull.value?.game.toughness.join("/");
  const has = (kind: string) => segments.some((segment) => segment[2] === kind);

  function finish() {
    const { floors, walls, doors, windows, ruleset } = state;
    void finishImport({
      title,
      grid,
      printed: !drawsGrid,
      shift,
      offsets,
      floors,
      walls,
      doors,
      windows,
      ruleset,
    });
  }
  return (
    <div class="layout">
      <Preview
        sketch={sketch}
        marks={marks?.points ?? []}
        onMark={(index, point) =>
          set({ marks: { ...marks!, points: marks!.points.with(index, point) as Marks["points"] } })
        }
      />
      <div class="choices">
        <StackOffer />
        {!hasPicture && !storeys.length && <MissingPicture name={preview.picture_name} />}
        <Field label="Name">
          <input
            aria-label="Name"
            maxLength={100}
            value={title}
            onInput={(event) => set({ title: event.currentTarget.value })}
          />
        </Field>
        {job.games && choice("Game", "ruleset", job.games)}
        {preview.levels.length > 0 && <Level names={preview.levels} chosen={job.level} />}
        <Storeys
          {...{ job, preview, shown }}
          onShow={(shown) => set({ shown })}
          offset={offsets[shown] ?? UNMOVED}
          onMove={(by) => set({ moved: new Map(state.moved).set(storeys[shown]!.name, by) })}
        />

        <h3>Hexes</h3>
        <div class="chips" role="group" aria-label="How the hexes are laid">
          <Chip on={!marks} onClick={() => set({ marks: null, drawsGrid: true })}>
            Pick a scale
          </Chip>
          <Chip
            on={!!marks}
            onClick={() => set({ marks: marks ?? initialMarks(isFlat), drawsGrid: !isPlain })}
          >
            Line up with printed hexes
          </Chip>
        </div>
        <div class="chips" role="group" aria-label="Shape of the hexes">
          {[false, true].map((flat) => (
            <Chip
              key={flat}
              on={isFlat === flat}
              onClick={() =>
                isFlat !== flat && set({ isFlat: flat, marks: marks && initialMarks(flat) })
              }
            >
              {flat ? "Flat top" : "Pointy top"}
            </Chip>
          ))}
        </div>
        {marks ? (
          <>
            <Counts {...{ marks, isFlat }} onChange={(marks) => set({ marks })} />
            <CloseUps {...{ sketch, marks, isFlat }} />
          </>
        ) : (
          <Scale hex={hex} width={isPlain ? size[0] : null} onChange={(hex) => set({ hex })} />
        )}
        <p class={fault ? "problem" : "hint"} role="status">
          {fault ?? `The map will be ${across.map(Math.round).join(" by ")} hexes.`}
        </p>
        <Checkbox on={showsGrid} onChange={(showsGrid) => set({ showsGrid })}>
          Show the hexes in this preview
        </Checkbox>
        {hasPicture && (
          <Checkbox on={drawsGrid} onChange={(drawsGrid) => set({ drawsGrid })}>
            Draw them over the picture in play
          </Checkbox>
        )}

        {segments.length + storeys.length > 0 && (
          <h3>Materials{toughness && `, as ${toughness}`}</h3>
        )}
        {storeys.length > 0 && choice("Floors", "floors", materials(FLOORS))}
        {has("wall") && choice("Walls", "walls", materials(WALLS))}
        {has("door") && choice("Doors", "doors", materials(DOORS))}
        {has("window") &&
          choice("Windows", "windows", { window: described("glass"), open_door: "Are open doors" })}
        {hasPicture && segments.length > 0 && (
          <details>
            <summary>Line the walls up with the art</summary>
            {["Squares right", "Squares down"].map((label, axis) => (
              <Field key={label} label={label}>
                <Stepper
                  label={label}
                  step={0.05}
                  value={shift[axis]!}
                  onChange={(by) =>
                    set({ shift: shift.with(axis, Number(by.toFixed(3))) as Point })
                  }
                />
              </Field>
            ))}
          </details>
        )}
        <Notes notes={preview.notes} />
      </div>
      <footer>
        <Status job={job} />
        <button class="primary large" disabled={!!fault || !!job.progress} onClick={finish}>
          {job.games ? "Make the table" : "Add the map"}
        </button>
      </footer>
    </div>
  );
}
