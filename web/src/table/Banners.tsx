import { Hourglass, Pause, WifiOff } from "lucide-preact";
import { ViewpointBanner } from "../atlas/ViewpointBanner";
import { keyOf } from "../map/hexes";
import { pointedHex } from "../map/gestures";
import { isGm, link, table } from "./connection";
import { lookUp } from "./focus";
import { OfferButton } from "./OfferButton";
import { inHand } from "./ordering";

const USUAL_ANSWERS = 3;

/** What everyone must notice: a lost connection, a pause, and an action that waits. */
export function Banners() {
  const { paused, waiting, tokens, seats } = table.value;
  const answerer = lookUp(seats, lookUp(tokens, waiting?.token)?.owner);
  return (
    <>
      <div class="banners" aria-live="polite">
        {link.value === "lost" && (
          <p class="banner bad">
            <WifiOff /> The server cannot be reached. Trying again…
          </p>
        )}
        <ViewpointBanner />
        {paused && (
          <p class="banner">
            <Pause /> Paused: players cannot act.
          </p>
        )}
        {waiting && !waiting.throw && !waiting.choices.length && (
          <p class="banner">
            <Hourglass /> {waiting.text}
          </p>
        )}
        {!!waiting?.choices.length && !inHand.value && (
          <section class="card prompt" aria-label="Prompt">
            <h2>{waiting.text}</h2>
            {isGm.value && answerer && (
              <p class="hint">Waiting for {answerer.name}. You can answer for them.</p>
            )}
            {[waiting.choices.slice(0, USUAL_ANSWERS), waiting.choices.slice(USUAL_ANSWERS)].map(
              (offers, row) =>
                offers.length > 0 && (
                  <div key={row} class={row ? "row lesser" : "row"}>
                    {offers.map((offer) => (
                      <OfferButton key={offer.label} offer={offer} />
                    ))}
                  </div>
                ),
            )}
          </section>
        )}
      </div>
      <GroundNote />
    </>
  );
}

function GroundNote() {
  const { map, game } = table.value;
  const ground = pointedHex.value && map.ground[keyOf(pointedHex.value)];
  if (!ground) return null;
  const notes = [
    ground.elevation !== 0 && `Elevation ${ground.elevation}${game.unit}`,
    ground.cost > 1 && `Rough: costs ${ground.cost}${game.unit}`,
    ground.water && "Water",
  ];
  return <p class="ground-note">{notes.filter(Boolean).join(" · ")}</p>;
}
