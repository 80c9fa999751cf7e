import { computed } from "@preact/signals";
import { ArrowDown, ArrowUp, EyeOff, Sparkles } from "lucide-preact";
import { game } from "../../../games";
import { clamp } from "../../../ui/clamp";
import { initials, pictureUrl } from "../../../ui/Emblem";
import { colourOf, iconOf } from "../../../ui/looks";
import { type SideMark, sideMarks } from "../../../map/sideMarks";
import { lookUp } from "../../../ui/lookUp";
import { actorId, controls } from "../../../state/focus";
import { drag } from "../movement";
import type { Point, TokenView } from "../../../wire";
import { centre, hexPath } from "../../../map/geometry/hexes";
import { inMotion, movingId, shownTable } from "../../../map/playback";
import { uprightAt } from "../../../map/markers";
import { withSpaces } from "../../../ui/text";
import { clearanceOf } from "../../../map/geometry/floorIndex";
import { sideOfShownStorey, type StoreySide } from "../../../map/shownStorey";
import { spotOf, tokenSpots } from "../../../map/tokenSpots";

const RING = 2 * Math.PI * 45;
const HEALTH_FRACTIONS = { unhurt: 1, hurt: 2 / 3, "badly hurt": 1 / 3, down: 0 };

const tokens = computed(() => shownTable.value.tokens);
const marks = computed(() => sideMarks(Object.values(tokens.value)));
const actingId = computed(() => shownTable.value.clock?.acting);
const isGhost = computed(() => inMotion.value?.ghost);

/**
 * Draws the tokens. Moving ones are drawn separately, so that the rest are not rendered on each
 * frame.
 */
export function TokenLayer() {
  return (
    <g>
      {tokenSpots.value.map(({ token, point: [x, y], scale, side, isInside }) => (
        <Token
          key={token.id}
          {...{ token, x, y, scale, side, isInside }}
          mark={marks.value.get(token.side)}
          isActing={actingId.value === token.id}
          isActor={actorId.value === token.id}
          isAway={token.id === movingId.value && !isGhost.value}
        />
      ))}
      <MovingTokens />
    </g>
  );
}

function MovingTokens() {
  const motion = inMotion.value;
  const side = motion?.height === undefined ? null : sideOfShownStorey(motion.height);
  const flying = lookUp(tokens.value, motion?.id);
  const thrown = lookUp(shownTable.value.objects, motion?.id);
  const carried = lookUp(tokens.value, drag.value?.id);
  return (
    <>
      {motion && flying && (!side || spotOf(flying.id)?.side) && (
        <Face token={flying} point={motion.at} spin={motion.spin} ghost={motion.ghost || !!side} />
      )}
      {motion && thrown && (
        <g transform={`${uprightAt(motion.at)} rotate(${motion.spin})`}>
          <path class="thrown" d={hexPath([0, 0], 0.75)} fill={thrown.colour ?? "#a88a5c"} />
        </g>
      )}
      {carried && <Face token={carried} point={centre(drag.value!.to)} ghost />}
    </>
  );
}

/** Returns a token's diameter in hexes. A large token's is reduced, to fit inside its hexes. */
export const diameterOf = ({ size }: TokenView) => 1 + (size - 1) * 0.87;

interface TokenProps {
  token: TokenView;
  x: number;
  y: number;
  scale: number;
  side: StoreySide;
  isInside: boolean;
  mark?: SideMark;
  isActing: boolean;
  isActor: boolean;
  isAway: boolean;
}

function Token(props: TokenProps) {
  const { token, x, y, scale, side, isInside, mark, isActing, isActor, isAway } = props;
  const states = [...(token.hidden ? ["hidden"] : []), ...token.conditions];
  const icons = { ...game.value.badges, hidden: EyeOff };
  const badges = states.flatMap((state) => lookUp(icons, state) ?? []);
  if (token.effects.some(({ is_usual }) => !is_usual)) badges.push(Sparkles);
  const effects = token.effects.map(({ label }) => label);
  const rim = 34 * diameterOf(token);
  const apart = 50 / diameterOf(token);
  const classes = {
    token: true,
    mine: controls(token),
    hidden: token.hidden,
    away: isAway,
    below: side === "below",
    inside: isInside,
  };
  return (
    <g
      class={Object.entries(classes)
        .flatMap(([name, on]) => (on ? name : []))
        .join(" ")}
      role="img"
      aria-label={[
        token.name,
        token.health,
        ...(token.side ? [] : ["bystander"]),
        ...states.map(withSpaces),
        ...effects,
        ...(side ? [side] : []),
      ].join(", ")}
      data-token={token.id}
      data-side={side ?? undefined}
      data-at={token.at.join()}
    >
      {(isActing || isActor) && (
        <circle
          class={isActing ? "acting" : "actor"}
          cx={x}
          cy={y}
          r={(diameterOf(token) * scale) / 2 + 0.08}
        />
      )}
      <Face token={token} point={[x, y]} scale={scale} mark={mark} />
      <g transform={`${uprightAt([x, y])} scale(${scale / 100})`}>
        {side && <StoreyMark side={side} diameter={diameterOf(token)} />}
        {badges.map((Icon, index) => (
          <g
            key={index}
            class="badge"
            transform={`rotate(${index * -apart}) translate(${rim} ${-rim}) rotate(${index * apart})`}
          >
            <circle r={19} />
            <Icon x={-13} y={-13} size={26} strokeWidth={2.6} />
          </g>
        ))}
      </g>
    </g>
  );
}

/** Marks a token that is above or below the storey shown. */
function StoreyMark({ side, diameter }: { side: StoreySide; diameter: number }) {
  const Arrow = side === "above" ? ArrowUp : ArrowDown;
  return (
    <>
      <circle class="storey-ring" r={50 * diameter + 6} />
      <g
        class="badge storey"
        transform={`translate(${(side === "above" ? 38 : -38) * diameter} ${38 * diameter})`}
      >
        <circle r={24} />
        <Arrow x={-17} y={-17} size={34} strokeWidth={3.2} />
      </g>
    </>
  );
}

function Face(props: {
  token: TokenView;
  point: Point;
  scale?: number;
  spin?: number;
  ghost?: boolean;
  mark?: SideMark;
}) {
  const { token, point, scale = 1, spin = 0, ghost, mark = marks.peek().get(token.side) } = props;
  const Icon = iconOf(token);
  const [vital] = game.value.vitals(token);
  const left = vital ? clamp(vital.value / vital.max || 0, 0, 1) : HEALTH_FRACTIONS[token.health];
  const isProne = token.conditions.includes("prone");
  const lift = Math.min(token.altitude && clearanceOf(shownTable.value.map, token), 4) * 7;
  return (
    <g
      class={`face ${ghost ? "ghost" : ""} ${token.health === "down" ? "down" : ""}`}
      transform={`${uprightAt(point)} scale(${(diameterOf(token) * scale * (mark ? 0.9 : token.side ? 1 : 0.8)) / 100})`}
    >
      <circle class="shadow" cx={3 + lift} cy={6 + lift * 1.5} r={46} />
      <g transform={`rotate(${spin})${isProne ? " scale(1 0.72)" : ""}`}>
        {mark && <path class="side-mark" d={mark.path} fill={mark.fill} />}
        <circle class="rim" r={49} />
        <circle
          class={left > 0.4 ? "life" : "life low"}
          r={45}
          stroke-dasharray={`${left * RING} ${RING}`}
          transform="rotate(-90)"
        />
        {!token.side && <circle class="bystander" r={45} />}
        <circle class="disc" r={38} fill={colourOf(token)} />
        <g transform={isProne ? "rotate(-75)" : undefined}>
          {token.portrait ? (
            <image
              class="portrait"
              href={pictureUrl(token.portrait)}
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
