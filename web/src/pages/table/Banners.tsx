import { distanceText } from "../../state/distances";
import { DatabaseZap, Hourglass, Pause, WifiOff } from "lucide-preact";
import { PostingBanner } from "../../features/alerts/PostingBanner";
import { MissedBanner } from "../../features/log/CatchUp";
import { ViewpointBanner } from "../../features/map-list/ViewpointBanner";
import { pointedHex, shownFloorAt } from "../../map/hitTest";
import { keyOf } from "../../map/geometry/hexes";
import { isGm, isReplaying, table } from "../../state/view";
import { LOST_TUNNEL_ADVICE } from "../../state/quickTunnel";
import { connectionStatus, serverProblem } from "../../state/connection";
import { onDemand } from "../../ui/onDemand";
import type { Floor, Hex } from "../../wire";

const GmBanners = onDemand(async () => (await import("./GmBanners")).GmBanners);

/** Shows the banners for a lost connection, a pause, and an action that waits for somebody else. */
export function Banners() {
  const { paused, waiting } = table.value;
  // A replay hides the cards, so a question for this seat is shown here until it ends.
  const hasCard = (waiting?.throw || waiting?.choices.length) && !isReplaying.value;
  return (
    <div class="banners" aria-live="polite">
      {connectionStatus.value === "lost" && (
        <p class="banner bad">
          <WifiOff /> {serverProblem.value ?? "The server cannot be reached."} Trying again…{" "}
          {!serverProblem.value && LOST_TUNNEL_ADVICE}
        </p>
      )}
      {connectionStatus.value === "live" && serverProblem.value && (
        <p class="banner bad">
          <DatabaseZap /> {serverProblem.value}
        </p>
      )}
      <ViewpointBanner />
      <MissedBanner />
      <PostingBanner />
      {isGm.value && <GmBanners />}
      {paused && (
        <p class="banner">
          <Pause /> Paused: players cannot act.
        </p>
      )}
      {waiting && !hasCard && (
        <p class="banner">
          <Hourglass /> {isReplaying.value && "At the table now: "}
          {waiting.text}
        </p>
      )}
    </div>
  );
}

function FloorNote({ floor, hex }: { floor: Floor; hex: Hex }) {
  const [defense, substance] = table.value.game.toughness;
  const notes = [
    floor.name || "Floor",
    `Elevation ${distanceText(floor.elevation)}`,
    `${defense} ${floor.def}`,
    `${substance} ${floor.worn[keyOf(hex)] ?? floor.body}`,
  ];
  return <p class="ground-note">{notes.join(" · ")}</p>;
}

export function GroundNote() {
  const { map } = table.value;
  const hex = pointedHex.value;
  const floor = hex && shownFloorAt(hex);
  if (floor) return <FloorNote floor={floor} hex={hex} />;
  const ground = hex && map.ground[keyOf(hex)];
  if (!ground) return null;
  const notes = [
    ground.elevation !== 0 && `Elevation ${distanceText(ground.elevation)}`,
    ground.cost > 1 && `Rough: costs ${distanceText(ground.cost)}`,
    ground.water && "Water",
  ];
  return <p class="ground-note">{notes.filter(Boolean).join(" · ")}</p>;
}
