import { CloudFog } from "lucide-preact";
import { shownTable } from "../../map/playback";
import { lookUp } from "../../ui/lookUp";
import type { TableView } from "../../wire";

function fogExplanation({ map, seat, seats, tokens }: TableView): string {
  if (map.fog === "brush") return "The GM has not uncovered any of this map yet.";
  if (lookUp(seats, seat)?.watches)
    return "You see what the players' characters see, and none of them has seen this map yet.";
  return Object.values(tokens).some(({ owner }) => owner === seat)
    ? "You see what your characters see, and they can see nothing just now."
    : "You see what your characters see, and you have nobody on this map. It appears when the GM gives you a character.";
}

/** Explains a map that is entirely under fog, which would otherwise look like a failure to load. */
export function FogNotice() {
  const { explored, tokens } = shownTable.value;
  if (!explored || Object.keys(explored).length) return null;
  const hasTokens = Object.keys(tokens).length > 0;
  return (
    <section class={hasTokens ? "in-the-dark aside" : "in-the-dark"} aria-label="In the dark">
      <CloudFog />
      <h2>The map is under fog</h2>
      <p>{fogExplanation(shownTable.value)}</p>
    </section>
  );
}
