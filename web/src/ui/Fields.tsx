import { X } from "lucide-preact";
import { useId } from "preact/hooks";
import type { Field } from "../wire";
import { Adder } from "./Adder";
import { IconButton, type Scale, Stepper } from "./controls";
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
      {fields.map((field) =>
        isAmounts(field) ? (
          <Amounts
            key={field.key}
            field={field}
            amounts={(values[field.key] ?? field.value) as Record<string, number>}
            onChange={(amounts) => onChange?.(field.key, amounts)}
          />
        ) : (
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
        ),
      )}
    </fieldset>
  );
}

const isAmounts = ({ value }: Field) =>
  !!value && typeof value === "object" && !Array.isArray(value);

/** Shows a list from which any number of choices are taken, each with an amount. */
function Amounts(props: {
  field: Field;
  amounts: Record<string, number>;
  onChange: (amounts: Record<string, number>) => unknown;
}) {
  const { field, amounts, onChange } = props;
  const labels = new Map(field.choices.map(({ value, label }) => [value as string, label]));
  const without = (key: string) => Object.entries(amounts).filter(([each]) => each !== key);
  return (
    <>
      <div class="row">
        <span class="grow">{field.label}</span>
        <Adder
          label={field.label}
          prompt="Add…"
          choices={[...labels].filter(([key]) => !(key in amounts))}
          onAdd={(key) => onChange({ ...amounts, [key]: -1 })}
        />
      </div>
      {Object.entries(amounts).map(([key, amount]) => (
        <div key={key} class="row">
          <span class="grow">{labels.get(key)}</span>
          <Stepper
            label={labels.get(key) ?? key}
            value={amount}
            onChange={(to) => onChange({ ...amounts, [key]: to })}
          />
          <IconButton
            icon={X}
            label={`Remove ${labels.get(key)}`}
            onClick={() => onChange(Object.fromEntries(without(key)))}
          />
        </div>
      ))}
    </>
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
