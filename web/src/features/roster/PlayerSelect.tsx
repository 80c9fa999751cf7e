import { lookUp } from "../../ui/lookUp";
import { table } from "../../state/view";

interface Props {
  owner: string | null;
  /** The seat to use for "Free to take", if the character is not in a free seat already. */
  freeSeat?: string;
  onChange: (owner: string | null) => unknown;
}

/** A list for choosing who plays a character. */
export function PlayerSelect({ owner, freeSeat, onChange }: Props) {
  const { seats } = table.value;
  const free = [owner, freeSeat].find((seat) => seat && !lookUp(seats, seat));
  return (
    <select
      aria-label="Player"
      value={owner ?? ""}
      onChange={(event) => void onChange(event.currentTarget.value || null)}
    >
      <option value="">GM</option>
      {Object.entries(seats)
        .filter(([, { watches }]) => !watches)
        .map(([seat, { name }]) => (
          <option key={seat} value={seat}>
            {name}
          </option>
        ))}
      {free && <option value={free}>Free to take</option>}
    </select>
  );
}
