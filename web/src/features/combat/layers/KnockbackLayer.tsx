import { knockbackDraft, trajectory } from "../knockback";
import { distance, heading } from "../../../map/geometry/points";
import { centre, hexPath, polyline } from "../../../map/geometry/hexes";
import { placeOf } from "../../../map/hitTest";
import { Handle, Pin } from "../../../map/markers";
import type { CollisionPreview } from "../../../wire";

const HANDLE_HEXES = 2.5;
const STACK_PIXELS = 21;

/** Counts the collisions at the same point before one, as there are on a way straight down. */
const earlierAt = (all: CollisionPreview[], index: number) =>
  all.slice(0, index).filter(({ point }) => distance(point, all[index]!.point) < 0.01).length;

/** Draws the knockback that the GM is ruling on, with its collisions numbered as on the card. */
export function KnockbackLayer() {
  const thrown = knockbackDraft.value;
  const from = thrown && placeOf(thrown.target);
  if (!from) return null;
  const flight = trajectory.value?.ok ? trajectory.value.result : null;
  const start = centre(from);
  return (
    <g class="flight">
      {flight && (
        <>
          <path
            class="hexes"
            d={flight.path
              .slice(1)
              .map((hex) => hexPath(hex, 0.92))
              .join("")}
          />
          <path class="line" d={polyline(flight.path.map(centre))} />
          <path class="landing" d={hexPath(flight.path.at(-1)!, 0.92)} />
          {flight.collisions.map(({ point }, index) => (
            <Pin key={index} point={point}>
              <g transform={`translate(0 ${STACK_PIXELS * earlierAt(flight.collisions, index)})`}>
                <circle class="collision" r={10} />
                <text y={4.5}>{index + 1}</text>
              </g>
            </Pin>
          ))}
        </>
      )}
      {Array.isArray(thrown.toward) && (
        <Handle
          kind="throw"
          from={start}
          angle={heading(start, centre(thrown.toward))}
          hexes={HANDLE_HEXES}
        />
      )}
    </g>
  );
}
