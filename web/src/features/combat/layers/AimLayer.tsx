import { computed } from "@preact/signals";
import { lookUp } from "../../../ui/lookUp";
import { attackPreview, hoveredTarget, pinnedTarget, attackOptions } from "../aiming";
import { table } from "../../../state/view";
import { actor } from "../../../state/focus";
import type { Landing, PendingKnockback, Point } from "../../../wire";
import { heading, toward } from "../../../map/geometry/points";
import { centre, hexPath, polyline } from "../../../map/geometry/hexes";
import { occupantsOf } from "../../../map/geometry/spatialIndex";
import { Handle, percent, Pin } from "../../../map/markers";
import { LabelLayout, textWidth } from "../../../map/labelLayout";

const ARC_HEXES = 1;
const MIN_LABELLED_CHANCE = 0.025;
const LABEL_PIXELS = 11;
const HANDLE: Point = [20, 20];
const SIDESTEPS = [0, -12, 12, -18, 18, -26, 26];

/** The landings that say how likely they are. Under a token, nobody could read it. */
const needsLabel = ({ at, chance }: Landing) =>
  chance >= MIN_LABELLED_CHANCE && !occupantsOf(table.value.tokens, at).length;

/** The likeliest keep their hexes. One with no room steps to a side of the flight, or is left out. */
export const landingLabels = computed(() => {
  const aim = attackPreview.value?.aim;
  if (!aim?.fan) return { seated: [], taken: [] };
  const seating = new LabelLayout([]);
  if (knockbackHandle.value)
    seating.labels.push(seating.boxAt(knockbackHandle.value.tip, [0, 0], HANDLE));
  const across = (knockbackHandle.value?.angle ?? heading(aim.start, aim.end)) + Math.PI / 2;
  const seated = aim.fan.landings
    .filter(needsLabel)
    .sort((a, b) => b.chance - a.chance)
    .flatMap(({ at, chance }) => {
      const text = percent(chance);
      const size: Point = [textWidth(text, LABEL_PIXELS) + 2, LABEL_PIXELS];
      const seats = SIDESTEPS.map((pixels) =>
        toward(centre(at), across, pixels / seating.zoom),
      ).map((place) => ({ text, place, box: seating.boxAt(place, [0, 0], size) }));
      return seating.place(seats) ?? [];
    });
  return { seated, taken: seating.labels };
});

/** Where a hit may send the target. It lies under the tokens. */
export function LandingLayer() {
  const aim = attackPreview.value?.aim;
  if (!aim?.fan) return null;
  return (
    <g class="fan">
      {aim.fan.landings.map(({ at, chance }) => (
        <path key={at.join()} d={hexPath(at, 0.92)} fill-opacity={0.2 + 0.65 * Math.sqrt(chance)} />
      ))}
      {landingLabels.value.seated.map(({ text, place }, index) => (
        <Pin key={index} point={place}>
          <text y={4}>{text}</text>
        </Pin>
      ))}
    </g>
  );
}

const targetRim = computed(() => {
  const target = lookUp(
    table.value.tokens,
    String((pinnedTarget.value ?? hoveredTarget.value)?.target),
  );
  return (target?.size ?? 1) / 2;
});

/** The handle by which the knockback is swung, if it can be. */
export const knockbackHandle = computed(() => {
  const [aim, swung] = [
    attackPreview.value?.aim,
    attackOptions.value.toward as PendingKnockback["toward"] | undefined,
  ];
  if (!aim?.fan || !pinnedTarget.value || typeof swung === "string") return null;
  const angle = swung ? heading(aim.end, centre(swung)) : heading(aim.start, aim.end);
  const hexes = ARC_HEXES + targetRim.value;
  return { angle, hexes, tip: toward(aim.end, angle, hexes) };
});

export function AimLayer() {
  if (!attackPreview.value) return null;
  const { start, end, terms } = attackPreview.value.aim;
  const [ownRim, rim] = [(actor.value?.size ?? 1) / 2, targetRim.value];
  const line = heading(start, end);
  const handle = knockbackHandle.value;
  const arcEnd = (side: number) =>
    toward(end, line + (side * Math.PI) / 2, handle!.hexes).join(" ");
  return (
    <g class="aim">
      <path
        class={terms.length ? "sightline" : "sightline refused"}
        d={polyline([toward(start, line, ownRim), toward(end, line, -rim)])}
      />
      <circle class="reticle" cx={end[0]} cy={end[1]} r={rim + 0.1} />
      {handle && (
        <>
          <path
            class="arc"
            d={`M${arcEnd(-1)}A${handle.hexes} ${handle.hexes} 0 0 1 ${arcEnd(1)}`}
          />
          <Handle kind="aim" from={end} angle={handle.angle} hexes={handle.hexes} />
        </>
      )}
    </g>
  );
}
