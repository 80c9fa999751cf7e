/** How each material looks in a wall, and in pieces. */
import { lookUp } from "../../ui/lookUp";
import type { Wall } from "../../wire";
import { bricks, chips, type Debris, shards, splinters } from "./rubble";

export interface Material {
  colour: string;
  thickness: number;
  debris: Debris;
  /** The length of one brick, block or panel, and how many lie side by side. */
  joints?: [length: number, courses: number];
}

export const GLASS: Material = { colour: "#8fd3ee", thickness: 0.13, debris: shards };
const MASONRY: Material = { colour: "#8d929c", thickness: 0.2, debris: chips };
const DOOR: Material = { colour: "#b9834a", thickness: 0.13, debris: splinters };

export const MATERIALS: Record<string, Material> = {
  cloth: { colour: "#c0607e", thickness: 0.08, debris: chips },
  glass: GLASS,
  inside_door: { ...DOOR, colour: "#c99a5e" },
  inside_wall: { colour: "#aaa597", thickness: 0.13, debris: chips },
  furniture: { colour: "#8a6240", thickness: 0.18, debris: splinters },
  wood: { colour: "#977048", thickness: 0.14, debris: splinters, joints: [0.5, 1] },
  outside_door: DOOR,
  brick: { colour: "#9a5949", thickness: 0.25, debris: bricks, joints: [0.26, 2] },
  lamp_post: { colour: "#8894a3", thickness: 0.08, debris: splinters, joints: [0.5, 1] },
  metal_door: { colour: "#7f9bb0", thickness: 0.15, debris: chips, joints: [0.14, 1] },
  tree: { colour: "#4a7247", thickness: 0.3, debris: splinters },
  boulder: { colour: "#7d7a75", thickness: 0.34, debris: chips, joints: [0.4, 2] },
  concrete: { colour: "#969896", thickness: 0.25, debris: chips, joints: [1, 1] },
  reinforced_concrete: { colour: "#858d96", thickness: 0.32, debris: chips, joints: [0.7, 1] },
  armoured_wall: { colour: "#66788c", thickness: 0.34, debris: chips, joints: [0.5, 2] },
  vault_door: { colour: "#b7b08f", thickness: 0.3, debris: chips, joints: [0.2, 1] },
};

export const isSeeThrough = (wall: Wall) => wall.kind === "window" || wall.transparent;

export function materialOf({ kind, material }: Wall): Material {
  if (kind === "window") return GLASS;
  return lookUp(MATERIALS, material) ?? (kind === "door" ? DOOR : MASONRY);
}
