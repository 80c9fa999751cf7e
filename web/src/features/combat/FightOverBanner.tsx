import { Flag, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { send } from "../../state/commands";
import { table } from "../../state/view";
import { IconButton } from "../../ui/controls";

/** Tells the GM when, of the sides in a combat, at most one has anybody standing. */
export function FightOverBanner() {
  const [isDismissed, setDismissed] = useState(false);
  const { clock, tokens, waiting } = table.value;
  const fighters = Object.values(tokens).filter(({ side }) => side);
  const sides = new Set(fighters.map(({ side }) => side));
  const [winner, rival] = new Set(
    fighters.filter(({ health }) => health !== "down").map(({ side }) => side),
  );
  const isOver = !!clock && sides.size > 1 && !rival;
  useEffect(() => setDismissed(false), [isOver]);
  if (!isOver || waiting || isDismissed) return null;
  return (
    <p class="banner viewpoint">
      <span>{winner ? `Only one side is still standing: ${winner}.` : "Everyone is down."}</span>
      <button class="primary" onClick={() => void send({ do: "end_combat" })}>
        <Flag /> End the combat
      </button>
      <IconButton icon={X} label="Play on" onClick={() => setDismissed(true)} />
    </p>
  );
}
