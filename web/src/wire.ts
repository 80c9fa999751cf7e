export type Point = [number, number];
export type Hex = [number, number];
export type Stretch = [number, number, number];
export interface Wall { id: string; from: Point; to: Point; def: number; body: number; height: number; kind: "wall" | "door" | "window"; state: "open" | "closed" | "locked"; name: string; material: string; worn: Stretch[] }
export interface MapObject { id: string; at: Hex; def: number; body: number; width: number; height: number; sharp: boolean; broken: boolean; also: Hex[]; name: string; material: string; look: string; colour: string | null; facing: number }
export interface Ground { elevation: number; cost: number; water: boolean }
export interface Scenery { look: string; points: Point[]; colour: string | null; text: string }
export interface Board { radius: number; corners: [Point, Point] | null; walls: Record<string, Wall>; objects: Record<string, MapObject>; ground: Record<string, Ground>; scenery: Scenery[] }
