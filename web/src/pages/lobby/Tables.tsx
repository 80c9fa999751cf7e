/** The host's tables: opening, exporting, importing, deleting and bringing back. */
import { ArrowRight, Download, LoaderCircle, Trash2, Undo2, Upload } from "lucide-preact";
import { useState } from "preact/hooks";
import { callApi, downloadFromApi } from "../../state/api";
import { askToConfirm } from "../../ui/confirm";
import { FileButton, IconButton } from "../../ui/controls";
import type { StoredTables, TableListing } from "../../wire";
import { fileNameOf } from "../../features/settings/ExportTable";
import type { TableJobs } from "./tableJobs";

const SHOWN_AT_FIRST = 6;
const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

interface Props {
  hostKey: string;
  stored: StoredTables;
  enter: (route: string, body: object) => Promise<void>;
  jobs: TableJobs;
}

export function Tables({ hostKey, stored: { tables, deleted }, enter, jobs }: Props) {
  const { news, work, importTables } = jobs;
  const [sought, setSought] = useState("");
  const [most, setMost] = useState(SHOWN_AT_FIRST);
  const post = ({ id }: TableListing, verb: string) => callApi(hostKey, `tables/${id}/${verb}`, {});

  const pack = ({ id, title }: TableListing) =>
    work(
      `Packing “${title}”…`,
      downloadFromApi(hostKey, `tables/${id}/export`, fileNameOf(title)),
      `“${title}” is in your downloads.`,
    );
  const bringBack = (table: TableListing) =>
    work("Bringing it back…", post(table, "undelete"), `“${table.title}” is back, with its links.`);

  async function remove(table: TableListing) {
    const text = "Its links stop, and anybody at it is shown out. You can bring it back from here.";
    if (await askToConfirm({ title: `Delete “${table.title}”?`, text, action: "Delete the table" }))
      await work("Deleting…", post(table, "delete"), `“${table.title}” is deleted.`, table);
  }
  async function erase(table: TableListing) {
    const text = "Its maps, characters, pictures and log go for good. This cannot be undone.";
    if (await askToConfirm({ title: `Erase “${table.title}”?`, text, action: "Erase it for good" }))
      await work("Erasing…", post(table, "erase"), `“${table.title}” is erased.`);
  }

  const found = tables.filter(({ title }) =>
    title.toLowerCase().includes(sought.trim().toLowerCase()),
  );
  return (
    <section aria-labelledby="your-tables">
      <div class="heading">
        <h2 id="your-tables">Your tables</h2>
        {(tables.length > SHOWN_AT_FIRST || sought) && (
          <input
            type="search"
            aria-label="Find a table"
            placeholder="Find a table"
            value={sought}
            onInput={(event) => setSought(event.currentTarget.value)}
          />
        )}
        <FileButton accept=".hexfall,.zip" multiple onFiles={importTables}>
          <Upload /> Import a table
        </FileButton>
      </div>
      <p class="news" role="status">
        {news?.isBusy && <LoaderCircle class="spinning" />}
        {news?.text}
        {news?.undo && <button onClick={() => void bringBack(news.undo!)}>Undo</button>}
      </p>
      {found.length ? (
        <ul class="listing">
          {found.slice(0, most).map((table) => (
            <li key={table.id}>
              <button class="entry" onClick={() => void enter(`tables/${table.id}/gm-link`, {})}>
                <strong>{table.title}</strong>
                <span>Last played {dateFormat.format(table.last_played * 1000)}</span>
                <ArrowRight />
              </button>
              <IconButton
                icon={Download}
                label={`Export ${table.title}`}
                onClick={() => pack(table)}
              />
              <IconButton
                icon={Trash2}
                label={`Delete ${table.title}`}
                onClick={() => remove(table)}
              />
            </li>
          ))}
        </ul>
      ) : (
        <p class="nothing">
          {tables.length
            ? `No table has “${sought.trim()}” in its title.`
            : "No tables yet. Each fight that you start is kept here, just as you left it."}
        </p>
      )}
      {found.length > most && (
        <button class="more" onClick={() => setMost(Infinity)}>
          Show all {found.length}
        </button>
      )}
      {deleted.length > 0 && (
        <details>
          <summary>Deleted tables ({deleted.length})</summary>
          <ul class="listing">
            {deleted.map((table) => (
              <li key={table.id} aria-label={table.title}>
                <div class="entry">
                  <strong>{table.title}</strong>
                  <span>Last played {dateFormat.format(table.last_played * 1000)}</span>
                </div>
                <button onClick={() => void bringBack(table)}>
                  <Undo2 /> Bring back
                </button>
                <IconButton
                  icon={Trash2}
                  label={`Erase ${table.title} for good`}
                  onClick={() => erase(table)}
                />
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}
