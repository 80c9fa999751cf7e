import { X } from "lucide-preact";
import { IconButton } from "../parts/controls";
import { Fields } from "../parts/Fields";
import { carryOut, fillIn, inHand, nextPick } from "./ordering";

export function OfferCard() {
  if (!inHand.value) return null;
  const { offer, values } = inHand.value;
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
          onClick={() => (inHand.value = null)}
        />
      </header>
      <Fields fields={offer.fields} values={values} onChange={fillIn} />
      {pick && <p class="notice">{pick.label}</p>}
      {(!pick || pick.many) && (
        <button class="primary large" disabled={pick && !count} onClick={() => void carryOut()}>
          Go <kbd>Enter</kbd>
        </button>
      )}
    </section>
  );
}
