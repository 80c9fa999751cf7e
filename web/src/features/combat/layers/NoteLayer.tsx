/**
 * Draws the labels on the map while aiming or moving. They are placed together, so that none
 * overlap.
 */
import { distanceText } from "../../../state/distances";
import { computed, untracked } from "@preact/signals";
import { attackPreview } from "../aiming";
import { isReplaying } from "../../../state/view";
import { drag, route } from "../movement";
import type { AttackPreview, FoePreview, Point } from "../../../wire";
import { offsetOnScreen, paneSize, toScreen } from "../../../map/camera";
import { between, type Box, heading, polar, TAU, toward } from "../../../map/geometry/points";
import { centre, polyline } from "../../../map/geometry/hexes";
import { landingLabels } from "./AimLayer";
import { shownArcs } from "./FacingLayer";
import { percent, Pin, Tag } from "../../../map/markers";
import { routeTag } from "./MoveLayer";
import { isClear, LabelLayout, textWidth } from "../../../map/labelLayout";
import { spotOf, tokenSpots } from "../../../map/tokenSpots";

const MAX_HAZARDS = 3;
const TAG_PIXELS = 23;
/** The distances to try between a label and its subject, in pixels. */
const GAPS = [0, 14, 30, 50, 75, 105];
/** The directions to try, in twelfths of a turn from east. Below and above come first. */
const BEARINGS = [3, 9, 2, 4, 8, 10, 0, 6, 1, 5, 7, 11];

interface Note {
  kind: "hazard" | "outlook" | "range" | "arc";
  /** A number that is shown in bold before the text. */
  figure?: string;
  text: string;
  /** The positions to try, best first. */
  places?: Point[];
  /**
   * The label's subject. Without `places`, the label goes as near to it as possible, joined by a
   * line.
   */
  about?: { point: Point; radius: number };
}

function aimNotes({ start, end, range, cover, fan }: AttackPreview): Note[] {
  const hazards = (fan?.hazards ?? [])
    .filter(({ chance }) => chance >= 0.005)
    .slice(0, MAX_HAZARDS)
    .map(({ point, text, chance }): Note => {
      return { kind: "hazard", figure: percent(chance), text, about: { point, radius: 0.4 } };
    });
  const text = `${distanceText(range)}${cover ? ` · ${cover}% cover` : ""}`;
  const places = [0.5, 0.4, 0.6, 0.3, 0.7].map((share) => between(start, end, share));
  return range > 2 ? [...hazards, { kind: "range", text, places }] : hazards;
}

/** Returns the label with a foe's range and cover from the hex under the pointer. */
function foeNotes({ target, range, cover, own_cover }: FoePreview): Note[] {
  const foe = spotOf(target);
  if (!foe) return [];
  const shot = cover >= 100 ? "no shot" : cover ? `${cover}% cover` : "clear";
  const own = own_cover > 0 && own_cover + cover < 200 ? ` · you ${own_cover}%` : "";
  const text = `${distanceText(range)} ${shot}${own}`;
  return [
    {
      kind: "outlook",
      text,
      about: { point: foe.point, radius: foe.token.size * foe.scale * 0.45 },
    },
  ];
}

function arcNotes(): Note[] {
  if (!shownArcs.value?.isNamed) return [];
  const { at, radius, pieces } = shownArcs.value;
  return pieces.map(({ label, from, to }) => ({
    kind: "arc",
    text: label,
    places: [0.5, 0.25, 0.75].flatMap((share) =>
      [radius - 0.35, radius].map((hexes) => toward(at, from + (to - from) * share, hexes)),
    ),
  }));
}

function sizeOfNote({ kind, figure, text }: Note): Point {
  if (kind === "arc") return [textWidth(text, 11) + 4, 13];
  return [textWidth(figure ? `${figure} ${text}` : text, figure ? 12 : 11) + 16, TAG_PIXELS];
}

function placesRound({ point, radius }: NonNullable<Note["about"]>, size: Point, zoom: number) {
  return GAPS.flatMap((gap) =>
    BEARINGS.map((bearing) => {
      const way = polar((bearing * TAU) / 12);
      const [x, y] = way.map((share, n) => share * (radius + (gap + size[n]! / 2) / zoom));
      return offsetOnScreen(point, x!, y!);
    }),
  );
}

function isOnPane(place: Point, size: Point): boolean {
  const pixel = untracked(() => toScreen(place));
  const pane = paneSize.peek();
  return pixel.every((at, n) => at >= size[n]! / 2 && at <= pane[n]! - size[n]! / 2);
}

const NONE = { placed: [], taken: [] };

/**
 * The placed labels, most important first. The range and the arcs' names are left out if there is
 * no room.
 */
export const notes = computed((): { placed: (Note & { place: Point })[]; taken: Box[] } => {
  if (isReplaying.value) return NONE;
  const aim = attackPreview.value?.aim;
  const way = drag.value && !drag.value.isPlacement && route.value?.ok ? route.value.result : null;
  const all = [
    ...(aim ? aimNotes(aim) : []),
    ...(way?.outlooks.flatMap(foeNotes) ?? []),
    ...arcNotes(),
  ];
  if (!all.length && !aim && !routeTag.value) return NONE;

  const layout = new LabelLayout(tokenSpots.value);
  const keepOff = (point: Point, size: Point, lift = 0) =>
    layout.labels.push(layout.boxAt(point, [0, lift], size));
  layout.labels.push(...landingLabels.value.taken);
  if (drag.value) keepOff(centre(drag.value.to), [layout.zoom, layout.zoom]);
  if (routeTag.value) keepOff(routeTag.value.point, routeTag.value.size, routeTag.value.lift);

  const placed = all.flatMap((note) => {
    const size = sizeOfNote(note);
    const places = note.places ?? placesRound(note.about!, size, layout.zoom);
    const candidates = places
      .sort((a, b) => Number(isOnPane(b, size)) - Number(isOnPane(a, size)))
      .map((place) => ({ ...note, place, box: layout.boxAt(place, [0, 0], size) }));
    const lastResort = note.about && candidates.find(({ box }) => isClear(box, layout.labels));
    return layout.place(candidates, lastResort) ?? [];
  });
  return { placed, taken: layout.labels };
});

export function NoteLayer() {
  return (
    <g>
      {notes.value.placed.map(
        ({ kind, about, place }, index) =>
          about && (
            <path
              key={index}
              class={kind === "hazard" ? "leader hot" : "leader"}
              d={polyline([toward(about.point, heading(about.point, place), about.radius), place])}
            />
          ),
      )}
      {notes.value.placed.map(({ kind, figure, text, place }, index) => (
        <g key={index} class={`note ${kind}`}>
          {kind === "arc" ? (
            <Pin point={place}>
              <text y={4}>{text}</text>
            </Pin>
          ) : (
            <Tag point={place} tone={figure ? "small hot" : "small"}>
              {figure && <b>{figure} </b>}
              {text}
            </Tag>
          )}
        </g>
      ))}
    </g>
  );
}
