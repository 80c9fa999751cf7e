import { EyeOff } from "lucide-preact";
import { game } from "../../games";
import { colourOf, iconOf, initials, pictureAt } from "../../parts/Emblem";
import { actorId, controls, lookUp } from "../../table/focus";
import { drag, route } from "../../table/moving";
import type { Point, TokenView } from "../../wire";
import { centre, hexPath, keyOf } from "../hexes";
import { inMotion, staged } from "../playback";
import { at, Pin } from "./marks";

const LONGEST_NAME = 18;
const LONGEST_CROWDED_NAME = 6;
const RING = 2 * Math.PI * 45;
const ROUGHLY = { unhurt: 1, hurt: 2 / 3, "badly hurt": 1 / 3, down: 0 };

export const spoken = (condition: string) => condition.replaceAll("_", " ");

export function TokenLayer() {
  const { tokens, clock, objects } = staged.value;
  const taken = new Set(Object.values(tokens).map((token) => keyOf(token.at)));
  const motion = inMotion.value;
  const flying = lookUp(tokens, motion?.id);
  const thrown = lookUp(objects, motion?.id);
  const carried = lookUp(tokens, drag.value?.id);
  return (
    <g>
      {Object.values(tokens).map((token) => (
        <Token
          key={token.id}
          token={token}
          isActing={clock?.acting === token.id}
          isActor={actorId.value === token.id}
          isAway={token === flying && !motion?.ghost}
        />
      ))}
      {Object.values(tokens).map(
        (token) =>
          token !== flying &&
          (!route.value || controls(token)) && (
            <Name
              key={token.id}
              token={token}
              isCrowded={[-1, 1].some((step) =>
                taken.has(keyOf([token.at[0] + step, token.at[1]])),
              )}
            />
          ),
      )}
      {motion && flying && (
        <Face token={flying} point={motion.at} spin={motion.spin} ghost={motion.ghost} />
      )}
      {motion && thrown && (
        <g transform={`${at(motion.at)} rotate(${motion.spin})`}>
          <path class="thrown" d={hexPath([0, 0], 0.75)} fill={thrown.colour ?? "#a88a5c"} />
        </g>
      )}
      {carried && <Face token={carried} point={centre(drag.value!.to)} ghost />}
    </g>
  );
}

function Token(props: { token: TokenView; isActing: boolean; isActor: boolean; isAway: boolean }) {
  const { token, isActing, isActor, isAway } = props;
  const [x, y] = centre(token.at);
  const states = [...(token.hidden ? ["hidden"] : []), ...token.conditions];
  const icons = { ...game.value.badges, hidden: EyeOff };
  const badges = states.flatMap((state) => lookUp(icons, state) ?? []);
  const classes = { token: true, mine: controls(token), hidden: token.hidden, away: isAway };
  return (
    <g
      class={Object.entries(classes)
        .flatMap(([name, on]) => (on ? name : []))
        .join(" ")}
      role="img"
      aria-label={[token.name, token.health, ...states.map(spoken)].join(", ")}
      data-token={token.id}
      data-at={token.at.join()}
    >
      {(isActing || isActor) && (
        <circle class={isActing ? "acting" : "actor"} cx={x} cy={y} r={0.58} />
      )}
      <Face token={token} point={[x, y]} />
      <g transform={`${at([x, y])} scale(0.01)`}>
        {badges.map((Icon, index) => (
          <g
            key={index}
            class="badge"
            transform={`rotate(${index * 50}) translate(34 -34) rotate(${index * -50})`}
          >
            <circle r={19} />
            <Icon x={-13} y={-13} size={26} strokeWidth={2.6} />
          </g>
        ))}
      </g>
    </g>
  );
}

function Name({
  token: { name, at, altitude },
  isCrowded,
}: {
  token: TokenView;
  isCrowded: boolean;
}) {
  const longest = isCrowded ? LONGEST_CROWDED_NAME : LONGEST_NAME;
  const [x, y] = centre(at);
  return (
    <Pin point={[x, y + 0.5]}>
      <text class="name" y={9}>
        {name.length > longest ? `${name.slice(0, longest - 1)}…` : name}
        {altitude > 0 && <tspan class="altitude"> ▲{+altitude.toFixed(1)}</tspan>}
      </text>
    </Pin>
  );
}

function Face(props: { token: TokenView; point: Point; spin?: number; ghost?: boolean }) {
  const { token, point, spin = 0, ghost } = props;
  const Icon = iconOf(token);
  const [vital] = game.value.vitals(token);
  const left = vital
    ? Math.max(0, Math.min(1, vital.value / vital.most || 0))
    : ROUGHLY[token.health];
  const isProne = token.conditions.includes("prone");
  const lift = Math.min(token.altitude, 4) * 7;
  return (
    <g
      class={`face ${ghost ? "ghost" : ""} ${token.health === "down" ? "down" : ""}`}
      transform={`${at(point)} scale(0.01)`}
    >
      <circle class="shadow" cx={3 + lift} cy={6 + lift * 1.5} r={46} />
      <g transform={`rotate(${spin})${isProne ? " scale(1 0.72)" : ""}`}>
        <circle class="rim" r={49} />
        <circle
          class={left > 0.4 ? "life" : "life low"}
          r={45}
          stroke-dasharray={`${left * RING} ${RING}`}
          transform="rotate(-90)"
        />
        <circle class="disc" r={38} fill={colourOf(token)} />
        <g transform={isProne ? "rotate(-75)" : undefined}>
          {token.portrait ? (
            <image
              class="portrait"
              href={pictureAt(token.portrait)}
              x={-36}
              y={-36}
              width={72}
              height={72}
            />
          ) : Icon ? (
            <Icon x={-25} y={-25} size={50} strokeWidth={2.3} />
          ) : (
            <text y={13}>{initials(token)}</text>
          )}
        </g>
      </g>
    </g>
  );
}
