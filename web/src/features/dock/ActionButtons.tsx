import { ChevronUp, Repeat } from "lucide-preact";
import { useRef } from "preact/hooks";
import { lookUp } from "../../ui/lookUp";
import { attackAgain, repeatableAttack } from "../combat/aiming";
import { table } from "../../state/view";
import { actionMenu, isOnlooker, blockedReason } from "../../state/focus";
import { ActionButton } from "../combat/ActionButton";
import { digitFor, dockHasKeys } from "../combat/shortcuts";

/** Shows the main actions as buttons, and the rest in the More menu. */
export function ActionButtons() {
  const menu = useRef<HTMLDivElement>(null);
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
        {headings.map((heading) => (
          <section key={heading} aria-label={heading}>
            <h3>{heading}</h3>
            <div>{buttons(heading)}</div>
          </section>
        ))}
      </div>
    </div>
  );
}

function RepeatAttackButton() {
  const last = repeatableAttack.value;
  const canAttack = actionMenu.value?.offers.some(({ targets, why_not }) => targets && !why_not);
  if (!last || !canAttack || blockedReason.value || isOnlooker.value) return null;
  const name = lookUp(table.value.tokens, String(last.target))?.name ?? "the same hex";
  return (
    <button class="offer" title="Repeat the last attack (R)" onClick={() => void attackAgain()}>
      <strong class="row">
        <Repeat /> Again
      </strong>
      <small>at {name} · R</small>
    </button>
  );
}
