/** The home page's slow jobs on tables, and the line that reports on them. */
import { useState } from "preact/hooks";
import { callApi, linkTo, type NewKey } from "../../state/api";
import type { TableListing } from "../../wire";

export type TableJobs = ReturnType<typeof useTableJobs>;

/** Imports a character at the first of these tables that plays its game, or else at a new one. */
async function addToATable(hostKey: string, gmKeys: string[], file: File): Promise<void> {
  for (const key of gmKeys) {
    // Another game's table refuses it. Any other fault is reported when a table is made for it.
    const answer = await callApi<object>(key, "characters?ask=1", file).catch(() => null);
    if (answer && "id" in answer) return;
  }
  gmKeys.push((await callApi<NewKey>(hostKey, "tables/for-character", file)).key);
}

export function useTableJobs(
  hostKey: string,
  refresh: () => Promise<unknown>,
  fail: (error: unknown) => void,
) {
  const [news, setNews] = useState<{ text: string; isBusy?: boolean; undo?: TableListing } | null>(
    null,
  );

  async function work(doing: string, job: Promise<unknown>, done: string, undo?: TableListing) {
    setNews({ text: doing, isBusy: true });
    try {
      await job;
      await refresh();
      setNews({ text: done, undo });
    } catch (error) {
      setNews(null);
      fail(error);
    }
  }

  async function importTables(files: File[]) {
    // The files may have been dropped far down the page.
    if (files.length) scrollTo(0, 0);
    for (const file of files)
      await work(
        `Importing ${file.name}…`,
        callApi(hostKey, "tables/import", file),
        `${file.name} is imported. Its players need new links, from the table's Invite dialog.`,
      );
  }

  /** Makes a table for each game that the characters are for. An only table may be opened. */
  async function importCharacters(files: File[], mayLeave: boolean) {
    const keys: string[] = [];
    let placed = 0;
    if (files.length) scrollTo(0, 0);
    for (const file of files) {
      const job = addToATable(hostKey, keys, file).then(() => placed++);
      await work(`Importing ${file.name}…`, job, "Each game's characters are at a new table.");
    }
    if (mayLeave && keys.length === 1 && placed === files.length) location.assign(linkTo(keys[0]!));
  }
  return { news, work, importTables, importCharacters };
}
