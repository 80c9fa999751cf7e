import { lookUp } from "../../ui/lookUp";
import { isBusy, send, waitsWhileBusy } from "../../state/commands";
import { isGm, isReplaying, table } from "../../state/view";
import { ActionButton } from "./ActionButton";
import { pendingAction } from "./pendingAction";
import { answersWithKeys, digitFor } from "./shortcuts";
import { offeredCommand } from "../../state/commandTypes";
import { Chip } from "../../ui/controls";
import { answeringFor, pickedToken, promptChoices, tokensOnCard } from "./askedTokens";
import type { ActionOption } from "../../wire";

const MAIN_ANSWERS = 3;

/**
 * Returns a function that accepts a hit on a GM's character and its knockback, if that is possible
 * now.
 */
export function acceptHitAndKnockback(): (() => Promise<void>) | undefined {
  const { waiting, tokens, rulings } = table.value;
  const usual = waiting?.choices[0];
  const target = lookUp(tokens, waiting?.token);
  // With others still to answer, the hit does not land yet.
  if (waiting && waiting.asked.length > 1) return;
  if (!isGm.value || target?.owner !== null || !usual?.takes_the_blow || rulings === "never")
    return;
  return async () => {
    if (isBusy.value || !(await send(offeredCommand(usual)))) return;
    if (table.value.waiting?.throw?.target === target.id) await send({ do: "rule" });
  };
}

/**
 * Shows the question that waits for this seat. Its region always exists, so screen readers announce
 * it.
 */
export function Prompt() {
  const { waiting, tokens, seats } = table.value;
  const answerer = lookUp(seats, lookUp(tokens, waiting?.token)?.owner);
  const takeItAll = acceptHitAndKnockback();
  const hasKeys = answersWithKeys.value.length > 0;
  const buttons = promptChoices.value.map((offer, index) => (
    <ActionButton
      key={offer.label}
      offer={offer}
      shortcut={hasKeys ? digitFor(index) : undefined}
    />
  ));
  return (
    <div class="asking" aria-live="assertive">
      {waiting?.throw && <p class="unseen">Rule on a knockback. Enter lets it stand.</p>}
      {!!waiting?.choices.length && !pendingAction.value && !isReplaying.value && (
        <section
          class={`card prompt ${waiting?.may_act.length ? "with-dock" : ""}`}
          aria-label="Prompt"
        >
          <h2>{waiting?.text}</h2>
          {!isGm.value && waiting?.hint && <p class="hint">{waiting.hint}</p>}
          {isGm.value && answerer && (
            <p class="hint">Waiting for {answerer.name}. You can answer for them.</p>
          )}
          {waiting.for_all && <Several forAll={waiting.for_all} />}
          <div class="row">{buttons.slice(0, MAIN_ANSWERS)}</div>
          {(buttons.length > MAIN_ANSWERS || takeItAll) && (
            <div class="row lesser">
              {takeItAll && (
                <button
                  class="offer"
                  title="Take it, and accept any knockback as it is rolled (Shift+Enter)"
                  {...waitsWhileBusy()}
                  onClick={() => void takeItAll()}
                >
                  <strong>Let it land, knockback and all</strong>
                </button>
              )}
              {buttons.slice(MAIN_ANSWERS)}
            </div>
          )}
          {hasKeys && <p class="unseen">The number keys answer, in that order.</p>}
        </section>
      )}
    </div>
  );
}

/** One answer for all of the card's tokens, and a choice of which one the other answers are for. */
function Several({ forAll }: { forAll: ActionOption }) {
  return (
    <>
      <div class="row for-all">
        <ActionButton offer={forAll} />
      </div>
      <div class="chips asked" role="group" aria-label="Or answer for">
        <small>Or answer for</small>
        {tokensOnCard.value.map(({ id, name }) => (
          <Chip key={id} on={id === answeringFor.value} onClick={() => (pickedToken.value = id)}>
            {name}
          </Chip>
        ))}
      </div>
    </>
  );
}
