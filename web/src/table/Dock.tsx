import { Undo2 } from "lucide-preact";
import { game } from "../games";
import { spoken } from "../map/layers/TokenLayer";
import { Chip, Stepper } from "../parts/controls";
import { Emblem } from "../parts/Emblem";
import type { TokenView } from "../wire";
import { aimed, armed } from "./aiming";
import { isGm, table } from "./connection";
import { actor, choices, inspected, standstill } from "./focus";
import { undo } from "./keys";
import { changeAltitude, chosenAltitude, chosenMode, travel } from "./moving";
import { OfferButton } from "./OfferButton";

/** The character in hand, and everything that they can do. */
export function Dock() {
  const token = actor.value;
  if (!token) {
    const hint = isGm.value
      ? "Click a token to act for it or change it. Drag one to move it."
      : "You have no character yet. The GM can hand you one.";
    return <footer class="dock empty">{hint}</footer>;
  }
  const attackInHand = armed.value ?? aimed.value?.offer.label;
  return (
    <footer class="dock" aria-label={`${token.name}'s actions`}>
      <button class="who" title="Show the sheet" onClick={() => (inspected.value = token.id)}>
        <Emblem of={token} />
        <span>
          <strong>{token.name}</strong>
          <small>{game.value.figures(token)}</small>
          <small class="states">{token.conditions.map(spoken).join(", ")}</small>
        </span>
      </button>
      <div class="vitals">
        {game.value.vitals(token).map(({ key, label, value, most }) => (
          <label key={key}>
            {label}
            <progress value={Math.max(0, value)} max={most} />
            <span>
              {value}
              <small>/{most}</small>
            </span>
          </label>
        ))}
      </div>
      <Travel token={token} />
      <div class="offers">
        {choices.value?.offers.map((offer) =>
          offer.targets ? (
            <OfferButton
              key={offer.label}
              offer={offer}
              whyNot={standstill.value}
              pressed={attackInHand === offer.label}
              onChoose={() => (armed.value = armed.value === offer.label ? null : offer.label)}
            />
          ) : (
            <OfferButton key={offer.label} offer={offer} whyNot={standstill.value} />
          ),
        )}
      </div>
    </footer>
  );
}

function Travel({ token }: { token: TokenView }) {
  const way = travel.value;
  const altitude = chosenAltitude.value ?? token.altitude;
  return (
    <div class="travel">
      <div class="row">
        {choices.value?.travel.map(({ mode, label }) => (
          <Chip key={mode} on={mode === way?.mode} onClick={() => (chosenMode.value = mode)}>
            {label}
          </Chip>
        ))}
      </div>
      <div class="row">
        {way?.airborne && (
          <>
            <small>Altitude</small>
            <Stepper
              label="Altitude to fly at"
              min={0}
              value={altitude}
              onChange={(to) => (chosenAltitude.value = to)}
            />
            {altitude !== token.altitude && (
              <button class="chip" onClick={() => void changeAltitude()}>
                {altitude > token.altitude ? "Climb here" : "Descend here"}
              </button>
            )}
          </>
        )}
        {!isGm.value && table.value.can_undo ? (
          <button class="chip" onClick={() => void undo()}>
            <Undo2 /> Take back move
          </button>
        ) : (
          !way?.airborne && <Legend />
        )}
      </div>
    </div>
  );
}

function Legend() {
  const way = travel.value;
  if (!way?.far.length)
    return (
      <small>
        {choices.value?.cannot_move ?? (table.value.clock ? "" : "Drag the token to move.")}
      </small>
    );
  return (
    <small class="legend">
      <i class="near" /> {way.legend[0]} <i class="far" /> {way.legend[1]}
    </small>
  );
}
