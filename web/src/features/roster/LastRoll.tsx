import { log } from "../../state/view";

/** Shows the result of a roll made from the sheet, because the sheet covers the log. */
export function LastRoll({ after }: { after: number | null }) {
  const entry = after === null ? undefined : log.value.findLast(({ seq }) => seq > after);
  return <>{entry?.events.map((event) => event.type === "line" && event.text)}</>;
}
