/** The builder's settings: which tool is in hand, and what it makes things of. */
import { computed, signal } from "@preact/signals";
import { table } from "../table/connection";
import type { Wall } from "../wire";

export const CRAFTS = [
  "pick",
  "wall",
  "room",
  "door",
  "window",
  "object",
  "floor",
  "light",
  "map",
] as const;
export type Craft = (typeof CRAFTS)[number];

/** What is left out is the material's own, or for a door's height, that of its wall. */
export interface Stuff {
  material?: string;
  def?: number;
  body?: number;
  height?: number;
}

export const craft = signal<Craft>("room");
export const stuffs = signal<Record<Wall["kind"], Stuff>>({
  wall: { material: "brick" },
  door: { material: "inside_door" },
  window: { material: "glass" },
});
export const doorway = signal({ locked: false, secret: false });
export const widths = signal({ door: 1, window: 1.5 });
export const stamp = signal({ look: "crate", facing: 0 });
export const lamplight = signal({ colour: "#ffcf8f", radius: 4 });

export const chosenInterior = signal<{ floor?: string; isLit?: boolean }>({});
/** A room that is traced over a picture has its floor and its light already. */
export const interior = computed(() => {
  const isBare = !table.value.map.picture;
  return { floor: isBare ? "planks" : "", isLit: isBare, ...chosenInterior.value };
});
export const paving = signal("asphalt");

export function turnStamp(): void {
  stamp.value = { ...stamp.value, facing: (stamp.value.facing + 1) % 6 };
}
