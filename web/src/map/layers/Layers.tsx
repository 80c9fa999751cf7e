import { AimLayer, FanLayer } from "./AimLayer";
import { EffectsLayer } from "./EffectsLayer";
import { FacingHandle, FacingLayer } from "./FacingLayer";
import { PickLayer } from "./PickLayer";
import { ReachLayer, RouteLayer } from "./MoveLayer";
import { ThrowLayer } from "./ThrowLayer";
import { TokenLayer } from "./TokenLayer";
import { ZoneLayer } from "./ZoneLayer";

/** From the ground up. */
export function Layers() {
  return (
    <>
      <ReachLayer />
      <ZoneLayer />
      <FanLayer />
      <PickLayer />
      <FacingLayer />
      <TokenLayer />
      <FacingHandle />
      <RouteLayer />
      <AimLayer />
      <ThrowLayer />
      <EffectsLayer />
    </>
  );
}
