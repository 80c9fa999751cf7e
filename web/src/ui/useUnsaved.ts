import { useState } from "preact/hooks";

/**
 * Returns a value and a function that changes it. While `save` waits for the server, the value is
 * the one being saved, so that a quick second change builds on the first.
 */
export function useUnsaved<T>(saved: T, save: (value: T) => unknown): [T, (value: T) => unknown] {
  const [unsaved, setUnsaved] = useState<{ value: T } | null>(null);
  function change(value: T) {
    const saving = save(value);
    if (!(saving instanceof Promise)) return saving;
    const latest = { value };
    setUnsaved(latest);
    return saving.finally(() => setUnsaved((now) => (now === latest ? null : now)));
  }
  return [unsaved ? unsaved.value : saved, change];
}
