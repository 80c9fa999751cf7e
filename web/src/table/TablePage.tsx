import { useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Frame } from "../lobby/Frame";
import { Welcome } from "../lobby/Welcome";
import { MapPane } from "../map/MapPane";
import { AimCard } from "./AimCard";
import { Banners } from "./Banners";
import { Chat } from "./Chat";
import { latest, link } from "./connection";
import { Dock } from "./Dock";
import { Inspector } from "./Inspector";
import { listenForKeys } from "./keys";
import { Log } from "./Log";
import { OfferCard } from "./OfferCard";
import { RealDiceDialog } from "./realDice";
import { RosterDialogs } from "../roster/RosterDialogs";
import { ThrowCard } from "./ThrowCard";
import { Toolbar } from "./Toolbar";
import { ToolCard } from "./ToolCard";
import { isMyTurn, TopBar } from "./TopBar";

export function TablePage() {
  useEffect(listenForKeys, []);
  useSignalEffect(() => {
    if (latest.value)
      document.title = `${isMyTurn.value ? "▶ " : ""}${latest.value.title} · Hexfall`;
  });
  if (link.value === "refused")
    return <Welcome problem="This link has stopped working. Ask your GM for a new one." />;
  if (!latest.value) return <Frame narrow>Finding the table…</Frame>;
  return (
    <div class="table">
      <TopBar />
      <Toolbar />
      <main class="stage">
        <MapPane />
        <Banners />
        <AimCard />
        <ThrowCard />
        <ToolCard />
        <OfferCard />
      </main>
      <aside class="side">
        <Inspector />
        <Log />
        <Chat />
      </aside>
      <Dock />
      <RosterDialogs />
      <RealDiceDialog />
    </div>
  );
}
