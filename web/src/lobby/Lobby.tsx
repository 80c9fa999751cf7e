/** The host's home page. */
import { Play, WifiOff } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { call, isUnreachable, linkTo, type NewKey } from "../api";
import { startGuide } from "../guide/progress";
import { complain } from "../parts/toasts";
import type * as wire from "../wire";
import { Frame } from "./Frame";
import { KnownSeats } from "./KnownSeats";
import { Starts } from "./Starts";
import { Tables } from "./Tables";

const RETRY_MS = 2000;

export function Lobby(props: { hostKey: string; lobby: wire.Lobby }) {
  const { hostKey, lobby } = props;
  const [stored, setStored] = useState<wire.Stored>(lobby);
  const [isOffline, setOffline] = useState(false);

  function fail(error: unknown) {
    if (isUnreachable(error)) setOffline(true);
    else complain(error);
  }
  const refresh = () =>
    call<wire.Stored>(hostKey, "tables").then((now) => (setStored(now), setOffline(false)), fail);
  const enter = (route: string, body: object) =>
    call<NewKey>(hostKey, route, body).then(({ key }) => location.assign(linkTo(key)), fail);

  useEffect(() => {
    const again = () => void refresh();
    const timer = isOffline ? setInterval(again, RETRY_MS) : undefined;
    document.addEventListener("visibilitychange", again);
    return () => (clearInterval(timer), document.removeEventListener("visibilitychange", again));
  }, [isOffline]);

  const guide = (
    <Guide isFirst={!stored.tables.length} onStart={() => void startGuide(hostKey).catch(fail)} />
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
      <Tables {...{ hostKey, stored, enter, refresh, fail }} />
      <KnownSeats which={({ seat, table }) => seat !== null || !listed.has(table)} />
      <Starts {...{ hostKey, lobby, enter }} />
      {stored.tables.length > 0 && guide}
    </Frame>
  );
}

function Guide({ isFirst, onStart }: { isFirst: boolean; onStart: () => void }) {
  return (
    <section class={isFirst ? "first-fight large" : "first-fight"}>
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
