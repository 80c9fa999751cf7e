/** The part of the import dialog that makes one building of several files. */
import { ArrowDown, ArrowUp, Layers, LayersPlus } from "lucide-preact";
import { FileButton, IconButton, Stepper } from "../../ui/controls";
import type { MapPreview, Point } from "../../wire";
import { Field } from "./fields";
import {
  addFiles,
  type ImportJob,
  MAP_FILES,
  previewWith,
  queuedJobs,
  stackQueued,
} from "./importJob";

/** Offers to import the files that wait as part of this map. */
export function StackOffer() {
  const { length } = queuedJobs.value;
  if (!length) return null;
  return (
    <div class="notice">
      <p>
        {length > 1 ? `${length} more files come` : "One more file comes"} next, each as a map of
        its own.
      </p>
      <button onClick={stackQueued}>
        <Layers /> Make one building of them all
      </button>
    </div>
  );
}

interface Props {
  job: ImportJob;
  preview: MapPreview;
  shown: number;
  onShow: (index: number) => void;
  /** How far the storey shown has been moved. */
  offset: Point;
  onMove: (offset: Point) => void;
}

export function Storeys({ job: { parts, level }, preview, shown, onShow, offset, onMove }: Props) {
  const { storeys, source, levels } = preview;
  const hasOwnFiles = !levels.length && parts?.length === storeys.length;
  function swap(one: number, other: number) {
    onShow(other);
    void previewWith({ parts: parts!.with(one, parts![other]!).with(other, parts![one]!) });
  }
  const unit = source === "picture" ? "Pixels" : "Squares";
  const rows = storeys.map(({ name, picture, picture_name }, index) => (
    <li key={index} class="row">
      <button class="grow" aria-pressed={index === shown} onClick={() => onShow(index)}>
        {name}
        {!picture && <small>{picture_name ? `needs ${picture_name}` : "no picture"}</small>}
      </button>
      {hasOwnFiles && (
        <>
          <IconButton
            icon={ArrowUp}
            label={`Move ${name} up`}
            disabled={index === storeys.length - 1}
            onClick={() => swap(index, index + 1)}
          />
          <IconButton
            icon={ArrowDown}
            label={`Move ${name} down`}
            disabled={!index}
            onClick={() => swap(index, index - 1)}
          />
        </>
      )}
    </li>
  ));
  return (
    <>
      {storeys.length > 0 && (
        <>
          <h3>Storeys</h3>
          <ul class="storey-list" aria-label="Storeys">
            {rows.reverse()}
          </ul>
          <details>
            <summary>Line this storey up with the others</summary>
            {[`${unit} to the right`, `${unit} downwards`].map((label, axis) => (
              <Field key={label} label={label}>
                <Stepper
                  label={label}
                  step={source === "picture" ? 5 : 0.5}
                  value={offset[axis]!}
                  onChange={(by) => onMove(offset.with(axis, by) as Point)}
                />
              </Field>
            ))}
          </details>
        </>
      )}
      {!level && (
        <FileButton accept={MAP_FILES} multiple onFiles={addFiles}>
          <LayersPlus /> {levels.length ? "Choose the levels' pictures" : "Add storeys from files"}
        </FileButton>
      )}
    </>
  );
}
