import { Eye, EyeOff, Hourglass } from "lucide-preact";
import { lookUp } from "../../ui/lookUp";
import { table, viewpoint } from "../../state/view";
import { setViewpoint } from "../../state/connection";
import { bringPlayersTo } from "../../state/changeMap";

const GO_BACK = { ruling: "Go and rule", answer: "Go and answer", turn: "Go and act" };

/** Reminds the GM that they are in a player's view, or on a map that is not in play. */
export function ViewpointBanner() {
  const { live_status, map_id, map_title, seats } = table.value;
  const player = lookUp(seats, viewpoint.value.as);
  if (player)
    return (
      <p class="banner viewpoint">
        <Eye /> <span>Seeing the table as {player.name}</span>
        <button onClick={() => void setViewpoint({})}>Back to the GM's view</button>
      </p>
    );
  if (!live_status) return null;
  const { in_combat, needs_gm, text } = live_status;
  return (
    <>
      <p class="banner viewpoint">
        <EyeOff /> <span>Only you see “{map_title}”</span>
        <button onClick={() => void setViewpoint({})}>Back to the players</button>
        {!in_combat && (
          <button class="primary" onClick={() => void bringPlayersTo(map_id)}>
            Bring them here
          </button>
        )}
      </p>
      {needs_gm && (
        <p class="banner viewpoint needed">
          <Hourglass /> <span>On the players' map: {text}</span>
          <button class="primary" onClick={() => void setViewpoint({})}>
            {GO_BACK[needs_gm]}
          </button>
        </p>
      )}
    </>
  );
}
