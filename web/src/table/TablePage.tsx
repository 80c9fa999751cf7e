import { computed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import "../access/access.css";
import { cursor } from "../access/cursor";
import { HelpDialog } from "../access/HelpDialog";
import { Meaning } from "../access/Meaning";
import { Narrator } from "../access/Narrator";
import { AlertsDialog } from "../alerts/AlertsDialog";
import { callWhenNeeded } from "../alerts/calls";
import { MissedDialog } from "../alerts/Missed";
import { keepBookmark } from "../alerts/bookmark";
import { Guide, GuideRing } from "../guide/Guide";
import { Offline, Opening, Welcome } from "../lobby/Welcome";
import { MapPane } from "../map/MapPane";
import { isReplaying } from "../map/playback";
import { ExportDialog } from "../replay/ExportDialog";
import { ReplayBar } from "../replay/ReplayBar";
import { RosterDialogs } from "../roster/RosterDialogs";
import { AimCard } from "./AimCard";
import { Banners, GroundNote } from "./Banners";
import { latest, link, trouble } from "./connection";
import { Dock } from "./Dock";
import { InTheDark } from "./InTheDark";
import { listenForKeys } from "./keys";
import { OfferCard } from "./OfferCard";
import { openDialog } from "./panel";
import { Prompt } from "./Prompt";
import { RealDiceDialog } from "./realDice";
import { Ring } from "./Ring";
import { Side } from "./Side";
import { ThrowCard } from "./ThrowCard";
import { Toolbar } from "./Toolbar";
import { ToolCard } from "./ToolCard";
import { TopBar } from "./TopBar";
import "../styles/touch.css";

const DIALOGS = {
  help: HelpDialog,
  alerts: AlertsDialog,
  export: ExportDialog,
  missed: MissedDialog,
};

const isSeated = computed(() => !!latest.value && link.value !== "refused");

export function TablePage() {
  if (isSeated.value) return <Table />;
  if (link.value === "refused")
    return (
      <Welcome
        problem={trouble.value ?? "This link has stopped working. Ask your GM for a new one."}
      />
    );
  return link.value === "lost" ? <Offline reason={trouble.value} /> : <Opening />;
}

function Table() {
  useEffect(listenForKeys, []);
  useEffect(callWhenNeeded, []);
  useEffect(keepBookmark, []);
  const Opened = openDialog.value && DIALOGS[openDialog.value];
  return (
    <div class="table">
      <Guide />
      <TopBar />
      <Toolbar />
      <main class="stage">
        {/* A screen reader passes the arrows and the letters to an application. */}
        <div class="board" role="application" aria-label="Play by keys. ? lists them" tabIndex={0}>
          <MapPane />
        </div>
        <InTheDark />
        <GuideRing />
        <Cursor />
        <GroundNote />
        <Narrator />
      </main>
      <Banners />
      <div class="lower">
        <div class="cards">
          <Prompt />
          <div class="card-row">
            <AimCard />
            {!isReplaying.value && <ThrowCard />}
            <ToolCard />
            <OfferCard />
          </div>
        </div>
        {isReplaying.value ? <ReplayBar /> : <Dock />}
        <Side />
      </div>
      {Opened && <Opened />}
      <RosterDialogs />
      <RealDiceDialog />
      <Meaning />
    </div>
  );
}

const Cursor = () => <Ring hex={cursor.value} />;
