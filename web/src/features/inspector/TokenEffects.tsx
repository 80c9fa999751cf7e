import type { ActionOption, TokenView } from "../../wire";
import { isGm, table } from "../../state/view";
import { startAction } from "../combat/pendingAction";

/** The effects in force on a token. The GM also gets the buttons that add and end them. */
export function TokenEffects({ token }: { token: TokenView }) {
  const buttons = (offers: ActionOption[]) =>
    isGm.value &&
    offers.length > 0 && (
      <div class="chips">
        {offers.map((offer) => (
          <button
            key={offer.label}
            class="chip"
            onClick={() => startAction(offer, { target: token.id })}
          >
            {offer.label}
          </button>
        ))}
      </div>
    );
  return (
    <>
      {token.effects.map(({ label, detail, offers }, index) => (
        <div key={index} role="group" aria-label={label}>
          <p>
            <strong>{label}</strong> <small>{detail}</small>
          </p>
          {buttons(offers)}
        </div>
      ))}
      {buttons(table.value.game.token_offers)}
    </>
  );
}
