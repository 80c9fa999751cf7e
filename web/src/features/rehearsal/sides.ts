import type { RehearsalReport } from "../../wire";

const COLOURS = ["var(--reach)", "var(--hot)", "var(--good)", "var(--accent)", "var(--bad)"];

/** Returns the colour that stands for a side, on the card and on the map. */
export const colourOf = (report: RehearsalReport, side: string | null) =>
  COLOURS[Object.keys(report.wins).indexOf(side ?? "") % COLOURS.length] ?? "var(--quiet)";
