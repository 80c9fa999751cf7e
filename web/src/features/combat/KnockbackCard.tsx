import { distanceScale } from "../../state/distances";
import { MoveRight, RotateCcw } from "lucide-preact";
import { placeOf } from "../../map/hitTest";
import { centre } from "../../map/geometry/hexes";
import { Chip, IconButton, NumberField, Stepper } from "../../ui/controls";
import { lookUp } from "../../ui/lookUp";
import type { CollisionPreview, Hex } from "../../wire";
import { waitsWhileBusy } from "../../state/commands";
import { table } from "../../state/view";
import { MapCard } from "../../map/MapCard";
import {
  editKnockback,
  cancelKnockback,
  type KnockbackDraft,
  knockbackDraft,
  isRuling,
  confirmKnockback,
  resetKnockback,
  trajectory,
} from "./knockback";
import { hasStoreys, storeys } from "../../map/shownStorey";
import { storeyAt } from "../../map/storeys";

function nameOf(id: string): string {
  const { tokens, objects, map } = table.value;
  const floor = lookUp(map.floors, id);
  if (floor) return floor.name || "floor";
  return (lookUp(tokens, id) ?? lookUp(objects, id) ?? lookUp(map.walls, id))?.name || id;
}

/** The card on which the GM rules on a knockback, or sets up one by hand. */
export function KnockbackCard() {
  const thrown = knockbackDraft.value;
  const from = thrown && placeOf(thrown.target);
  const reply = trajectory.value;
  if (!from || !reply) return null;
  const more = table.value.waiting?.more_throws ?? 0;
  const rolled = table.value.waiting?.throw?.toward;
  const level: Hex = Array.isArray(rolled) ? rolled : [from[0] + 1, from[1]];
  return (
    <MapCard label="Knockback" avoid={(reply.ok ? reply.result.path : [from]).map(centre)} isHeld>
      <header>
        <MoveRight />
        <h2>{nameOf(thrown.target)}</h2>
        {isRuling.value && (
          <IconButton icon={RotateCcw} label="Back to what was rolled" onClick={resetKnockback} />
        )}
      </header>
      <div class="row">
        <span class="grow">Knockback</span>
        <Stepper
          label="Distance"
          scale={distanceScale()}
          min={0}
          value={thrown.hexes}
          onChange={(hexes) => editKnockback({ hexes })}
        />
      </div>
      <div class="row">
        <span class="grow">Direction</span>
        <Chip
          on={Array.isArray(thrown.toward)}
          onClick={() => Array.isArray(thrown.toward) || editKnockback({ toward: level })}
        >
          level
        </Chip>
        {(["up", "down"] as const).map((toward) => (
          <Chip
            key={toward}
            on={thrown.toward === toward}
            onClick={() => editKnockback({ toward })}
          >
            {toward}
          </Chip>
        ))}
      </div>
      <div class="body">
        {reply.ok ? (
          <ol class="collisions">
            {reply.result.collisions.map((collision, index) => (
              <Collision key={index} {...{ collision, thrown }} />
            ))}
            <li class="ending">
              <span>
                {reply.result.ending}
                <StoreyName height={reply.result.height} />
              </span>
            </li>
          </ol>
        ) : (
          <p class="problem">{reply.error}</p>
        )}
        {thrown.skip.map((id) => (
          <div key={id} class="row">
            <s class="grow">{nameOf(id)}</s>
            <button
              class="chip"
              onClick={() => editKnockback({ skip: thrown.skip.filter((each) => each !== id) })}
            >
              Put back
            </button>
          </div>
        ))}
      </div>
      {Array.isArray(thrown.toward) && (
        <p class="hint">Drag the arrow on the map to change the direction.</p>
      )}
      <div class="row">
        <button {...(isRuling.value && waitsWhileBusy())} onClick={() => void cancelKnockback()}>
          {isRuling.value ? "No knockback" : "Cancel"}
        </button>
        <button class="primary grow" {...waitsWhileBusy()} onClick={() => void confirmKnockback()}>
          {isRuling.value ? "Accept" : "Throw"} <kbd>Enter</kbd>
        </button>
      </div>
      {more > 0 && (
        <button {...waitsWhileBusy()} onClick={() => void confirmKnockback(true)}>
          Accept this and the other {more}
        </button>
      )}
    </MapCard>
  );
}

/** Names the storey at a height, unless the whole flight is on one. */
function StoreyName({ height }: { height?: number | null }) {
  const reply = trajectory.value;
  if (height == null || !hasStoreys.value || !reply?.ok) return null;
  const nameAt = (at: number) => storeyAt(storeys.value, at).name;
  const steps = [...reply.result.collisions, reply.result];
  if (steps.every((step) => nameAt(step.height ?? height) === nameAt(height))) return null;
  return <small class="storey-name"> {nameAt(height)}</small>;
}

function Collision({ collision, thrown }: { collision: CollisionPreview; thrown: KnockbackDraft }) {
  const { id, name, damage, through, toughness } = collision;
  return (
    <li>
      <span>
        {through ? "Through" : "Into"} {name}: <b>{damage}</b>
        <StoreyName height={collision.height} />
      </span>
      {toughness !== null && (
        <div class="row">
          <small>Toughness</small>
          <NumberField
            label={`Toughness of ${name}`}
            min={0}
            value={toughness}
            onChange={(value) => editKnockback({ toughness: { ...thrown.toughness, [id]: value } })}
          />
          <button
            class="chip"
            aria-label={`Skip ${name}`}
            onClick={() => editKnockback({ skip: [...thrown.skip, id] })}
          >
            Skip
          </button>
        </div>
      )}
    </li>
  );
}
