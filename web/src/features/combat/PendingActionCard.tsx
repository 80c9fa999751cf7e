import { distanceScale } from "../../state/distances";
import { waitsWhileBusy } from "../../state/commands";
import { X } from "lucide-preact";
import { IconButton } from "../../ui/controls";
import { Fields } from "../../ui/Fields";
import { sendPendingAction, setActionValue, pendingAction, nextPick } from "./pendingAction";

export function PendingActionCard() {
  if (!pendingAction.value) return null;
  const { offer, values } = pendingAction.value;
  const pick = nextPick.value;
  const count = pick?.many ? ((values[pick.key] ?? []) as unknown[]).length : 0;
  return (
    <section class="card floating low left" aria-label={offer.label}>
      <header>
        <h2>{offer.label}</h2>
        <IconButton
          icon={X}
          label="Never mind"
          shortcut="Esc"
          onClick={() => (pendingAction.value = null)}
        />
      </header>
      <Fields
        distances={distanceScale()}
        fields={offer.fields}
        values={values}
        onChange={setActionValue}
      />
      {pick && <p class="notice">{pick.label}</p>}
      {(!pick || pick.many) && (
        <button
          class="primary large"
          disabled={pick && !count}
          {...waitsWhileBusy()}
          onClick={() => void sendPendingAction()}
        >
          Go <kbd>Enter</kbd>
        </button>
      )}
    </section>
  );
}
