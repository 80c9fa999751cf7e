/** Runs a rehearsal of the map on show, and keeps each map's last two results. */
import { computed, signal } from "@preact/signals";
import { callApi, request } from "../../state/api";
import { seatKey } from "../../state/connection";
import { table } from "../../state/view";
import { showError } from "../../ui/toasts";
import type { RehearsalProgress, RehearsalReport, Replay } from "../../wire";
import { playReplay } from "../replay/replay";

interface Setup {
  map: string;
  seed: number;
  counts: Record<string, number>;
}

export interface Result extends RehearsalProgress {
  report: RehearsalReport;
  setup: Setup;
}

interface MapRehearsals {
  /** How many of each token the next rehearsal has, where the GM has changed that. */
  counts: Setup["counts"];
  latest?: Result;
  previous?: Result;
}

const byMap = signal(new Map<string, MapRehearsals>());
const ofMap = (map: string) => byMap.value.get(map) ?? { counts: {} };

function update(map: string, changes: Partial<MapRehearsals>): void {
  byMap.value = new Map(byMap.value).set(map, { ...ofMap(map), ...changes });
}

export const rehearsals = computed(() => ofMap(table.value.map_id));
export const running = signal<{ played: number; fights: number; cancel: () => void } | null>(null);
export const isLoadingFight = signal(false);

export const setCount = (token: string, count: number) =>
  update(table.value.map_id, { counts: { ...rehearsals.value.counts, [token]: count } });

async function* linesOf(response: Response): AsyncGenerator<string> {
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const { done, value } = await reader.read();
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop()!;
    yield* lines.filter(Boolean);
  }
}

export async function rehearse(fights: number): Promise<void> {
  if (running.value) return;
  const { counts, latest: previous } = rehearsals.value;
  const setup = { map: table.value.map_id, seed: Math.floor(Math.random() * 1e9), counts };
  const controller = new AbortController();
  const cancel = () => controller.abort();
  running.value = { played: 0, fights, cancel };
  try {
    const response = await request(
      seatKey.value,
      "rehearse",
      { ...setup, fights },
      controller.signal,
    );
    for await (const line of linesOf(response)) {
      const progress = JSON.parse(line) as RehearsalProgress | { error: string };
      if ("error" in progress) throw new Error(progress.error);
      const { report } = progress;
      if (!report) continue;
      update(setup.map, { latest: { ...progress, report, setup }, previous });
      running.value = { played: report.fights, fights, cancel };
    }
  } catch (error) {
    if (!controller.signal.aborted) showError(error);
  }
  running.value = null;
}

export async function watchFight({ setup, fingerprint }: Result, run: number): Promise<void> {
  if (isLoadingFight.value) return;
  isLoadingFight.value = true;
  const asked = { ...setup, fingerprint, run };
  const replay = await callApi<Replay>(seatKey.value, "rehearsed-fight", asked).catch(showError);
  isLoadingFight.value = false;
  if (replay && table.value.map_id === setup.map) await playReplay(replay);
}
