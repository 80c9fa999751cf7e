import { Eye, EyeOff } from "lucide-preact";
import { lookUp } from "../parts/lookUp";
import { lookAt, table, viewpoint } from "../table/connection";
import { bringPlayersTo } from "./bringing";

/** So that a GM never mistakes another view for the table as it is. */
export function ViewpointBanner() {
  const { backstage, map_id, map_title, seats } = table.value;
  const player = lookUp(seats, viewpoint.value.as);
  if (player)
    return (
      <p class="banner viewpoint">
        <Eye /> <span>Seeing the table as {player.name}</span>
        <button onClick={() => void lookAt({})}>Back to the GM's view</button>
      </p>
    );
  if (!backstage) return null;
  return (
    <p class="banner viewpoint">
      <EyeOff /> <span>Only you see “{map_title}”</span>
      <button onClick={() => void lookAt({})}>Back to the players</button>
      <button class="primary" onClick={() => void bringPlayersTo(map_id)}>
        Bring them here
      </button>
    </p>
  );
}
