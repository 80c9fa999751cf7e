import { distanceScale } from "../../state/distances";
import { Gauge, Undo2 } from "lucide-preact";
import { Stepper } from "../../ui/controls";
import { Fields } from "../../ui/Fields";
import type { TokenView } from "../../wire";
import { isGm, table } from "../../state/view";
import { actionMenu, isOnlooker, moveOptions } from "../../state/focus";
import { undo } from "../../state/commands";
import { changeAltitude, chosenAltitude, chosenMode, movementMode } from "../combat/movement";

/** Shows the settings for the character's next move. */
export function MovementControls({ token }: { token: TokenView }) {
  const way = movementMode.value;
  const altitude = chosenAltitude.value ?? token.altitude;
  const canTakeBack = !isGm.value && !isOnlooker.value && table.value.can_undo;
  return (
    <div class="travel">
      <div class="row">
        <select
          class="grow"
          aria-label="Way to move"
          value={way?.mode}
          onChange={(event) => (chosenMode.value = event.currentTarget.value)}
        >
          {actionMenu.value?.travel.map(({ mode, label }) => (
            <option key={mode} value={mode}>
              {label}
            </option>
          ))}
        </select>
        {!!actionMenu.value?.move_fields.length && (
          <button
            class="icon"
            popovertarget="pace"
            aria-label="Push or sprint"
            title="Push or sprint"
            aria-pressed={Object.values(moveOptions.value).some(Boolean)}
          >
            <Gauge />
          </button>
        )}
        <div id="pace" class="menu narrow" popover="auto">
          <Fields
            fields={actionMenu.value?.move_fields ?? []}
            values={moveOptions.value}
            onChange={(key, value) => (moveOptions.value = { ...moveOptions.value, [key]: value })}
          />
        </div>
      </div>
      <div class="row">
        {way?.airborne && (
          <>
            {altitude === token.altitude && !canTakeBack && <small>Altitude</small>}
            <Stepper
              label="Altitude to fly at"
              scale={distanceScale()}
              min={0}
              value={altitude}
              onChange={(to) => (chosenAltitude.value = to)}
            />
            {altitude !== token.altitude && (
              <button
                class="chip"
                title="Without leaving this hex"
                onClick={() => void changeAltitude()}
              >
                {altitude > token.altitude ? "Climb" : "Drop"}
              </button>
            )}
          </>
        )}
        {canTakeBack && (
          <button class="chip" aria-label="Take back move" onClick={() => void undo()}>
            <Undo2 /> {!way?.airborne && "Take back move"}
          </button>
        )}
        {!canTakeBack && !way?.airborne && <Legend />}
      </div>
    </div>
  );
}

function Legend() {
  const way = movementMode.value;
  if (isOnlooker.value) return <small>You are only looking.</small>;
  if (!way?.far.length)
    return (
      <small>
        {actionMenu.value?.cannot_move ?? (table.value.clock ? "" : "Drag the token to move.")}
      </small>
    );
  return (
    <small class="legend">
      <i class="near" /> {way.legend[0]} <i class="far" /> {way.legend[1]}
    </small>
  );
}
