import "./styles.css";

import { signal } from "@preact/signals";
import { type JSX, render } from "preact";
import {
  callApi,
  isUnauthorised,
  isUnreachable,
  type NewKey,
  savedKeys,
  untilKeyWorks,
} from "./state/api";
import { Offline, Opening, Welcome } from "./pages/lobby/Welcome";
import { ignoreDoubleClicks } from "./ui/doubleClicks";
import { Toasts } from "./ui/toasts";
import { connect } from "./state/connection";
import { TablePage } from "./pages/table/TablePage";
import type * as wire from "./wire";
import { onDemand } from "./ui/onDemand";

const WaitingForGm = onDemand(async () => (await import("./pages/lobby/ComingBack")).WaitingForGm);
const Join = onDemand(async () => (await import("./pages/lobby/Join")).Join);
const Lobby = onDemand(async () => (await import("./pages/lobby/Lobby")).Lobby);

const RETRY_MS = 2000;

/** Returns the page that a key opens. */
async function pageFor(key: string): Promise<JSX.Element> {
  if (!key) return <Welcome />;
  const opens = await callApi<wire.Lobby | wire.Invitation | wire.Returning | wire.SeatInfo>(
    key,
    "key",
  );
  switch (opens.type) {
    case "host":
      // The printed link expires, so this browser gets its own key.
      if (key !== savedKeys.hostKey)
        savedKeys.hostKey = (await callApi<NewKey>(key, "host-key", {})).key;
      // Remove the key from the address bar, because the host often shares this screen.
      history.replaceState(null, "", "/");
      return <Lobby hostKey={savedKeys.hostKey} lobby={opens} />;
    case "invitation":
      return <Join invitationKey={key} invitation={opens} />;
    case "returning":
      return <WaitingForGm requestKey={key} request={opens} onLetIn={() => void open(key)} />;
    case "seat":
      connect(key, opens.table);
      return <TablePage />;
  }
}

const page = signal(<Opening />);

async function open(key: string): Promise<void> {
  try {
    page.value = await pageFor(key);
  } catch (error) {
    const isHome = location.pathname === "/";
    if (isUnreachable(error)) {
      page.value = <Offline />;
      setTimeout(() => void open(key), RETRY_MS);
    } else if (isUnauthorised(error) && isHome && savedKeys.hostKey && key !== savedKeys.hostKey) {
      await open(savedKeys.hostKey);
    } else {
      page.value = <Welcome problem={(error as Error).message} />;
      if (isUnauthorised(error)) void untilKeyWorks(key).then(() => open(key));
    }
  }
}

function Page() {
  return page.value;
}

ignoreDoubleClicks();
addEventListener("hashchange", () => location.reload());
render(
  <>
    <Page />
    <Toasts />
  </>,
  document.body,
);
void open(location.hash.slice(1).trim() || savedKeys.hostKey);
