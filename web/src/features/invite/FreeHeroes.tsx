import { send } from "../../state/commands";
import { table } from "../../state/view";
import { Chip } from "../../ui/controls";
import { lookUp } from "../../ui/lookUp";

/** Says which characters a newcomer can take, and lets the GM offer others. */
export function FreeHeroes() {
  const { roster, seats } = table.value;
  const unplayed = Object.entries(roster).filter(([, { owner }]) => !lookUp(seats, owner));
  const free = unplayed.filter(([, { owner }]) => owner).map(([, { name }]) => name);
  if (!unplayed.length) return null;
  return (
    <details ref={openIfNobodyIsAHero}>
      <summary>
        {free.length ? `Free to take: ${free.join(", ")}` : "No hero is free to take. Offer some:"}
      </summary>
      <div class="chips" role="group" aria-label="Free to take">
        {unplayed.map(([target, { name, owner }]) => (
          <Chip
            key={target}
            on={!!owner}
            onClick={() => send({ do: "hand_over", target, seat: null, free: !owner })}
          >
            {name}
          </Chip>
        ))}
      </div>
    </details>
  );
}

function openIfNobodyIsAHero(list: HTMLDetailsElement | null): void {
  if (list) list.open = Object.values(table.peek().roster).every(({ owner }) => !owner);
}
