import { ChevronUp, Pin, Repeat, X } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { IconButton } from "../../ui/controls";
import { lookUp } from "../../ui/lookUp";
import { attackAgain, repeatableAttack } from "../combat/aiming";
import { waitsWhileBusy } from "../../state/commands";
import { table } from "../../state/view";
import { actionMenu, isOnlooker, blockedReason } from "../../state/focus";
import { ActionButton } from "../combat/ActionButton";
import { digitFor, dockHasKeys } from "../combat/shortcuts";
import { onDemand } from "../../ui/onDemand";

const ArrangeDialog = onDemand(async () => (await import("./ArrangeDialog")).ArrangeDialog);

/** Shows the main actions as buttons, and the rest in the More menu. */
export function ActionButtons() {
  const menu = useRef<HTMLDivElement>(null);
  const [isArranging, setArranging] = useState(false);
  const offers = actionMenu.value?.offers ?? [];
  const headings = [...new Set(offers.map((offer) => offer.menu))].filter(Boolean);
  const buttons = (heading: string, endsTurn = false) =>
    offers
      .filter((offer) => offer.menu === heading && offer.ends_turn === endsTurn)
      .map((offer, index) => (
        <ActionButton
          key={index}
          offer={offer}
          blockedReason={blockedReason.value}
          shortcut={heading || !dockHasKeys.value ? undefined : endsTurn ? "E" : digitFor(index)}
          onChosen={() => menu.current?.hidePopover()}
        />
      ));
  return (
    <div class="offers">
      <div class="usual">
        <RepeatAttackButton />
        {buttons("")}
      </div>
      {headings.length > 0 && (
        <button class="offer" popovertarget="more" aria-keyshortcuts="0">
          <ChevronUp />
          <strong>More</strong>
        </button>
      )}
      {buttons("", true)}
      <div ref={menu} id="more" class="menu" popover="auto">
        <header>
          <div class="chips">
            {headings.map((heading, nth) => (
              <button
                key={heading}
                class="chip"
                aria-label={`Go to ${heading}`}
                onClick={() => menu.current?.querySelectorAll("section")[nth]?.scrollIntoView()}
              >
                {heading}
              </button>
            ))}
          </div>
          <IconButton icon={X} label="Close the menu" onClick={() => menu.current?.hidePopover()} />
        </header>
        {headings.map((heading) => (
          <section key={heading} aria-label={heading}>
            <h3>{heading}</h3>
            <div>{buttons(heading)}</div>
          </section>
        ))}
        <button
          class="arrange-button"
          onClick={() => {
            menu.current?.hidePopover();
            setArranging(true);
          }}
        >
          <Pin /> Arrange the dock
        </button>
      </div>
      {isArranging && <ArrangeDialog onClose={() => setArranging(false)} />}
    </div>
  );
}

/** Whether there is time for this attack. After a full move, only one made on the move is left. */
function canRepeat(last: { maneuver?: unknown; with?: unknown }): boolean {
  const attacks = actionMenu.value?.offers.filter(({ targets }) => targets) ?? [];
  const byManeuver = attacks.filter(({ command }) => command.maneuver === last.maneuver);
  const offer =
    byManeuver.find(({ command }) => command.with === last.with) ??
    byManeuver[0] ??
    attacks.find(({ command }) => command.with === last.with);
  return !!offer && !offer.why_not;
}

function RepeatAttackButton() {
  const last = repeatableAttack.value;
  if (!last || !canRepeat(last) || blockedReason.value || isOnlooker.value) return null;
  const name = lookUp(table.value.tokens, String(last.target))?.name ?? "the same hex";
  return (
    <button
      class="offer"
      title="Repeat the last attack (R)"
      {...waitsWhileBusy()}
      onClick={() => void attackAgain()}
    >
      <strong class="row">
        <Repeat /> Again
      </strong>
      <small>at {name} · R</small>
    </button>
  );
}
