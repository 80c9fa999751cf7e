import { Check, Copy, type LucideIcon, Minus, Plus, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useUnsaved } from "./useUnsaved";

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
  pressed?: boolean;
  disabled?: boolean;
  /** Whether every click of a quick series counts. Other buttons ignore all but the first. */
  repeats?: boolean;
  onClick: () => unknown;
}

export function IconButton(props: IconButtonProps) {
  const { icon: Icon, label, shortcut, pressed, repeats, ...rest } = props;
  const title = shortcut ? `${label} (${shortcut})` : label;
  return (
    <button
      type="button"
      class="icon"
      aria-label={label}
      aria-pressed={pressed}
      data-repeats={repeats || undefined}
      {...{ title, ...rest }}
    >
      <Icon />
    </button>
  );
}

export function Chip(props: { on: boolean; onClick: () => unknown; children: ComponentChildren }) {
  return (
    <button type="button" class="chip" aria-pressed={props.on} onClick={props.onClick}>
      {props.on && <Check />}
      {props.children}
    </button>
  );
}

/** Shows a value in another unit than it is kept in: `factor` of `unit` make 1 of the value. */
export interface Scale {
  factor: number;
  unit: string;
}

interface NumberProps {
  label: string;
  value: number;
  min?: number;
  step?: number;
  onChange: (value: number) => unknown;
}

/** A number field. An update of the table does not overwrite what is being typed. */
export function NumberField({ label, value, min, step = 1, onChange }: NumberProps) {
  const [typed, setTyped] = useState<string | null>(null);
  function finish() {
    setTyped(null);
    if (typed?.trim() && Number(typed) !== value)
      onChange(Math.max(min ?? -Infinity, Number(typed)));
  }
  return (
    <input
      type="number"
      aria-label={label}
      {...{ min, step }}
      value={typed ?? value}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={finish}
      onBlur={finish}
    />
  );
}

/** With a `scale`, a typed value is rounded up to a whole step, as a distance is to whole hexes. */
export function Stepper({ scale, ...props }: NumberProps & { scale?: Scale }) {
  const { label, min = -Infinity, step = 1 } = props;
  const [value, onChange] = useUnsaved(props.value, props.onChange);
  const factor = scale?.factor ?? 1;
  const scaled = factor !== 1 && {
    value: Number((value * factor).toFixed(2)),
    min: props.min === undefined ? undefined : min * factor,
    step: step * factor,
    onChange: (typed: number) => onChange(Math.ceil(typed / factor / step) * step),
  };
  return (
    <span class="stepper">
      <IconButton
        repeats
        icon={Minus}
        label={`Less: ${label}`}
        disabled={value <= min}
        onClick={() => onChange(Math.max(min, value - step))}
      />
      <NumberField {...props} {...{ value, onChange }} {...scaled} />
      {scaled && <small class="unit">{scale?.unit}</small>}
      <IconButton
        repeats
        icon={Plus}
        label={`More: ${label}`}
        onClick={() => onChange(value + step)}
      />
    </span>
  );
}

export function Dialog(props: {
  title: string;
  class?: string;
  onClose: () => void;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    // Removing a dialog without closing it loses the keyboard focus, so restore it.
    return () => queueMicrotask(() => opener?.focus());
  }, []);
  return (
    <dialog ref={dialog} class={props.class} aria-label={props.title} onClose={props.onClose}>
      <header>
        <h2>{props.title}</h2>
        <IconButton icon={X} label="Close" onClick={props.onClose} />
      </header>
      {props.children}
    </dialog>
  );
}

interface FileButtonProps {
  accept: string;
  multiple?: boolean;
  title?: string;
  onFiles: (files: File[]) => unknown;
  children: ComponentChildren;
}

export function FileButton({ onFiles, children, title, ...input }: FileButtonProps) {
  return (
    <label class="button" title={title}>
      {children}
      <input
        type="file"
        class="unseen"
        aria-label={title}
        {...input}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          currentTarget.value = "";
          if (files.length) onFiles(files);
        }}
      />
    </label>
  );
}

/** Copies a field's text to the clipboard. Returns the new label for the Copy button. */
export async function copyFrom(field: HTMLInputElement | HTMLTextAreaElement): Promise<string> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return "Copied";
  } catch {
    // Plain HTTP on a local network has no clipboard.
    return "Press Ctrl+C";
  }
}

export function CopyField({ label, text }: { label: string; text: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [verdict, setVerdict] = useState("Copy");
  return (
    <div class="row">
      <input ref={input} class="grow" aria-label={label} readOnly value={text} />
      <button
        type="button"
        class="primary"
        onClick={() => void copyFrom(input.current!).then(setVerdict)}
      >
        <Copy /> {verdict}
      </button>
    </div>
  );
}
