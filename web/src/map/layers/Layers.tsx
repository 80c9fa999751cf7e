import { isReplaying } from "../playback";
import { AimLayer, FanLayer } from "./AimLayer";
import { DoorButtons, DoorMarks } from "./DoorLayer";
import { DraftLayer } from "./DraftLayer";
import { DrawingLayer } from "./DrawingLayer";
import { EffectsLayer } from "./EffectsLayer";
import { FacingHandle, FacingLayer } from "./FacingLayer";
import { ReachLayer, RouteLayer } from "./MoveLayer";
import { NameLayer } from "./NameLayer";
import { NoteLayer } from "./NoteLayer";
import { GripLayer, PickLayer } from "./PickLayer";
import { PingLayer, RulerLayer } from "./SignalLayer";
import { ThrowLayer } from "./ThrowLayer";
import { TokenLayer } from "./TokenLayer";
import { ZoneLayer } from "./ZoneLayer";

/** From the ground up. A replay shows none of what is in hand now. */
export function Layers() {
  const isNow = !isReplaying.value;
  return (
    <>
      {isNow && <ReachLayer />}
      <ZoneLayer />
      <DrawingLayer />
      {isNow && <FanLayer />}
      {isNow && <PickLayer />}
      <DoorMarks />
      <FacingLayer />
      <TokenLayer />
      <NameLayer />
      {isNow && (
        <>
          <DoorButtons />
          <FacingHandle />
          <RouteLayer />
          <AimLayer />
          <NoteLayer />
          <ThrowLayer />
          <GripLayer />
          <DraftLayer />
          <RulerLayer />
          <PingLayer />
        </>
      )}
      <EffectsLayer />
    </>
  );
}
