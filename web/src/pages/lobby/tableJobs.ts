/** The home page's slow jobs on tables, and the line that reports on them. */
import { useState } from "preact/hooks";
import { callApi } from "../../state/api";
import type { TableListing } from "../../wire";

export type TableJobs = ReturnType<typeof useTableJobs>;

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
  return { news, work, importTables };
}
