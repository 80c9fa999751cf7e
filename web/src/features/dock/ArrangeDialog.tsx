import { ArrowDown, ArrowUp, Pin, PinOff } from "lucide-preact";
import { inDock, movePin, resetDock, togglePin } from "../../state/dockLayout";
import { actionMenu, actor } from "../../state/focus";
import { Dialog, IconButton } from "../../ui/controls";

/** Lets a player choose and order the buttons in the dock. */
export function ArrangeDialog({ onClose }: { onClose: () => void }) {
  const token = actor.value;
  const offers = actionMenu.value?.offers ?? [];
  if (!token) return null;
  const pinned = inDock(offers);
  const headings = [...new Set(offers.map(({ menu }) => menu))].filter(Boolean);
  return (
    <Dialog title={`${token.name}'s dock`} class="arrange" onClose={onClose}>
      <p class="hint">A click on a foe uses the first attack here that reaches.</p>
      <ol aria-label="In the dock">
        {pinned.map((offer, index) => (
          <li key={offer.pin} class="row">
            <span class="grow">
              {offer.label} <small>{offer.detail}</small>
            </span>
            <IconButton
              repeats
              icon={ArrowUp}
              label={`Move ${offer.label} earlier`}
              disabled={index === 0}
              onClick={() => movePin(token, offers, offer.pin, -1)}
            />
            <IconButton
              repeats
              icon={ArrowDown}
              label={`Move ${offer.label} later`}
              disabled={index === pinned.length - 1}
              onClick={() => movePin(token, offers, offer.pin, 1)}
            />
            <IconButton
              icon={PinOff}
              label={`Unpin ${offer.label}`}
              onClick={() => togglePin(token, offers, offer)}
            />
          </li>
        ))}
      </ol>
      {headings.map((heading) => (
        <section key={heading} aria-label={heading}>
          <h3>{heading}</h3>
          <div class="chips">
            {offers
              .filter(({ menu }) => menu === heading)
              .map((offer) => (
                <button
                  key={offer.pin}
                  class="chip"
                  aria-label={`Pin ${offer.label}`}
                  onClick={() => togglePin(token, offers, offer)}
                >
                  <Pin /> {offer.label}
                </button>
              ))}
          </div>
        </section>
      ))}
      <div class="row ends">
        <button onClick={() => resetDock(token)}>Back to the usual buttons</button>
      </div>
    </Dialog>
  );
}
