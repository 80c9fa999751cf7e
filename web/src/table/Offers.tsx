import { ChevronUp, Repeat } from "lucide-preact";
import { useRef } from "preact/hooks";
import { lookUp } from "../parts/lookUp";
import { attackAgain, repeatable } from "./aiming";
import { table } from "./connection";
import { choices, isOnlooker, standstill } from "./focus";
import { OfferButton } from "./OfferButton";
import { digitFor, dockHasKeys } from "./shortcuts";

/** The usual deeds are always in view. All the rest are one step away, under More. */
export function Offers() {
  const menu = useRef<HTMLDivElement>(null);
  const offers = choices.value?.offers ?? [];
  const headings = [...new Set(offers.map((offer) => offer.menu))].filter(Boolean);
  const buttons = (heading: string, endsTurn = false) =>
    offers
      .filter((offer) => offer.menu === heading && offer.ends_turn === endsTurn)
      .map((offer, index) => (
        <OfferButton
          key={index}
          offer={offer}
          standstill={standstill.value}
          shortcut={heading || !dockHasKeys.value ? undefined : endsTurn ? "E" : digitFor(index)}
          onChosen={() => menu.current?.hidePopover()}
        />
      ));
  return (
    <div class="offers">
      <div class="usual">
        <Again />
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

function Again() {
  const last = repeatable.value;
  const canAttack = choices.value?.offers.some(({ targets, why_not }) => targets && !why_not);
  if (!last || !canAttack || standstill.value || isOnlooker.value) return null;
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
