import { computed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { cursor } from "../../features/input/keyboardCursor";
import { HelpDialog } from "../../features/accessibility/HelpDialog";
import { GlossaryTooltip } from "../../features/accessibility/GlossaryTooltip";
import { Narrator } from "../../features/accessibility/Narrator";
import { AlertsDialog } from "../../features/alerts/AlertsDialog";
import { startAlerts } from "../../features/alerts/notifications";
import { MissedDialog } from "../../features/log/CatchUp";
import { trackBookmark } from "../../features/log/bookmark";
import { Guide, GuideRing } from "../../features/guide/Guide";
import { Offline, Opening, Welcome } from "../lobby/Welcome";
import { MapPane } from "./MapPane";
import { ExportDialog } from "../../features/replay/ExportDialog";
import { ReplayBar } from "../../features/replay/ReplayBar";
import { PlaySheet } from "../../features/play-sheet/PlaySheet";
import { RosterDialogs } from "../../features/roster/RosterDialogs";
import { AimCard } from "../../features/combat/AimCard";
import { Banners, GroundNote } from "./Banners";
import { isReplaying, tableOrNull } from "../../state/view";
import { connectionStatus, serverProblem } from "../../state/connection";
import { Dock } from "../../features/dock/Dock";
import { FogNotice } from "./FogNotice";
import { listenForKeys } from "../../features/input/keys";
import { PendingActionCard } from "../../features/combat/PendingActionCard";
import { openDialog } from "../../state/panels";
import { Prompt } from "../../features/combat/Prompt";
import { ManualDiceDialog } from "../../features/combat/ManualDiceDialog";
import { HexRing } from "../../map/HexRing";
import { SidePanel } from "./SidePanel";
import { KnockbackCard } from "../../features/combat/KnockbackCard";
import { Toolbar } from "./Toolbar";
import { ToolCard } from "./ToolCard";
import { TopBar } from "./TopBar";

const DIALOGS = {
  help: HelpDialog,
  alerts: AlertsDialog,
  export: ExportDialog,
  missed: MissedDialog,
};

const isSeated = computed(() => !!tableOrNull.value && connectionStatus.value !== "refused");

export function TablePage() {
  if (isSeated.value) return <Table />;
  if (connectionStatus.value === "refused")
    return (
      <Welcome
        problem={serverProblem.value ?? "This link has stopped working. Ask your GM for a new one."}
      />
    );
  return connectionStatus.value === "lost" ? <Offline reason={serverProblem.value} /> : <Opening />;
}

function Table() {
  useEffect(listenForKeys, []);
  useEffect(startAlerts, []);
  useEffect(trackBookmark, []);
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
        <FogNotice />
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
            {!isReplaying.value && <KnockbackCard />}
            <ToolCard />
            <PendingActionCard />
          </div>
        </div>
        {isReplaying.value ? <ReplayBar /> : <Dock />}
        <SidePanel />
      </div>
      <PlaySheet />
      {Opened && <Opened />}
      <RosterDialogs />
      <ManualDiceDialog />
      <GlossaryTooltip />
    </div>
  );
}

const Cursor = () => <HexRing hex={cursor.value} />;
