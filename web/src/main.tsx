import "@fontsource-variable/inter";
import "@fontsource/bangers/latin-400.css";
import "./styles/base.css";
import "./styles/lobby.css";
import "./styles/table.css";
import "./styles/panels.css";
import "./styles/map.css";
import "./styles/sheet.css";

import { type JSX, render } from "preact";
import { call, remembered } from "./api";
import { Join } from "./lobby/Join";
import { Lobby } from "./lobby/Lobby";
import { Welcome } from "./lobby/Welcome";
import { Toasts } from "./parts/toasts";
import { connect } from "./table/connection";
import { TablePage } from "./table/TablePage";
import type * as wire from "./wire";

/** The key in the link says which page this is. */
async function page(): Promise<JSX.Element> {
  const key = location.hash.slice(1).trim() || remembered.hostKey;
  if (!key) return <Welcome />;
  const opens = await call<wire.Lobby | wire.Invitation | wire.Seated>(key, "key");
  switch (opens.type) {
    case "host":
      remembered.hostKey = key;
      // The host often shares this screen.
      history.replaceState(null, "", "/");
      return <Lobby hostKey={key} lobby={opens} />;
    case "invitation":
      return <Join invitationKey={key} invitation={opens} />;
    case "seat":
      connect(key, opens.table);
      return <TablePage />;
  }
}

addEventListener("hashchange", () => location.reload());
render(
  <>
    {await page().catch((error: Error) => <Welcome problem={error.message} />)}
    <Toasts />
  </>,
  document.body,
);
