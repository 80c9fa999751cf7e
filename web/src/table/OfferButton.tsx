import { complain } from "../parts/toasts";
import type { Offer } from "../wire";
import { aimed, arm, armed, lowerAim } from "./aiming";
import { isBusy, isGm } from "./connection";
import { takeUp } from "./ordering";

interface Props {
  offer: Offer;
  /** A reason that is not the rules', so that the GM cannot overrule it. */
  standstill?: string | null;
  onChosen?: () => void;
}

/** One that cannot be used still answers a click, with the reason. */
export function OfferButton({ offer, standstill, onChosen }: Props) {
  const refusal = standstill ?? offer.why_not;
  function choose() {
    onChosen?.();
    if (offer.targets) return arm(offer);
    const overrule = { label: "Overrule", apply: () => takeUp(offer, { force: true }) };
    if (refusal) return complain(refusal, isGm.value && !standstill ? overrule : undefined);
    lowerAim();
    if (!isBusy.value) takeUp(offer);
  }
  const isInHand = offer.targets
    ? (armed.value ?? aimed.value?.offer)?.label === offer.label
    : undefined;
  return (
    <button
      class="offer"
      aria-disabled={!!refusal}
      aria-pressed={isInHand}
      title={refusal ?? `${offer.label} ${offer.detail}`}
      onClick={choose}
    >
      <strong>{offer.label}</strong>
      {offer.detail && <small>{offer.detail}</small>}
    </button>
  );
}
