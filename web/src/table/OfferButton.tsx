import { complain } from "../parts/toasts";
import type { Offer } from "../wire";
import { isBusy, send } from "./connection";

interface Props {
  offer: Offer;
  /** Overrides the offer's own reason. */
  whyNot?: string | null;
  pressed?: boolean;
  onChoose?: () => unknown;
}

/** One that cannot be used still answers a click, with the reason. */
export function OfferButton({ offer, whyNot, pressed, onChoose }: Props) {
  const refusal = whyNot ?? offer.why_not;
  function choose() {
    if (onChoose) onChoose();
    else if (refusal) complain(refusal);
    else if (!isBusy.value) void send(offer.command);
  }
  return (
    <button
      class="offer"
      aria-disabled={!!refusal}
      aria-pressed={pressed}
      title={refusal ?? undefined}
      onClick={choose}
    >
      <strong>{offer.label}</strong>
      {offer.detail && <small>{offer.detail}</small>}
    </button>
  );
}
