import { lookUp } from "../parts/lookUp";
import { complain } from "../parts/toasts";
import type { Offer } from "../wire";
import { aimed, arm, armed, lowerAim } from "./aiming";
import { isBusy, isGm, table } from "./connection";
import { onlyLooking, takeUp } from "./ordering";
import { playerOf } from "./shortcuts";

interface Props {
  offer: Offer;
  /** A reason that is not the rules', so that the GM cannot overrule it. */
  standstill?: string | null;
  shortcut?: string;
  onChosen?: () => void;
}

/** One that cannot be used still answers, with the reason. */
export function choose(offer: Offer, standstill?: string | null): void {
  if (offer.targets) return arm(offer);
  const refusal = onlyLooking.value ?? standstill ?? offer.why_not;
  const overrule = { label: "Overrule", apply: () => takeUp(offer, { force: true }) };
  if (refusal) return complain(refusal, isGm.value && !standstill ? overrule : undefined);
  lowerAim();
  if (!isBusy.value) takeUp(offer);
}

export function OfferButton({ offer, standstill, shortcut, onChosen }: Props) {
  const refusal = onlyLooking.value ?? standstill ?? offer.why_not;
  const isInHand = offer.targets
    ? (armed.value ?? aimed.value?.offer)?.label === offer.label
    : undefined;
  function onClick({ detail: clicks }: MouseEvent) {
    // The first click of a double click may have brought up a player's buttons.
    if (clicks > 1 && playerOf(lookUp(table.value.tokens, offer.command.by as string))) return;
    onChosen?.();
    choose(offer, standstill);
  }
  return (
    <button
      class="offer"
      aria-disabled={!!refusal}
      aria-pressed={isInHand}
      title={refusal ?? `${offer.label} ${offer.detail}`}
      aria-keyshortcuts={shortcut}
      onClick={onClick}
    >
      <strong>{offer.label}</strong>
      {offer.detail && <small>{offer.detail}</small>}
    </button>
  );
}
