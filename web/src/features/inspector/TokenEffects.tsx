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
  const rows = (effects: TokenView["effects"]) =>
    effects.map(({ label, detail, offers }, index) => (
      <div key={index} role="group" aria-label={label}>
        <p>
          <strong>{label}</strong> <small>{detail}</small>
        </p>
        {buttons(offers)}
      </div>
    ));
  const usual = token.effects.filter(({ is_usual }) => is_usual);
  return (
    <>
      {rows(token.effects.filter(({ is_usual }) => !is_usual))}
      {usual.length > 0 && (
        <details>
          <summary>Armor and limitations ({usual.length})</summary>
          {rows(usual)}
        </details>
      )}
      {buttons(table.value.game.token_offers)}
    </>
  );
}
