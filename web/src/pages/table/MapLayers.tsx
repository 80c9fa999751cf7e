import { isReplaying } from "../../state/view";
import { AimLayer, LandingLayer } from "../../features/combat/layers/AimLayer";
import { DoorButtons, DoorMarks } from "../../features/combat/layers/DoorLayer";
import { mapEditor } from "../../features/editor/mapEditor";
import { DrawingLayer } from "../../features/annotations/DrawingLayer";
import { EffectsLayer } from "../../map/EffectsLayer";
import { LampLayer } from "../../map/LampLayer";
import { FacingHandle, FacingLayer } from "../../features/combat/layers/FacingLayer";
import { ReachLayer, RouteLayer } from "../../features/combat/layers/MoveLayer";
import { NameLayer } from "../../features/combat/layers/NameLayer";
import { NoteLayer } from "../../features/combat/layers/NoteLayer";
import { PinLayer } from "../../features/notebook/PinLayer";
import { PowerZoneLayer } from "../../features/combat/layers/PowerZoneLayer";
import { SelectionHandleLayer, SelectionLayer } from "../../features/editor/SelectionLayer";
import { PingLayer, RulerLayer } from "../../features/annotations/SignalLayer";
import { KnockbackLayer } from "../../features/combat/layers/KnockbackLayer";
import { TokenLayer } from "../../features/combat/layers/TokenLayer";
import { ZoneLayer } from "../../features/combat/layers/ZoneLayer";
import { showsAutopilot } from "../../features/autopilot/autopilot";
import { onDemand } from "../../ui/onDemand";
import { showsRehearsal } from "../../features/rehearsal/rehearsing";

const FallsLayer = onDemand(
  async () => (await import("../../features/rehearsal/FallsLayer")).FallsLayer,
);
const AutopilotLayer = onDemand(
  async () => (await import("../../features/autopilot/AutopilotLayer")).AutopilotLayer,
);

/** Stacks the map's SVG layers, lowest first. A replay hides those for the current action. */
export function MapLayers() {
  const editor = mapEditor.value;
  const isNow = !isReplaying.value;
  return (
    <>
      <LampLayer />
      <PowerZoneLayer />
      {isNow && <ReachLayer />}
      <ZoneLayer />
      <DrawingLayer />
      {isNow && <LandingLayer />}
      {isNow && <SelectionLayer />}
      {showsRehearsal.value && <FallsLayer />}
      <DoorMarks />
      <FacingLayer />
      <TokenLayer />
      {showsAutopilot.value && <AutopilotLayer />}
      <NameLayer />
      {isNow && (
        <>
          <PinLayer />
          <DoorButtons />
          <FacingHandle />
          <RouteLayer />
          <AimLayer />
          <NoteLayer />
          <KnockbackLayer />
          <SelectionHandleLayer />
          {editor && <editor.DraftLayer />}
          <RulerLayer />
          <PingLayer />
        </>
      )}
      <EffectsLayer />
    </>
  );
}
