/** Distances as people read and type them. State and commands are always in hexes. */
import { table } from "./view";

const rounded = (value: number) => Number(value.toFixed(2));

/** Writes a distance that is already in the game's unit, as those on a sheet are. */
export const lengthText = (units: number) => `${rounded(units)}${table.value.game.unit}`;

export const inUnits = (hexes: number) => rounded(hexes * table.value.game.units_per_hex);
export const inHexes = (units: number) => units / table.value.game.units_per_hex;
export const distanceText = (hexes: number) => lengthText(inUnits(hexes));

/** What a number field needs to show a value in hexes in the game's unit. */
export const distanceScale = () => ({
  factor: table.value.game.units_per_hex,
  unit: table.value.game.unit.trim(),
});

/** Adds the game's unit to the label of a field, unless that unit is one hex. */
export function withUnit(label: string): string {
  const { factor, unit } = distanceScale();
  return factor === 1 ? label : `${label} (${unit})`;
}
