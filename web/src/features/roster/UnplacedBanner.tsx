import { MapPin, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { tool } from "../../state/focus";
import { online, table } from "../../state/view";
import { IconButton } from "../../ui/controls";
import { lookUp } from "../../ui/lookUp";
import { startPlacing } from "./placing";

/** Tells the GM of a player who is here and has a character, but nobody on the map. */
export function UnplacedBanner() {
  const [dismissed, setDismissed] = useState<string[]>([]);
  const { roster, tokens, seats, backstage } = table.value;
  const isWaiting = (seat: string | null) =>
    seat !== null &&
    online.value.includes(seat) &&
    !dismissed.includes(seat) &&
    !Object.values(tokens).some(({ owner }) => owner === seat);
  const found = Object.entries(roster).findLast(([, { owner }]) => isWaiting(owner));
  if (!found || backstage || tool.value === "add") return null;
  const [id, { name, owner }] = found;
  return (
    <p class="banner viewpoint">
      <span>
        {lookUp(seats, owner)?.name} is waiting to play {name}.
      </span>
      <button class="primary" onClick={() => startPlacing(id)}>
        <MapPin /> Put on the map
      </button>
      <IconButton icon={X} label="Not now" onClick={() => setDismissed([...dismissed, owner!])} />
    </p>
  );
}
