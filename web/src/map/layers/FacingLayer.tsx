import { aimed, hovered, pinned } from "../../table/aiming";
import { actor, inspected, isOnlooker, lookUp, standstill, tool } from "../../table/focus";
import { drag } from "../../table/moving";
import type { Point, TokenView } from "../../wire";
import { centre, polyline } from "../hexes";
import { girthOf } from "../nearby";
import { isReplaying, staged } from "../playback";
import { turning } from "../playing";
import { Handle, Pin, toward } from "./marks";
import { movingId } from "./TokenLayer";

const ARC_HEXES = 1.45;
const SIXTH = Math.PI / 3;

const facingOf = ({ id, facing }: TokenView) =>
  ((id === actor.value?.id ? turning.value : null) ?? facing) * SIXTH;

/** Which way everyone faces, in a game where that matters, and the arcs of whoever is looked at. */
export function FacingLayer() {
  const { game, tokens, options } = staged.value;
  if (!game.arcs.length) return null;
  const pointedAt = (pinned.value ?? hovered.value)?.target;
  const focus =
    lookUp(tokens, turning.value === null ? String(pointedAt) : null) ??
    lookUp(tokens, actor.value?.id ?? inspected.value);
  const arcs = game.arcs.map(({ label, ends }) => ({
    label,
    degrees: ends ? Number(options[ends]) : 180,
  }));
  const noses = Object.values(tokens)
    .filter(({ id }) => id !== movingId.value)
    .map((token) => {
      const [middle, facing, rim] = [centre(token.at), facingOf(token), 0.46 * token.size];
      const spread = 0.45 / Math.sqrt(token.size);
      const corners = [
        toward(middle, facing - spread, rim),
        toward(middle, facing, rim + 0.26 * Math.sqrt(token.size)),
        toward(middle, facing + spread, rim),
      ];
      return `${polyline(corners)}Z`;
    });
  return (
    <g class="facing">
      {focus && !drag.value && !isReplaying.value && (
        <Arcs
          arcs={arcs}
          at={centre(focus.at)}
          radius={ARC_HEXES + girthOf(focus)}
          facing={facingOf(focus)}
          isNamed={focus.id !== actor.value?.id || turning.value !== null}
        />
      )}
      <path class="nose" d={noses.join("")} />
    </g>
  );
}

/** It is drawn above the tokens, because it usually lies over a neighbour. */
export function FacingHandle() {
  const { game, tokens } = staged.value;
  const own = lookUp(tokens, actor.value?.id);
  if (!game.arcs.length || !own || aimed.value || drag.value || standstill.value) return null;
  if (isOnlooker.value || tool.value !== "select") return null;
  return (
    <g class="facing">
      <Handle kind="face" from={centre(own.at)} angle={facingOf(own)} hexes={0.62 + girthOf(own)} />
    </g>
  );
}

function Arcs({
  arcs,
  at,
  radius,
  facing,
  isNamed,
}: {
  arcs: { label: string; degrees: number }[];
  at: Point;
  radius: number;
  facing: number;
  isNamed: boolean;
}) {
  const rim = (degrees: number, hexes = radius) =>
    toward(at, facing + (degrees * Math.PI) / 180, hexes);
  return (
    <>
      {arcs.flatMap(({ label, degrees }, index) => {
        const start = arcs[index - 1]?.degrees ?? 0;
        // The first arc runs across the facing and the last across the back, so each is one piece.
        const pieces =
          start === 0
            ? [[-degrees, degrees]]
            : degrees === 180
              ? [[start, 360 - start]]
              : [
                  [start, degrees],
                  [-degrees, -start],
                ];
        return pieces.map(([from, to]) => (
          <g key={from}>
            <path
              class="arc"
              fill-opacity={0.06 + 0.14 * index}
              d={`${polyline([at, rim(from!)])}A${radius} ${radius} 0 0 1 ${rim(to!).join(" ")}Z`}
            />
            {isNamed && (
              <Pin point={rim((from! + to!) / 2, radius - 0.35)}>
                <text y={4}>{label}</text>
              </Pin>
            )}
          </g>
        ));
      })}
    </>
  );
}
