import { computed } from "@preact/signals";
import { lookUp } from "../../parts/lookUp";
import { aimed, hovered, pinned, tuning } from "../../table/aiming";
import { table } from "../../table/connection";
import { actor } from "../../table/focus";
import type { Landing, PendingKnockback, Point } from "../../wire";
import { heading, toward } from "../geometry";
import { centre, hexPath, polyline } from "../hexes";
import { inHex } from "../nearby";
import { Handle, percent, Pin } from "./marks";
import { Seating, widthOf } from "./seating";

const ARC_HEXES = 1;
const WORTH_A_FIGURE = 0.025;
const FIGURE_PIXELS = 11;
const HANDLE: Point = [20, 20];
const SIDESTEPS = [0, -12, 12, -18, 18, -26, 26];

/** The landings that say how likely they are. Under a token, nobody could read it. */
const worthAFigure = ({ at, chance }: Landing) =>
  chance >= WORTH_A_FIGURE && !inHex(table.value.tokens, at).length;

/** The likeliest keep their hexes. One with no room steps to a side of the flight, or is left out. */
export const figures = computed(() => {
  const aim = aimed.value?.aim;
  if (!aim?.fan) return { seated: [], taken: [] };
  const seating = new Seating([]);
  if (swing.value) seating.labels.push(seating.boxAt(swing.value.tip, [0, 0], HANDLE));
  const across = (swing.value?.angle ?? heading(aim.start, aim.end)) + Math.PI / 2;
  const seated = aim.fan.landings
    .filter(worthAFigure)
    .sort((a, b) => b.chance - a.chance)
    .flatMap(({ at, chance }) => {
      const text = percent(chance);
      const size: Point = [widthOf(text, FIGURE_PIXELS) + 2, FIGURE_PIXELS];
      const seats = SIDESTEPS.map((pixels) =>
        toward(centre(at), across, pixels / seating.zoom),
      ).map((place) => ({ text, place, box: seating.boxAt(place, [0, 0], size) }));
      return seating.take(seats) ?? [];
    });
  return { seated, taken: seating.labels };
});

/** Where a hit may send the target. It lies under the tokens. */
export function FanLayer() {
  const aim = aimed.value?.aim;
  if (!aim?.fan) return null;
  return (
    <g class="fan">
      {aim.fan.landings.map(({ at, chance }) => (
        <path key={at.join()} d={hexPath(at, 0.92)} fill-opacity={0.2 + 0.65 * Math.sqrt(chance)} />
      ))}
      {figures.value.seated.map(({ text, place }, index) => (
        <Pin key={index} point={place}>
          <text y={4}>{text}</text>
        </Pin>
      ))}
    </g>
  );
}

const targetRim = computed(() => {
  const target = lookUp(table.value.tokens, String((pinned.value ?? hovered.value)?.target));
  return (target?.size ?? 1) / 2;
});

/** The handle by which the knockback is swung, if it can be. */
export const swing = computed(() => {
  const [aim, swung] = [
    aimed.value?.aim,
    tuning.value.toward as PendingKnockback["toward"] | undefined,
  ];
  if (!aim?.fan || !pinned.value || typeof swung === "string") return null;
  const angle = swung ? heading(aim.end, centre(swung)) : heading(aim.start, aim.end);
  const hexes = ARC_HEXES + targetRim.value;
  return { angle, hexes, tip: toward(aim.end, angle, hexes) };
});

export function AimLayer() {
  if (!aimed.value) return null;
  const { start, end, terms } = aimed.value.aim;
  const [ownRim, rim] = [(actor.value?.size ?? 1) / 2, targetRim.value];
  const line = heading(start, end);
  const handle = swing.value;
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
