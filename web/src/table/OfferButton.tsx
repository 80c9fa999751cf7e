import { complain } from "../parts/toasts";
import type { ActionOption } from "../wire";
import { aimed, arm, armed, lowerAim } from "./aiming";
import { isBusy, isGm } from "./connection";
import { onlyLooking, takeUp } from "./ordering";

interface Props {
  offer: ActionOption;
  /** A reason that is not the rules', so that the GM cannot overrule it. */
  standstill?: string | null;
  shortcut?: string;
  onChosen?: () => void;
}

/** One that cannot be used still answers, with the reason. */
export function choose(offer: ActionOption, standstill?: string | null): void {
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
  return (
    <button
      class="offer"
      aria-disabled={!!refusal}
      aria-pressed={isInHand}
      title={refusal ?? `${offer.label} ${offer.detail}`}
      aria-keyshortcuts={shortcut}
      onClick={() => (onChosen?.(), choose(offer, standstill))}
    >
      <strong>{offer.label}</strong>
      {offer.detail && <small>{offer.detail}</small>}
    </button>
  );
}
