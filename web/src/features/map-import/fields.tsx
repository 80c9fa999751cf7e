/** The fields of the map import dialog. */
import { CircleAlert, ImagePlus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Chip, FileButton, NumberField, Stepper } from "../../ui/controls";
import { linesOf, type Marks } from "./grids";
import { type ImportJob, previewWith } from "./importJob";

const SCALES = new Map([
  ["½", 0.5],
  ["¾", 0.75],
  ["1", 1],
  ["1½", 1.5],
  ["2", 2],
]);

export function Status({ job: { progress, problem } }: { job: ImportJob }) {
  if (problem)
    return (
      <p class="problem row" role="alert">
        <CircleAlert /> {problem}
      </p>
    );
  if (!progress) return null;
  const { doing, fraction } = progress;
  return (
    <label class="progress">
      <span role="status">{doing}…</span>
      {fraction === null ? <progress key="busy" /> : <progress value={fraction} />}
    </label>
  );
}

export function Notes({ notes }: { notes: string[] }) {
  if (!notes.length) return null;
  return (
    <>
      <h3>Worth knowing</h3>
      <ul class="notes">
        {notes.map((note, index) => (
          <li key={index}>{note}</li>
        ))}
      </ul>
    </>
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div class="row choice">
      <span class="grow">{label}</span>
      {children}
    </div>
  );
}

export function Checkbox(props: {
  on: boolean;
  onChange: (on: boolean) => void;
  children: string;
}) {
  return (
    <label class="row">
      <input type="checkbox" checked={props.on} onChange={() => props.onChange(!props.on)} />
      {props.children}
    </label>
  );
}

export function MissingPicture({ name }: { name: string }) {
  return (
    <div class="notice">
      <p>
        This file does not hold its picture{name && <>, “{name}”</>}. Choose it or drop it here, or
        go on without.
      </p>
      <FileButton accept=".png,.jpg,.jpeg,.webp" onFiles={([picture]) => previewWith({ picture })}>
        <ImagePlus /> Choose the picture
      </FileButton>
    </div>
  );
}

export function Level({ names, chosen }: { names: string[]; chosen?: number }) {
  return (
    <Field label="Level">
      <select
        aria-label="Level"
        value={chosen ?? 0}
        onChange={(event) =>
          void previewWith({
            level: Number(event.currentTarget.value) || undefined,
            picture: undefined,
            parts: undefined,
          })
        }
      >
        <option value={0}>All, as storeys</option>
        {names.map((name, index) => (
          <option key={index} value={index + 1}>
            {name}
          </option>
        ))}
      </select>
    </Field>
  );
}

/**
 * Sets the scale: in hexes across for a plain picture, which has a `width`, or else in hexes per
 * square.
 */
export function Scale(props: {
  hex: number;
  width: number | null;
  onChange: (hex: number) => void;
}) {
  const { hex, width, onChange } = props;
  if (width)
    return (
      <Field label="Hexes across">
        <Stepper
          label="Hexes across"
          min={1}
          value={Number((width / hex).toFixed(2))}
          onChange={(hexes) => onChange(width / hexes)}
        />
      </Field>
    );
  const scale = Number((1 / hex).toFixed(3));
  return (
    <div class="row chips" role="group" aria-label="Scale">
      <span class="wide">Hexes to a square</span>
      {[...SCALES].map(([name, each]) => (
        <Chip key={name} on={scale === each} onClick={() => onChange(1 / each)}>
          {name}
        </Chip>
      ))}
      <NumberField
        label="Hexes to a square"
        min={0.05}
        step={0.05}
        value={scale}
        onChange={(each) => onChange(1 / each)}
      />
    </div>
  );
}

export function Counts(props: { marks: Marks; isFlat: boolean; onChange: (marks: Marks) => void }) {
  const { marks, isFlat, onChange } = props;
  const [line, second, third] = isFlat ? ["column", "below", "right"] : ["row", "right of", "down"];
  const lines = `${isFlat ? "Columns" : "Rows"} from 1 to 3`;
  return (
    <>
      <p class="hint">
        Put each mark in the middle of a printed hex: 2 far {second} 1 in the same {line}, and 3 in
        a {line} far {isFlat && "to the "}
        {third}.
      </p>
      <Field label="Hexes from 1 to 2">
        <Stepper
          label="Hexes from 1 to 2"
          min={1}
          value={marks.along}
          onChange={(along) => onChange({ ...marks, along: Math.round(along), lines: null })}
        />
      </Field>
      <Field label={lines}>
        <Stepper
          label={lines}
          min={1}
          value={linesOf(marks)}
          onChange={(count) => onChange({ ...marks, lines: Math.round(count) })}
        />
      </Field>
    </>
  );
}
