import { Crosshair, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { centre } from "../map/hexes";
import { percent } from "../map/layers/marks";
import { Chip, IconButton } from "../parts/controls";
import { Fields } from "../parts/Fields";
import { Terms } from "../parts/Terms";
import type { AttackPreview } from "../wire";
import { aimed, arm, attack, lowerAim, pinned, tune, tuning, whyNoAttack } from "./aiming";
import { isGm, table } from "./connection";
import { actor, choices, standstill } from "./focus";
import { MapCard } from "./MapCard";

export function AimCard() {
  if (!aimed.value) return null;
  const { aim } = aimed.value;
  const likely = aim.fan?.landings.filter(({ chance }) => chance > 0.02).map(({ at }) => at) ?? [];
  const sight = [
    { label: "Range", value: `${aim.range}${table.value.game.unit}` },
    { label: "Cover", value: aim.cover ? `${aim.cover}%` : "none" },
  ];
  return (
    <MapCard
      label="Aim"
      avoid={[aim.start, aim.end, ...[...likely, ...aim.area, ...aim.run].map(centre)]}
      isHeld={!!pinned.value}
    >
      <header>
        <Crosshair />
        <h2>{aim.title}</h2>
        {pinned.value && (
          <IconButton icon={X} label="Stop aiming" shortcut="Esc" onClick={lowerAim} />
        )}
      </header>
      {pinned.value && <Weapons />}
      <div class="body aiming" role="group" aria-label="The sums" tabIndex={0}>
        <div class="column">
          <Terms terms={sight} />
          <Terms terms={aim.givers} class="givers" />
          <Terms terms={aim.terms} class="ruled" />
        </div>
        <div class="column odds">
          <Odds aim={aim} />
        </div>
        {pinned.value && <Tuning aim={aim} />}
        {aim.note && <p class="hint">{aim.note}</p>}
      </div>
      {whyNoAttack.value && <p class="problem">{whyNoAttack.value}</p>}
      {pinned.value ? <Confirm /> : <p class="hint">Click to take aim, and to see more choices.</p>}
    </MapCard>
  );
}

/** For small screens, where this card takes the place of the dock. */
function Weapons() {
  const usual = choices.value?.offers.filter(({ targets, menu }) => targets && !menu) ?? [];
  if (usual.length < 2) return null;
  return (
    <div class="chips weapons" role="group" aria-label="With">
      {usual.map((offer) => (
        <Chip
          key={offer.label}
          on={offer.label === aimed.value?.offer.label}
          onClick={() => arm(offer)}
        >
          {offer.label}
        </Chip>
      ))}
    </div>
  );
}

function Odds({ aim: { to_hit, ladder, chances, fan, area, caught } }: { aim: AttackPreview }) {
  const hazards = fan?.hazards.map(({ text, chance }) => ({ label: text, value: percent(chance) }));
  const givenHit = [...chances, ...(hazards ?? [])];
  const tokens = caught.flatMap((id) => table.value.tokens[id] ?? []);
  const names = tokens.map(({ name }) => name).join(", ");
  const friends = tokens.filter(({ side }) => side === actor.value?.side).map(({ name }) => name);
  return (
    <>
      {to_hit && (
        <p class="to-hit">
          <strong>{to_hit}</strong> to hit
        </p>
      )}
      {ladder.length > 0 && <h3>Chance to hit</h3>}
      <Terms terms={ladder} class="ladder" />
      {givenHit.length > 0 && <h3>On a hit</h3>}
      <Terms terms={givenHit} />
      {to_hit && area.length > 0 && <p>Catches {names || "nobody"}.</p>}
      {friends.length > 0 && (
        <p class="problem">That includes {friends.join(", ")}, on your own side.</p>
      )}
    </>
  );
}

/** The first field is always in view. The rest are one step away. */
function Tuning({ aim: { fields, fan, pick } }: { aim: AttackPreview }) {
  const [isOpen, setOpen] = useState(false);
  const toward = tuning.value.toward ?? null;
  return (
    <>
      <Fields fields={isOpen ? fields : fields.slice(0, 1)} values={tuning.value} onChange={tune} />
      {isOpen && fan && (
        <div class="row" role="group" aria-label="Knockback direction">
          <span class="grow">Knock them</span>
          {([null, "up", "down"] as const).map((way) => (
            <Chip key={way} on={toward === way} onClick={() => tune("toward", way)}>
              {way ?? "back"}
            </Chip>
          ))}
        </div>
      )}
      {!isOpen && (
        <button class="link" onClick={() => setOpen(true)}>
          More options
        </button>
      )}
      {pick && <p class="notice">{pick.label}</p>}
    </>
  );
}

function Confirm() {
  if (whyNoAttack.value && isGm.value && !standstill.value) {
    return (
      <button class="large" onClick={() => void attack(true)}>
        Overrule, and attack
      </button>
    );
  }
  return (
    <button class="primary large" disabled={!!whyNoAttack.value} onClick={() => void attack()}>
      Attack <kbd>Enter</kbd>
    </button>
  );
}
