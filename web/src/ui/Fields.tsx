import { useId } from "preact/hooks";
import type { Field } from "../wire";
import { type Scale, Stepper } from "./controls";
import { isTabbing } from "./tabbing";

export type Values = Record<string, unknown>;

interface Props {
  fields: Field[];
  values: Values;
  /** The scale of the fields that are distances. */
  distances?: Scale;
  onChange?: (key: string, value: unknown) => unknown;
}

/** Shows a form that the server describes. Without `onChange` it is read-only. */
export function Fields({ fields, values, distances, onChange }: Props) {
  const id = useId();
  return (
    <fieldset class="fields" disabled={!onChange}>
      {fields.map((field) => (
        <div key={field.key} class="row">
          <label class="grow" for={`${id}-${field.key}`}>
            {field.label}
          </label>
          <Input
            id={`${id}-${field.key}`}
            field={field}
            scale={field.is_distance ? distances : undefined}
            value={field.key in values ? values[field.key] : field.value}
            onChange={(value) => onChange?.(field.key, value)}
          />
        </div>
      ))}
    </fieldset>
  );
}

function Input(props: {
  id: string;
  field: Field;
  scale?: Scale;
  value: unknown;
  onChange: (value: unknown) => unknown;
}) {
  const {
    field: { label, choices, least },
    value,
    onChange,
  } = props;
  if (choices.length) {
    return (
      <select
        aria-label={label}
        value={choices.findIndex(
          (choice) => JSON.stringify(choice.value) === JSON.stringify(value),
        )}
        onChange={({ currentTarget }) => {
          onChange(choices[Number(currentTarget.value)]!.value);
          if (!isTabbing()) currentTarget.blur();
        }}
      >
        {choices.map((choice, index) => (
          <option key={index} value={index}>
            {choice.label}
          </option>
        ))}
      </select>
    );
  }
  if (typeof value === "string")
    return (
      <input
        class="typed"
        aria-label={label}
        key={value}
        defaultValue={value}
        onChange={({ currentTarget }) => onChange(currentTarget.value)}
      />
    );
  if (typeof value === "boolean")
    return (
      <input
        id={props.id}
        type="checkbox"
        aria-label={label}
        checked={value}
        onChange={() => onChange(!value)}
      />
    );
  return (
    <Stepper
      label={label}
      scale={props.scale}
      min={least ?? undefined}
      value={Number(value)}
      onChange={onChange}
    />
  );
}
