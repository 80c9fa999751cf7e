import { computed, effect, signal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { cursor } from "../../features/input/keyboardCursor";
import { GlossaryTooltip } from "../../features/accessibility/GlossaryTooltip";
import { Narrator } from "../../features/accessibility/Narrator";
import { startAlerts } from "../../features/alerts/notifications";
import { MissedDialog } from "../../features/log/CatchUp";
import { trackBookmark } from "../../features/log/bookmark";
import { Offline, Opening, Welcome } from "../lobby/Welcome";
import { MapPane } from "./MapPane";
import { RosterDialogs } from "../../features/roster/RosterDialogs";
import { AimCard } from "../../features/combat/AimCard";
import { Banners, GroundNote } from "./Banners";
import { isGm, isReplaying, tableOrNull } from "../../state/view";
import { connectionStatus, seatKey, serverProblem } from "../../state/connection";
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
import { loadMapEditor, mapEditor } from "../../features/editor/mapEditor";
import { isGuided } from "../../features/guide/progress";
import { shownSheet } from "../../features/roster/roster";
import { NotebookDialogs } from "../../features/notebook/NotebookDialogs";
import { tool } from "../../state/focus";
import { scene } from "../../state/scene";
import { onDemand } from "../../ui/onDemand";
import { StoreyControl } from "../../features/storeys/StoreyControl";
import { hasStoreys } from "../../map/shownStorey";
import { showsAutopilot } from "../../features/autopilot/autopilot";
import { showsRehearsal } from "../../features/rehearsal/rehearsing";

const RehearsalCard = onDemand(
  async () => (await import("../../features/rehearsal/RehearsalCard")).RehearsalCard,
);
const AutopilotBar = onDemand(
  async () => (await import("../../features/autopilot/AutopilotBar")).AutopilotBar,
);
const HelpDialog = onDemand(
  async () => (await import("../../features/accessibility/HelpDialog")).HelpDialog,
);
const AlertsDialog = onDemand(
  async () => (await import("../../features/alerts/AlertsDialog")).AlertsDialog,
);
const ExportDialog = onDemand(
  async () => (await import("../../features/replay/ExportDialog")).ExportDialog,
);
const ReplayBar = onDemand(async () => (await import("../../features/replay/ReplayBar")).ReplayBar);
const PlaySheet = onDemand(
  async () => (await import("../../features/play-sheet/PlaySheet")).PlaySheet,
);
const Guide = onDemand(async () => (await import("../../features/guide/Guide")).Guide);
const GuideRing = onDemand(async () => (await import("../../features/guide/Guide")).GuideRing);
const SceneView = onDemand(async () => (await import("../../features/scenes/SceneView")).SceneView);

const DIALOGS = {
  help: HelpDialog,
  alerts: AlertsDialog,
  export: ExportDialog,
  missed: MissedDialog,
};

const isSeated = computed(() => !!tableOrNull.value && connectionStatus.value !== "refused");

/** A GM's table is drawn once the editor has loaded, so that its tools work from the first click. */
const awaitsEditor = signal(false);
effect(() => {
  if (!isGm.value || mapEditor.peek()) return;
  awaitsEditor.value = true;
  void loadMapEditor().then(() => (awaitsEditor.value = false));
});

export function TablePage() {
  if (isSeated.value && !awaitsEditor.value) return <Table />;
  if (connectionStatus.value === "refused")
    return (
      <Welcome
        problem={serverProblem.value ?? "This link has stopped working. Ask your GM for a new one."}
      />
    );
  return connectionStatus.value === "lost" ? <Offline reason={serverProblem.value} /> : <Opening />;
}

function Table() {
  useLayoutEffect(listenForKeys, []); // so that a key works as soon as the table shows
  useEffect(startAlerts, []);
  useEffect(trackBookmark, []);
  // The GM needs the ground to put a token on.
  const cover = tool.value === "select" ? scene.value : undefined;
  const hasGuide = isGuided(seatKey.value);
  const Opened = openDialog.value && DIALOGS[openDialog.value];
  return (
    <div class="table">
      {hasGuide && <Guide />}
      <TopBar />
      <Toolbar />
      <main class="stage">
        {/* A screen reader passes the arrows and the letters to an application. */}
        <div
          class="board"
          role="application"
          aria-label="Play by keys. ? lists them"
          tabIndex={0}
          inert={!!cover}
        >
          <MapPane />
        </div>
        {cover ? <SceneView picture={cover.picture} /> : <FogNotice />}
        {hasGuide && <GuideRing />}
        <Cursor />
        <GroundNote />
        <Storeys />
        <Autopilot />
        <Narrator />
      </main>
      <Banners />
      <div class="lower">
        <div class="cards">
          <Prompt />
          <div class="card-row">
            <AimCard />
            {!isReplaying.value && <KnockbackCard />}
            {showsRehearsal.value && <RehearsalCard />}
            <ToolCard />
            <PendingActionCard />
          </div>
        </div>
        {isReplaying.value ? <ReplayBar /> : <Dock />}
        <SidePanel />
      </div>
      {shownSheet.value !== null && <PlaySheet />}
      {Opened && <Opened />}
      <RosterDialogs />
      <NotebookDialogs />
      <ManualDiceDialog />
      <GlossaryTooltip />
    </div>
  );
}

const Storeys = () => (hasStoreys.value ? <StoreyControl /> : null);

const Autopilot = () => (showsAutopilot.value ? <AutopilotBar /> : null);

const Cursor = () => <HexRing hex={cursor.value} />;
