import { showError } from "../../ui/toasts";
import type { ActionOption } from "../../wire";
import { attackPreview, chooseAttack, chosenAttack, clearAim } from "./aiming";
import { isBusy, waitsWhileBusy } from "../../state/commands";
import { isGm } from "../../state/view";
import { onlookerReason, startAction } from "./pendingAction";

interface Props {
  offer: ActionOption;
  /** A reason outside the rules, such as a pause. The GM cannot overrule it. */
  blockedReason?: string | null;
  shortcut?: string;
  onChosen?: () => void;
}

/** Starts an action, or shows why it is unavailable. */
export function chooseAction(offer: ActionOption, blockedReason?: string | null): void {
  if (offer.targets) return chooseAttack(offer);
  const refusal = onlookerReason.value ?? blockedReason ?? offer.why_not;
  const overrule = { label: "Overrule", apply: () => startAction(offer, { force: true }) };
  if (refusal) return showError(refusal, isGm.value && !blockedReason ? overrule : undefined);
  clearAim();
  if (!isBusy.value) startAction(offer);
}

/** Sets a closing cost apart, since a phone's narrow buttons give it a line of its own. */
function Detail({ text }: { text: string }) {
  const [, what, cost] = /^(.+) · (\d+ [A-Z]+)$/.exec(text) ?? [];
  return (
    <small>
      <span>{what ?? text}</span>
      {cost && (
        <span>
          <span class="between"> · </span>
          {cost}
        </span>
      )}
    </small>
  );
}

export function ActionButton({ offer, blockedReason, shortcut, onChosen }: Props) {
  const refusal = onlookerReason.value ?? blockedReason ?? offer.why_not;
  const isChosen = offer.targets
    ? (chosenAttack.value ?? attackPreview.value?.offer)?.label === offer.label
    : undefined;
  return (
    <button
      class="offer"
      aria-disabled={!!refusal}
      {...(!refusal && !offer.targets && waitsWhileBusy())}
      aria-pressed={isChosen}
      title={refusal ?? `${offer.label} ${offer.detail}`}
      aria-keyshortcuts={shortcut}
      onClick={() => {
        onChosen?.();
        chooseAction(offer, blockedReason);
      }}
    >
      <strong>{offer.label}</strong>
      {offer.detail && <Detail text={offer.detail} />}
    </button>
  );
}
