import { computed } from "@preact/signals";
import { DoorClosed, DoorOpen, EyeOff, Lock } from "lucide-preact";
import { clamp } from "../../../ui/clamp";
import { doorsInReach } from "../doors";
import { isGm, isReplaying } from "../../../state/view";
import type { Point, Wall } from "../../../wire";
import { isSmashed } from "../../../map/art/doors";
import { camera } from "../../../map/camera";
import { between } from "../../../map/geometry/points";
import { hexAt, polyline } from "../../../map/geometry/hexes";
import { shownTable } from "../../../map/playback";
import { Pin } from "../../../map/markers";
import { isOnShownStorey, isRoofed } from "../../../map/shownStorey";

/** The least zoom at which door marks are drawn. Below it they would hide walls and tokens. */
const MIN_MARKED_HEX_PIXELS = 16;
const BUTTON_PIXELS = 12;

const walls = computed(() => shownTable.value.map.walls);
const isZoomedIn = computed(() => camera.value.k >= MIN_MARKED_HEX_PIXELS);
const buttonScale = computed(() => clamp((camera.value.k * 0.3) / BUTTON_PIXELS, 0.6, 1));

const NO_BUTTONS: Point[] = [];

/** The positions of the door buttons, which names must not cover. */
export const doorButtonPoints = computed(() => {
  const doors = isZoomedIn.value && !isReplaying.value ? doorsInReach.value : [];
  return doors.length ? doors.map(({ at }) => at) : NO_BUTTONS;
});

const lines = (doors: Wall[]) => doors.map(({ from, to }) => polyline([from, to])).join("");

/** Marks secret and locked doors for the GM. */
export function DoorMarks() {
  if (!isGm.value) return null;
  const doors = Object.values(walls.value).filter(
    (wall) =>
      wall.kind === "door" &&
      (wall.secret || wall.state === "locked") &&
      !isSmashed(wall) &&
      isOnShownStorey(wall) &&
      !isRoofed(hexAt(between(wall.from, wall.to, 0.5))),
  );
  const secrets = doors.filter(({ secret }) => secret);
  return (
    <g>
      <path class="secret-door" d={lines(secrets)} />
      <path
        class="locked-door"
        d={isZoomedIn.value ? "" : lines(doors.filter(({ secret }) => !secret))}
      />
      {isZoomedIn.value &&
        doors.map(({ id, from, to, secret, state }) => {
          const icons = [...(secret ? [EyeOff] : []), ...(state === "locked" ? [Lock] : [])];
          const words = [secret && "Secret", state === "locked" && "Locked"].filter(Boolean);
          return (
            <Pin key={id} point={between(from, to, 0.5)}>
              <g
                class={secret ? "door-mark secret" : "door-mark"}
                role="img"
                aria-label={`${words.join(", ")} door`}
              >
                <rect
                  x={-2 - 8 * icons.length}
                  y={-10}
                  width={4 + 16 * icons.length}
                  height={20}
                  rx={10}
                />
                {icons.map((Icon, n) => (
                  <Icon key={n} x={16 * n - 8 * icons.length + 1.5} y={-6.5} size={13} />
                ))}
              </g>
            </Pin>
          );
        })}
    </g>
  );
}

export function DoorButtons() {
  if (!isZoomedIn.value) return null;
  return (
    <g>
      {doorsInReach.value.map(({ door, at }) => {
        const [Icon, verb] = door.state === "open" ? [DoorClosed, "Shut"] : [DoorOpen, "Open"];
        return (
          <Pin key={door.id} point={at}>
            <g class="door-button" data-door={door.id} transform={`scale(${buttonScale.value})`}>
              <title>{`${verb} the ${door.name || "door"}`}</title>
              <circle r={BUTTON_PIXELS} />
              <Icon x={-8} y={-8} size={16} />
            </g>
          </Pin>
        );
      })}
    </g>
  );
}
