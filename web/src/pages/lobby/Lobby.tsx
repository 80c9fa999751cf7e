/** The host's home page. */
import { LibraryBig, Play, WifiOff } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { callApi, isUnreachable, linkTo, type NewKey } from "../../state/api";
import { startGuide } from "../../features/guide/progress";
import { oneAtATime } from "../../ui/doubleClicks";
import { onDemand } from "../../ui/onDemand";
import { showError } from "../../ui/toasts";
import type * as wire from "../../wire";
import { Frame } from "./Frame";
import { KnownSeats } from "./KnownSeats";
import { NewTable } from "./NewTable";
import { useTableJobs } from "./tableJobs";
import { Tables } from "./Tables";

const HostLibrary = onDemand(
  async () => (await import("../../features/library/HostLibrary")).HostLibrary,
);

const RETRY_MS = 2000;
const LEAVING_MS = 10_000;

/** Runs a function that opens a table, and ignores further clicks while the next page loads. */
const navigateOnce = oneAtATime(async (openTable: () => Promise<void>) => {
  await openTable();
  await new Promise((resolve) => {
    addEventListener("pageshow", resolve, { once: true }); // the browser's Back button
    setTimeout(resolve, LEAVING_MS);
  });
});

export function Lobby(props: { hostKey: string; lobby: wire.Lobby }) {
  const { hostKey, lobby } = props;
  const [stored, setStored] = useState<wire.StoredTables>(lobby);
  const [isOffline, setOffline] = useState(false);

  function fail(error: unknown) {
    if (isUnreachable(error)) setOffline(true);
    else showError(error);
  }
  const refresh = () =>
    callApi<wire.StoredTables>(hostKey, "tables").then((now) => {
      setStored(now);
      setOffline(false);
    }, fail);
  const enter = (route: string, body: object) =>
    navigateOnce(async () => {
      const { key } = await callApi<NewKey>(hostKey, route, body);
      location.assign(linkTo(key));
    }).catch(fail);
  const jobs = useTableJobs(hostKey, refresh, fail);

  useEffect(() => {
    const again = () => void refresh();
    const timer = isOffline ? setInterval(again, RETRY_MS) : undefined;
    document.addEventListener("visibilitychange", again);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", again);
    };
  }, [isOffline]);

  const guide = (
    <Guide
      isFirst={!stored.tables.length}
      onStart={() => void navigateOnce(() => startGuide(hostKey)).catch(fail)}
    />
  );
  const listed = new Set([...stored.tables, ...stored.deleted].map(({ id }) => id));
  return (
    <Frame>
      {isOffline && (
        <p class="notice offline" role="status">
          <WifiOff /> The server cannot be reached, so that did not happen. Is Hexfall still
          running? This page keeps trying.
        </p>
      )}
      {!stored.tables.length && guide}
      <Tables {...{ hostKey, stored, enter, jobs }} />
      <KnownSeats which={({ seat, table }) => seat !== null || !listed.has(table)} />
      <NewTable
        {...{ hostKey, lobby, enter }}
        importTables={jobs.importTables}
        importCharacters={jobs.importCharacters}
      />
      <LibrarySection hostKey={hostKey} />
      {stored.tables.length > 0 && guide}
    </Frame>
  );
}

function LibrarySection({ hostKey }: { hostKey: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <section class="lobby-card">
        <div>
          <h2>Library</h2>
          <p>Characters and maps that all your tables share, so that a villain is imported once.</p>
        </div>
        <button onClick={() => setOpen(true)}>
          <LibraryBig /> Open the library
        </button>
      </section>
      {isOpen && <HostLibrary hostKey={hostKey} onClose={() => setOpen(false)} />}
    </>
  );
}

function Guide({ isFirst, onStart }: { isFirst: boolean; onStart: () => void }) {
  return (
    <section class={isFirst ? "lobby-card large" : "lobby-card"}>
      <div>
        <h2>Knock a villain through a wall</h2>
        <p>A guided fight for one person. You need no rulebook, and can leave it at any step.</p>
      </div>
      <button class={isFirst ? "primary" : undefined} onClick={onStart}>
        <Play /> Play the one-minute fight
      </button>
    </section>
  );
}
