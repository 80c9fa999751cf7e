/** Decides which tokens the storey shown draws, and where in their hexes. */
import { computed, signal } from "@preact/signals";
import { actionMenu, actorId, controls } from "../state/focus";
import { isGm } from "../state/view";
import type { Point, TokenView } from "../wire";
import { offsetOnScreen } from "./camera";
import { heightOf, HEIGHT_TOLERANCE, isGlass, unbrokenFloorsAt } from "./geometry/floorIndex";
import { centre, keyOf } from "./geometry/hexes";
import { polar, TAU } from "./geometry/points";
import { shownTable } from "./playback";
import {
  hasStoreys,
  isRoofed,
  shownStorey,
  sideOfShownStorey,
  type StoreySide,
} from "./shownStorey";

/** The size of a token on another storey, and of one that has moved aside, against a whole one. */
const OFF_STOREY_SCALE = 0.8;
const ASIDE_SCALE = 0.58;
const ASIDE_HEXES = 0.5;

export interface TokenSpot {
  token: TokenView;
  point: Point;
  scale: number;
  side: StoreySide;
  /** Whether it has left the middle of its hex to another token. */
  isAside: boolean;
  /** Whether a roof is drawn over it. */
  isInside: boolean;
}

/** The tokens that an action involves. They are drawn whatever floors lie between. */
export const involvedIds = signal<string[]>([]);

const tokens = computed(() => shownTable.value.tokens);
/** Whether the server sends only the tokens that this seat's characters can see. */
const areAllSeen = computed(() => !isGm.value && shownTable.value.map.fog === "sight");

/** Returns whether an opaque floor lies straight between a token and a height. */
function isFloorBetween(token: TokenView, height: number): boolean {
  const { map } = shownTable.value;
  const feet = heightOf(map, token) + HEIGHT_TOLERANCE;
  const [low, high] = [Math.min(feet, height), Math.max(feet, height)];
  return unbrokenFloorsAt(map, token.at).some(
    (floor) => !isGlass(floor) && low <= floor.elevation && floor.elevation < high,
  );
}

const isUnderRoof = (token: TokenView) => isRoofed(token.at) && isFloorBetween(token, Infinity);

const isSeenFromHere = (token: TokenView) =>
  areAllSeen.value ||
  token.id === actorId.value ||
  (!isGm.value && controls(token)) ||
  involvedIds.value.includes(token.id) ||
  !!actionMenu.value?.in_view.includes(token.id) ||
  (isRoofed(token.at) ? !isUnderRoof(token) : !isFloorBetween(token, shownStorey.value.high));

/** Leaves one token in the middle of a hex. Those above it go up and right, and those below down. */
function spreadOut(stack: TokenSpot[]): TokenSpot[] {
  const rank = ({ token, side }: TokenSpot) =>
    (side ? 1000 : 0) + (side === "below" ? -1 : 1) * token.altitude;
  const [first, ...others] = stack.sort((a, b) => rank(a) - rank(b)) as [TokenSpot, ...TokenSpot[]];
  const placed = { above: 0, below: 0 };
  return [
    first,
    ...others.map((spot) => {
      const way = spot.token.altitude < first.token.altitude ? "below" : "above";
      const angle = ((way === "above" ? -0.125 : 0.375) + placed[way]++ / 6) * TAU;
      const [x, y] = polar(angle, ASIDE_HEXES * first.token.size);
      return {
        ...spot,
        point: offsetOnScreen(spot.point, x, y),
        scale: ASIDE_SCALE,
        isAside: true,
      };
    }),
  ];
}

/** The tokens to draw, in the order of drawing. */
export const tokenSpots = computed((): TokenSpot[] => {
  const spots = Object.values(tokens.value)
    .sort((a, b) => b.size - a.size)
    .map((token) => {
      const side = sideOfShownStorey(token);
      return {
        token,
        side,
        isAside: false,
        isInside: isUnderRoof(token),
        point: centre(token.at),
        scale: side ? OFF_STOREY_SCALE : 1,
      };
    });
  if (!hasStoreys.value) return spots;
  const drawn = spots.filter(({ token, side }) => !side || isSeenFromHere(token));
  const stacks = new Map<string, TokenSpot[]>();
  for (const spot of drawn) {
    const key = keyOf(spot.token.at);
    stacks.set(key, [...(stacks.get(key) ?? []), spot]);
  }
  const width = ({ token, scale }: TokenSpot) => token.size * scale;
  return [...stacks.values()].flatMap(spreadOut).sort((a, b) => width(b) - width(a));
});

export const spotOf = (id: unknown) => tokenSpots.value.find(({ token }) => token.id === id);
