/** The columns of each section of a HERO sheet. */
import { withUnit } from "../../state/distances";
import type { Column } from "../common/sheetFields";

const number = (key: string, label: string, usual?: number): Column => ({
  key,
  label,
  kind: "number",
  usual,
});
const flag = (key: string, label: string): Column => ({ key, label, kind: "switch" });

export const NAME: Column = { key: "name", label: "Name", kind: "text" };
const TEXT: Column = { key: "text", label: "Notes", kind: "long" };

export const DEFENSES = [
  number("rpd", "Resistant PD", 0),
  number("red", "Resistant ED", 0),
  number("kb_resistance", "KB Resistance", 0),
  number("shrinking", "Shrinking", 0),
  number("vehicle_size", "Vehicle Size", 0),
  flag("hardened", "Hardened"),
  flag("sees_invisible", "Perceives the Invisible"),
];

export const REDUCTIONS = [
  number("pd", "Physical Reduction %", 0),
  number("ed", "Energy %", 0),
  number("mental", "Mental %", 0),
];

export const MOVES = [
  number("running", "Running", 6),
  number("leaping", "Leaping"),
  number("swimming", "Swimming", 2),
  number("flight", "Flight", 0),
  number("teleportation", "Teleport", 0),
];

const LENGTHS = [...MOVES.map(({ key }) => key), "kb_resistance", "size"];

/** Adds the table's unit to the label of each distance. */
export const withUnits = (list: Column[]) =>
  list.map((each) =>
    LENGTHS.includes(each.key) ? { ...each, label: withUnit(each.label) } : each,
  );

export const MOVEMENT = [
  ...MOVES,
  number("noncombat_multiple", "Noncombat ×", 2),
  number("lightning_reflexes", "Lightning Reflexes", 0),
  number("breakfall", "Breakfall roll"),
];

export const OTHER_MODIFIER = [
  NAME,
  number("value", "Value", 0),
  flag("adds_damage", "Adds damage"),
];

export const AREA: Column[] = [
  {
    key: "shape",
    label: "Area",
    kind: { radius: "Radius", cone: "Cone", line: "Line", explosion: "Explosion" },
  },
  number("size", "Size"),
];

export const SCOPES = {
  all: "All combat",
  hand_to_hand: "Hand-to-hand",
  ranged: "Ranged",
  dcv: "DCV",
  none: "Nothing yet",
};
export const LEVEL_COUNT = number("count", "Levels");

export const VULNERABILITY: Column[] = [
  { key: "to", label: "To", kind: "text" },
  number("times", "Times", 2),
  { key: "of", label: "Of", kind: { stun: "STUN", body: "BODY", both: "Both" } },
];

export const ENTRY = [NAME, number("points", "Points"), TEXT];
