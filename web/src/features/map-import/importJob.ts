/** Runs a map import: the preview, the GM's choices, and then the report. */
import { signal } from "@preact/signals";
import { downloadFromApi, linkTo } from "../../state/api";
import { showError } from "../../ui/toasts";
import { seatKey } from "../../state/connection";
import type { Grid, ImportProgress, MapPreview, MapReport, Point } from "../../wire";
import { isPicture, upload } from "./files";

export const MAP_FILES = ".dd2vtt,.df2vtt,.uvtt,.json,.png,.jpg,.jpeg,.webp";
const MAX_BYTES = 150e6;

export interface ImportChoices {
  title: string;
  grid: Grid;
  printed: boolean;
  shift: Point;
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
  level?: number;
  /** For a new table: the games that it could be for. */
  games?: Record<string, string>;
  progress?: ImportProgress;
  problem?: string;
  preview?: MapPreview;
  bitmap?: ImageBitmap;
  report?: MapReport;
}

export const importJob = signal<ImportJob | null>(null);
/** The files that wait for the current import to finish. */
const queuedJobs: ImportJob[] = [];
let uploadController = new AbortController();

const update = (changes: Partial<ImportJob>) =>
  (importJob.value = importJob.value && { ...importJob.value, ...changes });

export const importMap = (...files: File[]) => queueMapFiles({ key: seatKey.value }, files);

export function queueMapFiles(to: Pick<ImportJob, "key" | "games">, files: File[]): void {
  const pictures = files.filter(isPicture);
  const others = files.filter((file) => !isPicture(file));
  const { preview, report } = importJob.value ?? {};
  const lacksPicture = preview && !preview.picture && !report;
  if (lacksPicture && files.length === 1 && pictures[0])
    return void previewWith({ picture: pictures[0] });
  if (others.length === 1 && pictures.length === 1 && /\.json$/i.test(others[0]!.name))
    queuedJobs.push({ ...to, file: others[0]!, picture: pictures[0] });
  else queuedJobs.push(...files.map((file) => ({ ...to, file })));
  if (!importJob.value || report || (importJob.value.problem && !preview)) startNextImport();
}

/** Cancels or closes the current import, and starts the next in the queue. */
export function startNextImport(): void {
  uploadController.abort();
  importJob.value?.bitmap?.close();
  importJob.value = queuedJobs.shift() ?? null;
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
  const { key, file, picture, level } = about;
  const body = new Blob(picture ? [file, picture] : [file]);
  const query = new URLSearchParams({
    name: file.name,
    choices: JSON.stringify({ ...choices, level }),
    ...(picture && { picture_at: String(file.size) }),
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

export async function previewWith(changes: Pick<ImportJob, "picture" | "level">): Promise<void> {
  const about = { level: 1, ...importJob.value!, ...changes };
  const preview = await uploadJob<MapPreview | null>("map-preview", about);
  if (preview === null) return finishImport(); // a scenario has nothing to choose
  if (!preview) return;
  const bytes = preview.picture && Uint8Array.from(atob(preview.picture), (c) => c.charCodeAt(0));
  const bitmap = bytes ? await createImageBitmap(new Blob([bytes])) : undefined;
  if (importJob.value?.file === about.file)
    update({ picture: about.picture, level: about.level, preview, bitmap, progress: undefined });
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
