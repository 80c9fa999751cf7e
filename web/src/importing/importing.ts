/** Bringing a map in from a file: a preview, the GM's choices, and then the report. */
import { signal } from "@preact/signals";
import { download, linkTo } from "../api";
import { complain } from "../parts/toasts";
import { seatKey } from "../table/connection";
import type { Grid, ImportProgress, MapPreview, MapReport, Point } from "../wire";
import { isPicture, upload } from "./files";

export const MAP_FILES = ".dd2vtt,.df2vtt,.uvtt,.json,.png,.jpg,.jpeg,.webp";
const MOST_BYTES = 150e6;

export interface Choices {
  title: string;
  grid: Grid;
  printed: boolean;
  shift: Point;
  walls: string;
  doors: string;
  windows: string;
  ruleset?: string;
}

export interface Job {
  key: string;
  file: File;
  /** For a file that only names its picture. */
  picture?: File;
  level?: number;
  /** For a new table: the games that it could be for. */
  games?: Record<string, string>;
  progress?: ImportProgress;
  problem?: string;
  preview?: MapPreview;
  bitmap?: ImageBitmap;
  report?: MapReport;
}

export const job = signal<Job | null>(null);
/** Files that were dropped together take turns. */
let waiting: Job[] = [];
let sending = new AbortController();

const update = (changes: Partial<Job>) => (job.value = job.value && { ...job.value, ...changes });

export const importMap = (...files: File[]) => bring({ key: seatKey.value }, files);

export function bring(to: Pick<Job, "key" | "games">, files: File[]): void {
  const [pictures, others] = [files.filter(isPicture), files.filter((file) => !isPicture(file))];
  const { preview, report } = job.value ?? {};
  const lacksPicture = preview && !preview.picture && !report;
  if (lacksPicture && files.length === 1 && pictures[0])
    return void previewWith({ picture: pictures[0] });
  if (others.length === 1 && pictures.length === 1 && /\.json$/i.test(others[0]!.name))
    waiting.push({ ...to, file: others[0]!, picture: pictures[0] });
  else waiting.push(...files.map((file) => ({ ...to, file })));
  if (!job.value || report || (job.value.problem && !preview)) next();
}

/** Stops whatever is being done with this file. */
export function next(): void {
  sending.abort();
  job.value?.bitmap?.close();
  [job.value = null, ...waiting] = waiting;
  if (job.value) void previewWith({});
}

/** Undefined if it failed, which the job then says, or was stopped. */
async function sent<T>(route: string, about: Job, choices?: Choices): Promise<T | undefined> {
  const { key, file, picture, level } = about;
  const body = new Blob(picture ? [file, picture] : [file]);
  const query = new URLSearchParams({
    name: file.name,
    choices: JSON.stringify({ ...choices, level }),
    ...(picture && { picture_at: String(file.size) }),
  });
  sending.abort();
  const { signal } = (sending = new AbortController());
  const onProgress = (progress: ImportProgress) => signal.aborted || update({ progress });
  update({ problem: undefined, progress: { doing: "Sending the file", fraction: 0 } });
  try {
    if (body.size > MOST_BYTES) throw new Error(`A map file is at most ${MOST_BYTES / 1e6} MB.`);
    return await upload<T>({ key, route: `${route}?${query}`, body, signal, onProgress });
  } catch (error) {
    if (!signal.aborted) update({ problem: (error as Error).message, progress: undefined });
  }
}

export async function previewWith(changes: Pick<Job, "picture" | "level">): Promise<void> {
  const about = { level: 1, ...job.value!, ...changes };
  const preview = await sent<MapPreview | null>("map-preview", about);
  if (preview === null) return add(); // a scenario has nothing to choose
  if (!preview) return;
  const bytes = preview.picture && Uint8Array.from(atob(preview.picture), (c) => c.charCodeAt(0));
  const bitmap = bytes ? await createImageBitmap(new Blob([bytes])) : undefined;
  if (job.value?.file === about.file)
    update({ picture: about.picture, level: about.level, preview, bitmap, progress: undefined });
}

export async function add(choices?: Choices): Promise<void> {
  const report = await sent<MapReport>("maps", job.value!, choices);
  if (report?.key && !choices && !report.notes.length) location.assign(linkTo(report.key));
  else if (report) update({ report, progress: undefined });
}

export const exportMap = (mapId: string, title: string) =>
  download(seatKey.value, `scenario?map=${encodeURIComponent(mapId)}`, `${title}.json`).catch(
    complain,
  );
