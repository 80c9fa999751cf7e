import { computed } from "@preact/signals";
import { attackPreview, hoveredTarget, pinnedTarget, attackOptions } from "../aiming";
import { table } from "../../../state/view";
import { actor } from "../../../state/focus";
import type { Landing, PendingKnockback, Point } from "../../../wire";
import { heading, toward } from "../../../map/geometry/points";
import { centre, hexPath, keyOf, polyline } from "../../../map/geometry/hexes";
import { occupantsOf } from "../../../map/geometry/spatialIndex";
import { Handle, percent, Pin } from "../../../map/markers";
import { LabelLayout, textWidth } from "../../../map/labelLayout";
import { SIDE_ARROWS, sideOfShownStorey, type StoreySide } from "../../../map/shownStorey";
import { spotOf } from "../../../map/tokenSpots";

const ARC_HEXES = 1;
const MIN_LABELLED_CHANCE = 0.025;
const LABEL_PIXELS = 11;
const HANDLE: Point = [20, 20];
const SIDESTEPS = [0, -12, 12, -18, 18, -26, 26];

/** Returns whether a landing hex gets a percentage. Under a token it could not be read. */
const needsLabel = ({ at, chance }: Landing) =>
  chance >= MIN_LABELLED_CHANCE &&
  !occupantsOf(table.value.tokens, at).some(({ id }) => spotOf(id));

/** The landings, with those in one hex added up for the storey shown, above it and below it. */
const landings = computed(() => {
  const merged = new Map<string, Landing & { side: StoreySide }>();
  for (const { at, chance, height } of attackPreview.value?.aim.fan?.landings ?? []) {
    const side = height == null ? null : sideOfShownStorey(height);
    const key = `${keyOf(at)} ${side}`;
    merged.set(key, { at, side, chance: chance + (merged.get(key)?.chance ?? 0) });
  }
  return [...merged.values()];
});

/**
 * The landing percentages, placed likeliest first. One with no room moves sideways, or is left out.
 */
export const landingLabels = computed(() => {
  const aim = attackPreview.value?.aim;
  if (!aim?.fan) return { placed: [], taken: [] };
  const layout = new LabelLayout([]);
  if (knockbackHandle.value)
    layout.labels.push(layout.boxAt(knockbackHandle.value.tip, [0, 0], HANDLE));
  const across = (knockbackHandle.value?.angle ?? heading(aim.start, aim.end)) + Math.PI / 2;
  const placed = landings.value
    .filter(needsLabel)
    .sort((a, b) => b.chance - a.chance)
    .flatMap(({ at, chance, side }) => {
      const text = (side ? SIDE_ARROWS[side] : "") + percent(chance);
      const size: Point = [textWidth(text, LABEL_PIXELS) + 2, LABEL_PIXELS];
      const candidates = SIDESTEPS.map((pixels) =>
        toward(centre(at), across, pixels / layout.zoom),
      ).map((place) => ({ text, place, box: layout.boxAt(place, [0, 0], size) }));
      return layout.place(candidates) ?? [];
    });
  return { placed, taken: layout.labels };
});

/** Draws the hexes where a hit may send the target, under the tokens. */
export function LandingLayer() {
  const aim = attackPreview.value?.aim;
  if (!aim?.fan) return null;
  return (
    <g class="fan">
      {landings.value.map(({ at, chance, side }) => (
        <path
          key={`${keyOf(at)} ${side}`}
          class={side ? "off-storey" : undefined}
          d={hexPath(at, side ? 1 : 0.92)}
          fill-opacity={(0.2 + 0.65 * Math.sqrt(chance)) / (side ? 2 : 1)}
        />
      ))}
      {landingLabels.value.placed.map(({ text, place }, index) => (
        <Pin key={index} point={place}>
          <text y={4}>{text}</text>
        </Pin>
      ))}
    </g>
  );
}

const targetSpot = computed(() => spotOf((pinnedTarget.value ?? hoveredTarget.value)?.target));
const targetRim = computed(() => {
  const spot = targetSpot.value;
  return (spot ? spot.token.size * spot.scale : 1) / 2;
});

/** The position of the handle that turns the knockback, or null if it cannot be turned. */
export const knockbackHandle = computed(() => {
  const aim = attackPreview.value?.aim;
  const swung = attackOptions.value.toward as PendingKnockback["toward"] | undefined;
  if (!aim?.fan || !pinnedTarget.value || typeof swung === "string") return null;
  const angle = swung ? heading(aim.end, centre(swung)) : heading(aim.start, aim.end);
  const hexes = ARC_HEXES + targetRim.value;
  return { angle, hexes, tip: toward(aim.end, angle, hexes) };
});

export function AimLayer() {
  if (!attackPreview.value) return null;
  const { aim } = attackPreview.value;
  const { start, terms } = aim;
  const end = targetSpot.value?.isAside ? targetSpot.value.point : aim.end;
  const ownRim = (actor.value?.size ?? 1) / 2;
  const rim = targetRim.value;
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
