import { inHexes, inUnits, withUnit } from "../../state/distances";
import { useState } from "preact/hooks";
import { lookUp } from "../../ui/lookUp";
import { table } from "../../state/view";
import type { MaterialSpec } from "./toolSettings";
import { sentenceCase } from "../../ui/text";
import { Select } from "./cardControls";

interface Props {
  /** The current values. A missing one is shown as the `blank` placeholder. */
  spec: MaterialSpec;
  blank: string;
  /** Whether it is a floor, which has no thickness. */
  isFlat?: boolean;
  onChange: (changes: MaterialSpec) => unknown;
}

export function MaterialSelect(props: { value?: string; onChange: (material: string) => unknown }) {
  const { value } = props;
  const options = Object.fromEntries(
    Object.entries(table.value.game.materials).map(([name, numbers]) => [
      name,
      `${sentenceCase(name)} ${numbers.join("/")}`,
    ]),
  );
  const other = value !== undefined && !lookUp(options, value);
  return (
    <Select
      label="Material"
      value={value}
      options={other ? { [value]: sentenceCase(value) || "Its own", ...options } : options}
      onChange={props.onChange}
    />
  );
}

/** Shows a choice of material, and fields that override its numbers. */
export function MaterialFields({ spec, blank, isFlat, onChange }: Props) {
  const { toughness } = table.value.game;
  const numbers = [
    ["def", toughness[0]],
    ["body", toughness[1]],
  ] as const;
  return (
    <>
      <MaterialSelect value={spec.material} onChange={(material) => onChange({ material })} />
      <div class="numbers">
        {numbers.map(([key, label]) => (
          <OptionalNumberField
            key={key}
            {...{ label, blank }}
            step={1}
            value={spec[key]}
            onChange={(value) => onChange({ [key]: value })}
          />
        ))}
        {!isFlat && (
          <OptionalNumberField
            label={withUnit("Height")}
            blank={blank}
            step="any"
            value={spec.height === undefined ? undefined : inUnits(spec.height)}
            onChange={(height) => onChange({ height: inHexes(height) })}
          />
        )}
      </div>
    </>
  );
}

/**
 * A number field that may be blank. An update of the table does not overwrite what is being typed.
 */
export function OptionalNumberField(props: {
  label: string;
  blank: string;
  step: 1 | "any";
  value?: number;
  onChange: (value: number) => unknown;
}) {
  const { label, blank, step, value, onChange } = props;
  const [typed, setTyped] = useState<string | null>(null);
  function finish() {
    setTyped(null);
    if (typed?.trim() && Number(typed) !== value) onChange(Math.max(0, Number(typed)));
  }
  return (
    <label>
      <small>{label}</small>
      <input
        type="number"
        min={0}
        step={step}
        placeholder={blank}
        value={typed ?? value ?? ""}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={finish}
      />
    </label>
  );
}
