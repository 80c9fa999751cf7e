/** The controls that the tools' cards share. */
import { Check, type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { IconButton, Stepper } from "../../ui/controls";
import { tool } from "../../state/focus";

interface CardProps {
  title: string;
  hint: string;
  /** Content that stays in view while the rest scrolls. */
  top?: ComponentChildren;
  children?: ComponentChildren;
}

export function Card({ title, hint, top, children }: CardProps) {
  return (
    <section class="card floating left tool-card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <IconButton icon={X} label="Done" shortcut="Esc" onClick={() => (tool.value = "select")} />
      </header>
      {top}
      {children && <div class="body">{children}</div>}
      <p class="hint">{hint}</p>
    </section>
  );
}

interface Choice<T> {
  label: string;
  value: T | undefined;
  onChange: (value: T) => unknown;
}

/** A choice among a few values, shown as a row of buttons. */
export function Switch<T extends string>(
  props: Choice<T> & { options: { value: T; label: string; icon?: LucideIcon; title?: string }[] },
) {
  return (
    <div class="segments" role="group" aria-label={props.label}>
      {props.options.map(({ value, label, icon: Icon, title }) => (
        <button
          key={value}
          type="button"
          title={title}
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value)}
        >
          {Icon && <Icon />}
          {label}
        </button>
      ))}
    </div>
  );
}

/** A labelled drop-down list. With no value it shows "Mixed". */
export function Select<T extends string>(props: Choice<T> & { options: Record<T, string> }) {
  const { label, value, options, onChange } = props;
  return (
    <label class="row setting">
      <span class="grow">{label}</span>
      <select
        aria-label={label}
        value={value ?? "mixed"}
        onChange={({ currentTarget }) => {
          onChange(currentTarget.value as T);
          currentTarget.blur();
        }}
      >
        {value === undefined && (
          <option value="mixed" disabled>
            Mixed
          </option>
        )}
        {Object.entries<string>(options).map(([key, words]) => (
          <option key={key} value={key}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

export function StepperRow(props: Parameters<typeof Stepper>[0]) {
  return (
    <div class="row setting">
      <span class="grow">{props.label}</span>
      <Stepper {...props} />
    </div>
  );
}

export function ColourPicker(props: Choice<string> & { colours: Record<string, string> }) {
  return (
    <div class="colours" role="group" aria-label={props.label}>
      {Object.entries(props.colours).map(([name, colour]) => (
        <button
          key={name}
          type="button"
          aria-label={name}
          title={name}
          aria-pressed={colour === props.value}
          style={{ background: colour }}
          onClick={() => props.onChange(colour)}
        >
          {colour === props.value && <Check />}
        </button>
      ))}
    </div>
  );
}

/** A labelled text field that reports its text when it is left. */
export function TextRow({ label, value, onChange }: Choice<string>) {
  return (
    <label class="row setting">
      <span class="grow">{label}</span>
      <input
        key={value}
        maxLength={100}
        defaultValue={value}
        onChange={(event) => void onChange(event.currentTarget.value)}
      />
    </label>
  );
}
