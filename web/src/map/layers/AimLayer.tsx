import { aimed, hovered, pinned, tuning } from "../../table/aiming";
import { table } from "../../table/connection";
import { actor, lookUp } from "../../table/focus";
import type { Throw } from "../../wire";
import { centre, hexPath, polyline } from "../hexes";
import { angleOf, Handle, percent, Pin, Tag, toward } from "./marks";

const ARC_HEXES = 1.5;
const WORTH_A_FIGURE = 0.025;
const MOST_HAZARD_TAGS = 3;

/** Where a hit may send the target. It lies under the tokens. */
export function FanLayer() {
  const fan = aimed.value?.aim.fan;
  if (!fan) return null;
  return (
    <g class="fan">
      {fan.landings.map(({ at, chance }) => (
        <g key={at.join()}>
          <path d={hexPath(at, 0.92)} fill-opacity={0.2 + 0.65 * Math.sqrt(chance)} />
          {chance >= WORTH_A_FIGURE && (
            <Pin point={centre(at)}>
              <text y={4}>{percent(chance)}</text>
            </Pin>
          )}
        </g>
      ))}
    </g>
  );
}

export function AimLayer() {
  if (!aimed.value) return null;
  const { start, end, range, cover, fan, terms } = aimed.value.aim;
  const target = lookUp(table.value.tokens, String((pinned.value ?? hovered.value)?.target));
  const [ownRim, rim] = [(actor.value?.size ?? 1) / 2, (target?.size ?? 1) / 2];
  const arc = ARC_HEXES + rim - 0.5;
  const line = angleOf(start, end);
  const swung = tuning.value.toward as Throw["toward"] | undefined;
  const aim = Array.isArray(swung) ? angleOf(end, centre(swung)) : line;
  const [left, right] = [-1, 1].map((side) =>
    toward(end, line + (side * Math.PI) / 2, arc).join(" "),
  );
  const hazards =
    fan?.hazards.filter(({ chance }) => chance >= 0.005).slice(0, MOST_HAZARD_TAGS) ?? [];
  const isSteep = Math.abs(Math.sin(aim)) > 0.6;
  return (
    <g class="aim">
      <path
        class={terms.length ? "sightline" : "sightline refused"}
        d={polyline([toward(start, line, ownRim), toward(end, line, -rim)])}
      />
      <circle class="reticle" cx={end[0]} cy={end[1]} r={rim + 0.1} />
      {range > 2 && (
        <Tag point={[(start[0] + end[0]) / 2, (start[1] + end[1]) / 2]} tone="small">
          {`${range}${table.value.game.unit}`}
          {cover > 0 && ` · ${cover}% cover`}
        </Tag>
      )}
      {hazards.map(({ id, point, text, chance }, index) => {
        const side = index % 2 ? 1 : -1;
        const seat = isSteep
          ? toward(point, 0, side * 2.6)
          : toward(point, Math.PI / 2, side * (1 + index * 0.35));
        return (
          <g key={id} class="hazard">
            <path d={polyline([toward(point, angleOf(point, seat), 0.4), seat])} />

            <Tag point={seat} tone="small hot">
              <b>{percent(chance)}</b> {text}
            </Tag>
          </g>
        );
      })}
      {fan && pinned.value && typeof swung !== "string" && (
        <>
          <path class="arc" d={`M${left}A${arc} ${arc} 0 0 1 ${right}`} />
          <Handle kind="aim" from={end} angle={aim} hexes={arc} />
        </>
      )}
    </g>
  );
}
