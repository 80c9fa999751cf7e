/** Loads a part of the page when it is first needed, so that the table opens without it. */
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { hasLoadFailed } from "./toasts";

/** Returns a module, or null after telling the user that it could not be loaded. */
export function loadOrReport<Module>(load: () => Promise<Module>): Promise<Module | null> {
  return load().catch((error: unknown) => {
    console.error(error);
    hasLoadFailed.value = true;
    return null;
  });
}

/** Returns a component that loads the real one when it is first shown, and is empty until then. */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const loaded = signal<ComponentType<Props> | null>(null);
  return function OnDemand(props: Props) {
    useLayoutEffect(() => {
      if (!loaded.peek()) void loadOrReport(load).then((component) => (loaded.value = component));
    }, []);
    const Loaded = loaded.value;
    return Loaded && <Loaded {...props} />;
  };
}
