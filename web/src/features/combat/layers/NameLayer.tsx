import { inUnits } from "../../../state/distances";
import { computed } from "@preact/signals";
import { controls } from "../../../state/focus";
import { route } from "../movement";
import type { Point, TokenView } from "../../../wire";
import { offsetOnScreen, camera } from "../../../map/camera";
import { centre } from "../../../map/geometry/hexes";
import { movingId, shownTable } from "../../../map/playback";
import { doorButtonPoints } from "./DoorLayer";
import { Pin } from "../../../map/markers";
import { notes } from "./NoteLayer";
import { isClear, LabelLayout, textWidth } from "../../../map/labelLayout";
import { diameterOf } from "./TokenLayer";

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

const tokens = computed(() => shownTable.value.tokens);
const actingId = computed(() => shownTable.value.clock?.acting);
const isRouting = computed(() => !!route.value);
const isZoomedOut = computed(() => camera.value.k < MIN_NAMED_HEX_PIXELS);

const truncate = (most: number, name: string) =>
  [...name].length > most ? `${[...name].slice(0, most - 1).join("")}…` : name;

const altitudeText = ({ altitude }: TokenView) =>
  altitude > 0 ? ` ▲${inUnits(Number(altitude.toFixed(1)))}` : "";

/**
 * Returns a name's distance from its token's centre. At the sides it leaves room for the facing
 * mark.
 */
const rimOf = (token: TokenView, [right]: Point) => diameterOf(token) / 2 + (right ? 0.2 : 0);

/** The placed names. A name with no room is left out, unless it also shows an altitude. */
const names = computed(() => {
  const all = Object.values(tokens.value);
  const layout = new LabelLayout(all);
  layout.labels.push(...doorButtonPoints.value.map((at) => layout.boxAt(at, [0, 0], DOOR_BUTTON)));
  const matters = ({ id, owner }: TokenView) => owner !== null || id === actingId.value;
  return all
    .filter((token) => !isZoomedOut.value || all.length < CROWD || matters(token))
    .sort((a, b) => b.altitude - a.altitude || Number(b.owner !== null) - Number(a.owner !== null))
    .flatMap((token) => {
      const candidates = [LONG, SHORT].flatMap((most) => {
        const text = truncate(most, token.name);
        const size: Point = [textWidth(text + altitudeText(token), FONT_PIXELS) + 4, LINE_PIXELS];
        return SIDES.map((side) => {
          const rim = rimOf(token, side) * layout.zoom;
          const offset = side.map((way, axis) => way * (rim + size[axis]! / 2)) as Point;
          return { token, text, side, box: layout.boxAt(centre(token.at), offset, size) };
        });
      });
      return layout.place(candidates, token.altitude > 0 ? candidates[0] : undefined) ?? [];
    });
});

export function NameLayer() {
  return (
    <g>
      {names.value
        .filter(({ token }) => token.id !== movingId.value && (!isRouting.value || controls(token)))
        .filter(({ box }) => isClear(box, notes.value.taken))
        .map(({ token, text, side }) => (
          <Name key={token.id} {...{ token, text, side }} />
        ))}
    </g>
  );
}

function Name({ token, text, side }: { token: TokenView; text: string; side: Point }) {
  const [right, down] = side;
  const rim = rimOf(token, side);
  return (
    <Pin point={offsetOnScreen(centre(token.at), right * rim, down * rim)}>
      <text
        class="name"
        text-anchor={["end", "middle", "start"][right + 1]}
        x={right * 2}
        y={4 + (down * LINE_PIXELS) / 2}
      >
        {text}
        {token.altitude > 0 && <tspan class="altitude">{altitudeText(token)}</tspan>}
      </text>
    </Pin>
  );
}
