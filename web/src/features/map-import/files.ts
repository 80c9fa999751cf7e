/** Receives, classifies and uploads the files that are dropped on the page. */
import { headersFor, UNREACHABLE } from "../../state/api";
import { TOO_BIG_FOR_PROXY, tunnelRefusal } from "../../state/quickTunnel";
import type { ImportProgress } from "../../wire";

const MAX_CHARACTER_BYTES = 30e6;

export const isPicture = ({ name, type }: File) =>
  type.startsWith("image/") || /\.(png|jpe?g|webp)$/i.test(name);

export type FileKind = "table" | "backup" | "character" | "map" | "unknown";

/** Returns which importer should get a file. That importer reports any damage. */
async function kindOf(file: File): Promise<FileKind> {
  if (/\.hexfall$/i.test(file.name)) return "table";
  if (/\.(hdc|xml)$/i.test(file.name)) return "character";
  const start = await textOf(file.slice(0, 16));
  if (start.startsWith("PK\x03\x04")) return "table";
  if (start.startsWith("SQLite format 3")) return "backup";
  if (isPicture(file) || /vtt$/i.test(file.name) || file.size > MAX_CHARACTER_BYTES) return "map";
  const text = await textOf(file);
  if (/"hexfall_character"/i.test(text)) return "character";
  return /^[^\w<]*\{/.test(text.slice(0, 4096)) ? "map" : "unknown";
}

/** Returns a blob's text without zero bytes, so that ASCII markers are found in UTF-16 too. */
const textOf = async (blob: Blob) => (await blob.text().catch(() => "")).replaceAll("\0", "");

/** Returns a function that lists the files of the given kinds, in their original order. */
export async function classifyFiles(files: File[]): Promise<(...wanted: FileKind[]) => File[]> {
  const kinds = await Promise.all(files.map(kindOf));
  return (...wanted) => files.filter((_, index) => wanted.includes(kinds[index]!));
}

export const backupFileMessage = ({ name }: File) =>
  `${name} is a database or a backup of one. The host opens it with “hexfall restore”.`;

/** Calls `take` with the files dropped on the page. Returns a function that stops listening. */
export function onDrop(take: (files: File[]) => unknown): () => void {
  const stop = new AbortController();
  const dropped = (event: DragEvent) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    take(files);
  };
  addEventListener("dragover", (event) => event.preventDefault(), stop);
  addEventListener("drop", dropped, stop);
  return () => stop.abort();
}

interface UploadOptions {
  key: string;
  route: string;
  body: Blob;
  signal: AbortSignal;
  onProgress: (progress: ImportProgress) => void;
}

function lastLine(text: string): Record<string, unknown> | null | undefined {
  try {
    return JSON.parse(text.slice(text.trimEnd().lastIndexOf("\n") + 1)) as null;
  } catch {
    return undefined; // it has not all come yet
  }
}

/**
 * Uploads a file, and reads lines of progress and then the result. `fetch` cannot report an
 * upload's progress.
 */
export const upload = <T>({ key, route, body, signal, onProgress }: UploadOptions) =>
  new Promise<T>((resolve, reject) => {
    const refusal = tunnelRefusal(body);
    if (refusal) throw new Error(refusal);
    const request = new XMLHttpRequest();
    request.open("POST", `/api/${route}`);
    for (const header of Object.entries(headersFor(key))) request.setRequestHeader(...header);
    request.setRequestHeader("Accept", "application/x-ndjson");
    request.upload.onprogress = ({ loaded, total }) =>
      onProgress({ doing: "Sending the file", fraction: loaded / total });
    request.upload.onload = () => onProgress({ doing: "Reading the file", fraction: null });
    request.onprogress = () => {
      const line = request.responseText.startsWith('{"doing"') && lastLine(request.responseText);
      if (line && "doing" in line) onProgress(line as unknown as ImportProgress);
    };
    request.onloadend = () => {
      const line = lastLine(request.responseText);
      if (typeof line?.error === "string") reject(new Error(line.error));
      else if (request.status === 413) reject(new Error(TOO_BIG_FOR_PROXY));
      else if (line === undefined || line?.doing) reject(new Error(UNREACHABLE));
      else resolve(line as T);
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(body);
  });
