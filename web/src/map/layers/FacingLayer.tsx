import { aimed, hovered, pinned } from "../../table/aiming";
import { actor, inspected, lookUp, standstill } from "../../table/focus";
import { drag } from "../../table/moving";
import type { Arc, Point } from "../../wire";
import { turning } from "../gestures";
import { centre, polyline } from "../hexes";
import { inMotion, staged } from "../playback";
import { Handle, Pin, toward } from "./marks";

const ARC_HEXES = 1.45;
const SIXTH = Math.PI / 3;

/** Which way everyone faces, in a game where that matters, and the arcs of whoever is looked at. */
export function FacingLayer() {
  const { game, tokens } = staged.value;
  if (!game.arcs.length) return null;
  const pointedAt = (pinned.value ?? hovered.value)?.target;
  const focus =
    lookUp(tokens, turning.value === null ? String(pointedAt) : null) ??
    lookUp(tokens, actor.value?.id ?? inspected.value);
  const facingOf = (id: string) =>
    ((id === actor.value?.id ? turning.value : null) ?? tokens[id]!.facing) * SIXTH;
  const own = lookUp(tokens, actor.value?.id);
  return (
    <g class="facing">
      {focus && !drag.value && (
        <Arcs
          arcs={game.arcs}
          at={centre(focus.at)}
          facing={facingOf(focus.id)}
          isNamed={focus !== own || turning.value !== null}
        />
      )}
      {Object.values(tokens)
        .filter(({ id }) => id !== inMotion.value?.id)
        .map(({ id, at }) => {
          const corners = [
            toward(centre(at), facingOf(id) - 0.45, 0.46),
            toward(centre(at), facingOf(id), 0.72),
            toward(centre(at), facingOf(id) + 0.45, 0.46),
          ];
          return <path key={id} class="nose" d={`${polyline(corners)}Z`} />;
        })}
      {own && !aimed.value && !drag.value && !standstill.value && (
        <Handle kind="face" from={centre(own.at)} angle={facingOf(own.id)} hexes={1.15} />
      )}
    </g>
  );
}

function Arcs({
  arcs,
  at,
  facing,
  isNamed,
}: {
  arcs: Arc[];
  at: Point;
  facing: number;
  isNamed: boolean;
}) {
  const rim = (degrees: number, hexes = ARC_HEXES) =>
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
              d={`${polyline([at, rim(from!)])}A${ARC_HEXES} ${ARC_HEXES} 0 0 1 ${rim(to!).join(" ")}Z`}
            />
            {isNamed && (
              <Pin point={rim((from! + to!) / 2, 1.1)}>
                <text y={4}>{label}</text>
              </Pin>
            )}
          </g>
        ));
      })}
    </>
  );
}
