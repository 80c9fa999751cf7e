/** The part of the notebook that is there while it is shut: what is open, the pins and handouts. */
import { batch, computed, effect, signal } from "@preact/signals";
import { surfaceOn } from "../../map/storeys";
import { hexAt } from "../../map/geometry/hexes";
import type { PointerTool } from "../../map/PointerTool";
import { shownStorey } from "../../map/shownStorey";
import { connectionStatus, notebookChanges } from "../../state/connection";
import { tool, viewKey } from "../../state/focus";
import { changeNotebook, readNotebook } from "../../state/notebookApi";
import { storageKey } from "../../state/storageKey";
import { table, tableOrNull, viewpoint } from "../../state/view";
import { dependOn } from "../../ui/dependOn";
import { showError } from "../../ui/toasts";
import type { NotebookOverview } from "../../wire";

const EXPLORING_MS = 1500;

export const showsNotebook = signal(false);
/** The id of the page that is open in the notebook. */
export const openPageId = signal<string | null>(null);
/** The id of the page that is in front of this player, on its own. */
export const handoutId = signal<string | null>(null);
/** Pictures that were dropped on the table, and wait to be told what they are. */
export const droppedPictures = signal<File[]>([]);

const overview = signal<NotebookOverview | null>(null);
const mapId = computed(() => tableOrNull.value?.map_id);
const fogMode = computed(() => tableOrNull.value?.map.fog);

export const pins = computed(() => {
  const known = overview.value;
  return known && known.map === mapId.value ? known.pins : [];
});

export function openPage(id: string | null): void {
  batch(() => {
    openPageId.value = id;
    showsNotebook.value = true;
  });
}

let requestCount = 0;

async function refresh(): Promise<void> {
  const number = ++requestCount;
  const map = mapId.peek() ?? "";
  const answer = await readNotebook<NotebookOverview>("overview", { map }).catch(() => null);
  if (!answer || number !== requestCount) return;
  overview.value = answer;
  const { handout } = answer;
  const lastSeen = Number(localStorage.getItem(storageKey("handout")));
  if (handout && handout.shown_at > lastSeen && !viewpoint.peek().as)
    handoutId.value = handout.page;
}

/** Closes the handout. Until then a reload opens it again. */
export function putHandoutAway(): void {
  const shownAt = overview.peek()?.handout?.shown_at;
  handoutId.value = null;
  if (shownAt) localStorage.setItem(storageKey("handout"), String(shownAt));
}

const explored = computed(() => tableOrNull.value?.explored);
const floors = computed(() => tableOrNull.value?.map.floors);

/** Keeps the pins and the handout up to date. Returns a function that stops. */
export function watchNotebook(): () => void {
  let timer: number | undefined;
  const stops = [
    effect(() => {
      dependOn(notebookChanges, viewKey, fogMode);
      if (connectionStatus.value === "live") void refresh();
    }),
    effect(() => {
      dependOn(explored, floors, shownStorey);
      if (overview.peek()?.may_find_pins)
        timer ??= window.setTimeout(() => {
          timer = undefined;
          void refresh();
        }, EXPLORING_MS);
    }),
  ];
  return () => stops.forEach((stop) => stop());
}

/** Pins the notebook's open page where the GM clicks. */
export const pinTool: PointerTool = {
  click(point) {
    const { map, map_id } = table.value;
    const at = hexAt(point);
    const pin = { map: map_id, at, height: surfaceOn(map, shownStorey.value, at) };
    return changeNotebook("pin", { id: openPageId.value, pin }).then(
      () => (tool.value = "select"),
      showError,
    );
  },
};
