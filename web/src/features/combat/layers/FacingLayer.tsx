import { computed } from "@preact/signals";
import { lookUp } from "../../../ui/lookUp";
import { attackPreview, hoveredTarget, pinnedTarget } from "../aiming";
import { actor, inspected, isOnlooker, blockedReason, tool } from "../../../state/focus";
import { drag } from "../movement";
import type { TokenView } from "../../../wire";
import { toward } from "../../../map/geometry/points";
import { centre, polyline } from "../../../map/geometry/hexes";
import { extraRadiusOf } from "../../../map/geometry/spatialIndex";
import { isReplaying } from "../../../state/view";
import { movingId, shownTable } from "../../../map/playback";
import { draggedFacing } from "../combatPointer";
import { Handle } from "../../../map/markers";
import { isOnShownStorey } from "../../../map/shownStorey";
import { spotOf, tokenSpots } from "../../../map/tokenSpots";

const ARC_HEXES = 1.45;
const SIXTH = Math.PI / 3;

const facingOf = ({ id, facing }: TokenView) =>
  ((id === actor.value?.id ? draggedFacing.value : null) ?? facing) * SIXTH;

/**
 * Returns an arc's ranges in degrees from the facing: one for the front or rear arc, and two for a
 * side arc.
 */
function piecesOf(start: number, end: number): [from: number, to: number][] {
  if (start === 0) return [[-end, end]];
  if (end === 180) return [[start, 360 - start]];
  return [
    [start, end],
    [-end, -start],
  ];
}

/** The facing arcs of the targeted, acting or inspected token, with their angles in the plane. */
export const shownArcs = computed(() => {
  const { game, tokens, options } = shownTable.value;
  if (!game.arcs.length || drag.value || isReplaying.value) return null;
  const pointedAt = (pinnedTarget.value ?? hoveredTarget.value)?.target;
  const token =
    lookUp(tokens, draggedFacing.value === null ? String(pointedAt) : null) ??
    lookUp(tokens, actor.value?.id ?? inspected.value);
  if (!token || !spotOf(token.id)) return null;
  const ends = game.arcs.map(({ ends }) => (ends ? Number(options[ends]) : 180));
  const angle = (degrees: number) => facingOf(token) + (degrees * Math.PI) / 180;
  return {
    at: centre(token.at),
    radius: ARC_HEXES + extraRadiusOf(token),
    isNamed: token.id !== actor.value?.id || draggedFacing.value !== null,
    pieces: game.arcs.flatMap(({ label }, depth) =>
      piecesOf(ends[depth - 1] ?? 0, ends[depth]!).map(([from, to]) => ({
        label,
        depth,
        from: angle(from),
        to: angle(to),
      })),
    ),
  };
});

/** Draws each token's facing, in a game that uses it. */
export function FacingLayer() {
  if (!shownTable.value.game.arcs.length) return null;
  const noses = tokenSpots.value
    .filter(({ token }) => token.id !== movingId.value)
    .map(({ token, point: middle, scale }) => {
      const facing = facingOf(token);
      const rim = 0.46 * token.size * scale;
      const spread = 0.45 / Math.sqrt(token.size);
      const corners = [
        toward(middle, facing - spread, rim),
        toward(middle, facing, rim + 0.26 * scale * Math.sqrt(token.size)),
        toward(middle, facing + spread, rim),
      ];
      return `${polyline(corners)}Z`;
    });
  return (
    <g class="facing">
      <Arcs />
      <path class="nose" d={noses.join("")} />
    </g>
  );
}

/**
 * Draws the handle that turns a token. It is above the tokens, since it often overlaps a neighbour.
 */
export function FacingHandle() {
  const { game, tokens } = shownTable.value;
  const own = lookUp(tokens, actor.value?.id);
  if (!game.arcs.length || !own || attackPreview.value || drag.value || blockedReason.value)
    return null;
  if (isOnlooker.value || tool.value !== "select" || !isOnShownStorey(own)) return null;
  return (
    <g class="facing">
      <Handle
        kind="face"
        from={centre(own.at)}
        angle={facingOf(own)}
        hexes={0.62 + extraRadiusOf(own)}
      />
    </g>
  );
}

function Arcs() {
  if (!shownArcs.value) return null;
  const { at, radius, pieces } = shownArcs.value;
  const rim = (angle: number) => toward(at, angle, radius);
  return (
    <>
      {pieces.map(({ from, to, depth }, index) => (
        <path
          key={index}
          class="arc"
          fill-opacity={0.06 + 0.14 * depth}
          d={`${polyline([at, rim(from)])}A${radius} ${radius} 0 0 1 ${rim(to).join(" ")}Z`}
        />
      ))}
    </>
  );
}
