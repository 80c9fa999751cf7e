import "@fontsource-variable/inter";
import "@fontsource/bangers/latin-400.css";
// Other parts build on these, so their order is fixed here.
import "./styles/base.css";
import "./parts/parts.css";
import "./table/layout.css";
import "./table/top.css";
import "./table/dock.css";
import "./table/banners.css";
import "./table/cards.css";
import "./table/side.css";
import "./table/log.css";
import "./styles/map.css";

import { signal } from "@preact/signals";
import { type JSX, render } from "preact";
import { call, isStopped, isUnreachable, type NewKey, remembered, untilKeyWorks } from "./api";
import { Join } from "./lobby/Join";
import { Lobby } from "./lobby/Lobby";
import { Offline, Opening, Welcome } from "./lobby/Welcome";
import { ignoreDoubleClicks } from "./parts/doubleClicks";
import { Toasts } from "./parts/toasts";
import { connect } from "./table/connection";
import { TablePage } from "./table/TablePage";
import type * as wire from "./wire";

const RETRY_MS = 2000;

/** The key says which page this is. */
async function pageFor(key: string): Promise<JSX.Element> {
  if (!key) return <Welcome />;
  const opens = await call<wire.Lobby | wire.Invitation | wire.SeatInfo>(key, "key");
  switch (opens.type) {
    case "host":
      // The printed link lapses, so this browser takes a key of its own.
      if (key !== remembered.hostKey)
        remembered.hostKey = (await call<NewKey>(key, "host-key", {})).key;
      // The host often shares this screen.
      history.replaceState(null, "", "/");
      return <Lobby hostKey={remembered.hostKey} lobby={opens} />;
    case "invitation":
      return <Join invitationKey={key} invitation={opens} />;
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
    } else if (isStopped(error) && isHome && remembered.hostKey && key !== remembered.hostKey) {
      await open(remembered.hostKey);
    } else {
      page.value = <Welcome problem={(error as Error).message} />;
      if (isStopped(error)) void untilKeyWorks(key).then(() => open(key));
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
void open(location.hash.slice(1).trim() || remembered.hostKey);
