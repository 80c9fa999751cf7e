import { computed } from "@preact/signals";
import { sideMarks } from "../../map/sideMarks";
import { table } from "../../state/view";

const marks = computed(() => sideMarks(Object.values(table.value.tokens)));

/** Returns the colour of a side's outline on the map. The players' side has a plain one. */
export const colourOf = (side: string | null) =>
  side ? (marks.value.get(side)?.fill ?? "var(--text)") : "var(--quiet)";

/** Sorts the players' side first. */
export const playersFirst = (a: string, b: string) =>
  Number(marks.value.has(a)) - Number(marks.value.has(b));
