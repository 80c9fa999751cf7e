/** Runs a map import: the preview, the GM's choices, and then the report. */
import { signal } from "@preact/signals";
import { downloadFromApi, linkTo } from "../../state/api";
import { showError } from "../../ui/toasts";
import { seatKey } from "../../state/connection";
import type { Grid, ImportProgress, MapPreview, MapReport, Point } from "../../wire";
import { isPicture, upload } from "./files";
import { lowestFirst } from "./storeyFiles";

export const MAP_FILES = ".dd2vtt,.df2vtt,.uvtt,.json,.png,.jpg,.jpeg,.webp";
const MAX_BYTES = 150e6;

export interface ImportChoices {
  title: string;
  grid: Grid;
  printed: boolean;
  shift: Point;
  offsets: Point[];
  floors: string;
  walls: string;
  doors: string;
  windows: string;
  ruleset?: string;
}

export interface ImportJob {
  key: string;
  file: File;
  /** The picture, for a map file that does not contain it. */
  picture?: File;
  /** The files of a building, lowest first. They are sent in place of `file` and `picture`. */
  parts?: File[];
  level?: number;
  /** For a new table: the games that it could be for. */
  games?: Record<string, string>;
  progress?: ImportProgress;
  problem?: string;
  preview?: MapPreview;
  /** The picture of each storey, or of a flat map. */
  bitmaps?: (ImageBitmap | undefined)[];
  report?: MapReport;
}

export const importJob = signal<ImportJob | null>(null);
/** The files that wait for the current import to finish. */
export const queuedJobs = signal<ImportJob[]>([]);
let uploadController = new AbortController();

const update = (changes: Partial<ImportJob>) =>
  (importJob.value = importJob.value && { ...importJob.value, ...changes });

export const importMap = (...files: File[]) => queueMapFiles({ key: seatKey.value }, files);

export function queueMapFiles(to: Pick<ImportJob, "key" | "games">, files: File[]): void {
  const pictures = files.filter(isPicture);
  const others = files.filter((file) => !isPicture(file));
  const { preview, report } = importJob.value ?? {};
  const lacksPicture = preview && !preview.picture && !report;
  if (lacksPicture && preview.storeys.length) return addFiles(files);
  if (lacksPicture && files.length === 1 && pictures[0])
    return void previewWith({ picture: pictures[0] });
  const isScene = others.length === 1 && pictures.length === 1 && /\.json$/i.test(others[0]!.name);
  const jobs = isScene
    ? [{ ...to, file: others[0]!, picture: pictures[0] }]
    : files.map((file) => ({ ...to, file }));
  queuedJobs.value = [...queuedJobs.value, ...jobs];
  if (!importJob.value || report || (importJob.value.problem && !preview)) startNextImport();
}

const filesOf = ({ parts, file, picture }: ImportJob) =>
  parts ?? (picture ? [file, picture] : [file]);

/** Adds storeys, or the pictures of a scene's levels, to the map that is being imported. */
export function addFiles(files: File[]): void {
  const parts = lowestFirst([...filesOf(importJob.value!), ...files]);
  void previewWith({ parts, level: undefined });
}

export function stackQueued(): void {
  const files = queuedJobs.value.flatMap(filesOf);
  queuedJobs.value = [];
  addFiles(files);
}

/** Cancels or closes the current import, and starts the next in the queue. */
export function startNextImport(): void {
  uploadController.abort();
  importJob.value?.bitmaps?.forEach((bitmap) => bitmap?.close());
  importJob.value = queuedJobs.value[0] ?? null;
  queuedJobs.value = queuedJobs.value.slice(1);
  if (importJob.value) void previewWith({});
}

/**
 * Uploads a job's files. Returns undefined if cancelled, or on a failure, which it stores in the
 * job.
 */
async function uploadJob<T>(
  route: string,
  about: ImportJob,
  choices?: ImportChoices,
): Promise<T | undefined> {
  const { key, file, picture, parts, level } = about;
  const body = new Blob(filesOf(about));
  const query = new URLSearchParams({
    name: file.name,
    choices: JSON.stringify({ ...choices, level }),
    ...(parts
      ? { files: JSON.stringify(parts.map(({ name, size }) => ({ name, size }))) }
      : picture && { picture_at: String(file.size) }),
  });
  uploadController.abort();
  uploadController = new AbortController();
  const { signal } = uploadController;
  const onProgress = (progress: ImportProgress) => signal.aborted || update({ progress });
  update({ problem: undefined, progress: { doing: "Sending the file", fraction: 0 } });
  try {
    if (body.size > MAX_BYTES) throw new Error(`A map file is at most ${MAX_BYTES / 1e6} MB.`);
    return await upload<T>({ key, route: `${route}?${query}`, body, signal, onProgress });
  } catch (error) {
    if (!signal.aborted) update({ problem: (error as Error).message, progress: undefined });
  }
}

async function bitmapOf({ picture }: { picture: string | null }) {
  const bytes = picture && Uint8Array.from(atob(picture), (c) => c.charCodeAt(0));
  return bytes ? createImageBitmap(new Blob([bytes])) : undefined;
}

export async function previewWith(
  changes: Pick<ImportJob, "picture" | "level" | "parts">,
): Promise<void> {
  const about = { ...importJob.value!, ...changes };
  const preview = await uploadJob<MapPreview | null>("map-preview", about);
  if (preview === null) return finishImport(); // a scenario has nothing to choose
  if (!preview) return;
  const bitmaps = await Promise.all(
    (preview.storeys.length ? preview.storeys : [preview]).map(bitmapOf),
  );
  if (importJob.value?.file === about.file)
    update({ ...changes, preview, bitmaps, progress: undefined });
}

export async function finishImport(choices?: ImportChoices): Promise<void> {
  const report = await uploadJob<MapReport>("maps", importJob.value!, choices);
  if (report?.key && !choices && !report.notes.length) location.assign(linkTo(report.key));
  else if (report) update({ report, progress: undefined });
}

export const exportMap = (mapId: string, title: string) =>
  downloadFromApi(
    seatKey.value,
    `scenario?map=${encodeURIComponent(mapId)}`,
    `${title}.json`,
  ).catch(showError);
