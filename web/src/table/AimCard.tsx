import { Crosshair, X } from "lucide-preact";
import { centre } from "../map/hexes";
import { percent } from "../map/layers/marks";
import { Chip, IconButton } from "../parts/controls";
import type { Aim, Term } from "../wire";
import { aimed, attack, lowerAim, pinned, swung, whyNoAttack } from "./aiming";
import { table } from "./connection";
import { MapCard } from "./MapCard";

export function AimCard() {
  if (!aimed.value) return null;
  const { aim } = aimed.value;
  const likely = aim.fan?.landings.filter(({ chance }) => chance > 0.02) ?? [];
  const sight = [
    { label: "Range", value: `${aim.range}${table.value.game.unit}` },
    { label: "Cover", value: aim.cover ? `${aim.cover}%` : "none" },
  ];
  return (
    <MapCard
      label="Aim"
      avoid={[aim.start, aim.end, ...likely.map(({ at }) => centre(at))]}
      isHeld={!!pinned.value}
    >
      <header>
        <Crosshair />
        <h2>{aim.title}</h2>
        {pinned.value && (
          <IconButton icon={X} label="Stop aiming" shortcut="Esc" onClick={lowerAim} />
        )}
      </header>
      <div class="body">
        <Terms terms={sight} />
        <Terms terms={aim.givers} class="givers" />
        <Terms terms={aim.terms} class="ruled" />
        <Odds aim={aim} />
      </div>
      {whyNoAttack.value && <p class="problem">{whyNoAttack.value}</p>}
      {pinned.value ? (
        <Confirm canSwing={!!aim.fan} />
      ) : (
        !whyNoAttack.value && <p class="hint">Click to take aim.</p>
      )}
    </MapCard>
  );
}

function Terms({ terms, class: kind = "" }: { terms: Term[]; class?: string }) {
  if (!terms.length) return null;
  return (
    <dl class={`terms ${kind}`}>
      {terms.map(({ label, value }, index) => (
        <div key={index}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Odds({ aim: { ladder, chances, fan, note } }: { aim: Aim }) {
  const hazards =
    fan?.hazards.map(({ text, chance }) => ({ label: text, value: percent(chance) })) ?? [];
  const [toHit, ...givenHit] = ladder.length ? [undefined, ...chances] : chances;
  return (
    <>
      {toHit && (
        <p class="to-hit">
          <strong>{toHit.value}</strong> {toHit.label}
        </p>
      )}
      <Terms terms={ladder} class="ladder" />
      {givenHit.length > 0 && <h3>On a hit</h3>}
      <Terms terms={[...(givenHit as Term[]), ...hazards]} />
      {note && <p class="hint">{note}</p>}
    </>
  );
}

function Confirm({ canSwing }: { canSwing: boolean }) {
  return (
    <>
      {canSwing && (
        <div class="row" role="group" aria-label="Knockback direction">
          <small class="grow">Knock them</small>
          {([null, "up", "down"] as const).map((toward) => (
            <Chip key={toward} on={swung.value === toward} onClick={() => (swung.value = toward)}>
              {toward ?? "back"}
            </Chip>
          ))}
        </div>
      )}
      <button class="primary large" disabled={!!whyNoAttack.value} onClick={() => void attack()}>
        Attack <kbd>Enter</kbd>
      </button>
    </>
  );
}
