/** The build tool's settings: its mode, and the materials and sizes that it uses. */
import { computed, signal } from "@preact/signals";
import { table } from "../../state/view";
import type { Wall } from "../../wire";

export const BUILD_MODES = [
  "pick",
  "wall",
  "room",
  "door",
  "window",
  "object",
  "paint",
  "light",
  "map",
  "roof",
  "storey",
  "stairs",
  "ladder",
  "floor",
  "skylight",
] as const;
export type BuildMode = (typeof BUILD_MODES)[number];

/**
 * A material and its overrides. A missing number is the material's, and a door's height is its
 * wall's.
 */
export interface MaterialSpec {
  material?: string;
  def?: number;
  body?: number;
  height?: number;
}

export const buildMode = signal<BuildMode>("room");
export const wallMaterials = signal<Record<Wall["kind"], MaterialSpec>>({
  wall: { material: "brick" },
  door: { material: "inside_door" },
  window: { material: "glass" },
});
export const doorSettings = signal({ locked: false, secret: false });
export const openingWidths = signal({ door: 1, window: 1.5 });
export const stamp = signal({ look: "crate", facing: 0 });
export const LIGHT_COLOURS = {
  Lamplight: "#ffcf8f",
  Daylight: "#b9d4ff",
  Red: "#ff5a4a",
  Green: "#6fffa8",
  Blue: "#4ab8ff",
  Violet: "#9670ff",
};
export const lightSettings = signal({ colour: "#ffcf8f", radius: 4 });

export const chosenInterior = signal<{ floor?: string; isLit?: boolean }>({});
/** A new room's paint and lamp. By default a room traced over a picture gets neither. */
export const interior = computed(() => {
  const isBare = !table.value.map.picture;
  return { floor: isBare ? "planks" : "", isLit: isBare, ...chosenInterior.value };
});
export const paintLook = signal("asphalt");

export const roofSettings = signal({ material: "concrete", look: "roof", isWhole: true });
export const isFurnished = signal(true);
export const stairsMaterial = signal("wood");
export const floorBrush = signal({
  erases: false,
  size: 1,
  material: "wood",
  look: "",
  /** A height that the GM typed. It holds while the same storey is shown. */
  typed: null as { storey: number; height: number } | null,
});

export function rotateStamp(): void {
  stamp.value = { ...stamp.value, facing: (stamp.value.facing + 1) % 6 };
}
