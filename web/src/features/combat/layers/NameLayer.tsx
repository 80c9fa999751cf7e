import { inUnits } from "../../../state/distances";
import { computed } from "@preact/signals";
import { controls } from "../../../state/focus";
import { route } from "../movement";
import type { Point, TokenView } from "../../../wire";
import { offsetOnScreen, camera } from "../../../map/camera";
import { movingId, shownTable } from "../../../map/playback";
import { doorButtonPoints } from "./DoorLayer";
import { Pin } from "../../../map/markers";
import { notes } from "./NoteLayer";
import { isClear, LabelLayout, textWidth } from "../../../map/labelLayout";
import { diameterOf } from "./TokenLayer";
import {
  clearanceOf,
  HEIGHT_TOLERANCE,
  heightOf,
  surfacesAt,
} from "../../../map/geometry/floorIndex";
import { SIDE_ARROWS, storeys } from "../../../map/shownStorey";
import { storeyAt } from "../../../map/storeys";
import { type TokenSpot, tokenSpots } from "../../../map/tokenSpots";

const LONG = 18;
const SHORT = 10;
const FONT_PIXELS = 11;
const LINE_PIXELS = 12;
/**
 * The least zoom at which every token in a crowd is named. Below it the names would hide the map.
 */
const MIN_NAMED_HEX_PIXELS = 18;
const CROWD = 30;
const DOOR_BUTTON: Point = [20, 20];
/** Below, above, right and left. */
const SIDES: Point[] = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];

const actingId = computed(() => shownTable.value.clock?.acting);
const isRouting = computed(() => !!route.value);
const isZoomedOut = computed(() => camera.value.k < MIN_NAMED_HEX_PIXELS);

const truncate = (most: number, name: string) =>
  [...name].length > most ? `${[...name].slice(0, most - 1).join("")}…` : name;

/** Returns how far a token is in the air, or the storey that it is on if that is not shown. */
function altitudeText({ token, side, isInside }: TokenSpot): string {
  const { map } = shownTable.value;
  const clearance = token.altitude && clearanceOf(map, token);
  if (clearance > 0) return ` ▲${inUnits(Number(clearance.toFixed(1)))}`;
  const height = heightOf(map, token);
  const isFloorUnseen = token.on_floor && height > surfacesAt(map, token.at)[0]! + HEIGHT_TOLERANCE;
  if (isFloorUnseen && side !== "below") return " ▲upstairs";
  if (!side) return isInside ? " inside" : "";
  return ` ${SIDE_ARROWS[side]}${storeyAt(storeys.value, height).name}`;
}

/**
 * Returns a name's distance from its token's centre. At the sides it leaves room for the facing
 * mark.
 */
const rimOf = ({ token, scale }: TokenSpot, [right]: Point) =>
  (diameterOf(token) * scale) / 2 + (right ? 0.2 : 0);

/** The placed names. A name with no room is left out, unless it also shows an altitude. */
const names = computed(() => {
  const all = tokenSpots.value;
  const layout = new LabelLayout(all);
  layout.labels.push(...doorButtonPoints.value.map((at) => layout.boxAt(at, [0, 0], DOOR_BUTTON)));
  const matters = ({ id, owner }: TokenView) => owner !== null || id === actingId.value;
  return all
    .filter(({ token }) => !isZoomedOut.value || all.length < CROWD || matters(token))
    .sort(
      ({ token: a }, { token: b }) =>
        b.altitude - a.altitude || Number(b.owner !== null) - Number(a.owner !== null),
    )
    .flatMap((spot) => {
      const { token, point } = spot;
      const altitude = altitudeText(spot);
      const candidates = [LONG, SHORT].flatMap((most) => {
        const text = truncate(most, token.name);
        const size: Point = [textWidth(text + altitude, FONT_PIXELS) + 4, LINE_PIXELS];
        return SIDES.map((side) => {
          const rim = rimOf(spot, side) * layout.zoom;
          const offset = side.map((way, axis) => way * (rim + size[axis]! / 2)) as Point;
          return { spot, text, altitude, side, box: layout.boxAt(point, offset, size) };
        });
      });
      return (
        layout.place(
          candidates,
          altitude && !spot.side && !spot.isInside ? candidates[0] : undefined,
        ) ?? []
      );
    });
});

export function NameLayer() {
  return (
    <g>
      {names.value
        .filter(
          ({ spot: { token } }) =>
            token.id !== movingId.value && (!isRouting.value || controls(token)),
        )
        .filter(({ box }) => isClear(box, notes.value.taken))
        .map(({ spot, text, altitude, side }) => (
          <Name key={spot.token.id} {...{ spot, text, altitude, side }} />
        ))}
    </g>
  );
}

function Name(props: { spot: TokenSpot; text: string; altitude: string; side: Point }) {
  const { spot, text, altitude, side } = props;
  const [right, down] = side;
  const rim = rimOf(spot, side);
  return (
    <Pin point={offsetOnScreen(spot.point, right * rim, down * rim)}>
      <text
        class="name"
        text-anchor={["end", "middle", "start"][right + 1]}
        x={right * 2}
        y={4 + (down * LINE_PIXELS) / 2}
      >
        {text}
        {altitude && <tspan class="altitude">{altitude}</tspan>}
      </text>
    </Pin>
  );
}
