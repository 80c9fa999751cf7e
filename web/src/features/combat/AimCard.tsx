import { distanceText } from "../../state/distances";
import { Crosshair, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { centre } from "../../map/geometry/hexes";
import { percent } from "../../map/markers";
import { Chip, IconButton } from "../../ui/controls";
import { Fields } from "../../ui/Fields";
import { Terms } from "../../ui/Terms";
import type { AttackPreview } from "../../wire";
import {
  attackPreview,
  chooseAttack,
  chosenAttack,
  attack,
  clearAim,
  pinnedTarget,
  setAttackOption,
  attackOptions,
  whyNoAttack,
} from "./aiming";
import { isGm, table } from "../../state/view";
import { actor, actionMenu, blockedReason } from "../../state/focus";
import { MapCard } from "../../map/MapCard";
import { hasStoreys } from "../../map/shownStorey";

export function AimCard() {
  if (!attackPreview.value) return <TapHint />;
  const { aim } = attackPreview.value;
  const likely = aim.fan?.landings.filter(({ chance }) => chance > 0.02).map(({ at }) => at) ?? [];
  const hasTable = aim.chances.some(({ more }) => more?.length);
  const sight = [
    { label: "Range", value: distanceText(aim.range) },
    { label: "Cover", value: aim.cover ? `${aim.cover}%` : "none" },
  ];
  return (
    <MapCard
      label="Aim"
      avoid={[aim.start, aim.end, ...[...likely, ...aim.area, ...aim.run].map(centre)]}
      target={aim.end}
      isHeld={!!pinnedTarget.value}
    >
      <header>
        <Crosshair />
        <h2>{aim.title}</h2>
        {pinnedTarget.value && (
          <IconButton icon={X} label="Stop aiming" shortcut="Esc" onClick={clearAim} />
        )}
      </header>
      {pinnedTarget.value && <Weapons />}
      <div
        class={`body aiming ${hasTable ? "tall" : ""}`}
        role="group"
        aria-label="The sums"
        tabIndex={0}
      >
        <div class="column">
          <Terms terms={sight} />
          <Terms terms={aim.givers} class="givers" />
          <Terms terms={aim.terms.filter(({ value }) => value)} class="ruled" />
        </div>
        <div class="column odds">
          <Odds aim={aim} />
        </div>
        {pinnedTarget.value && <AttackOptions aim={aim} />}
        {/* A term with no value is a list of modifiers, which is too long for the column. */}
        {aim.terms.map(
          ({ label, value }) =>
            !value && (
              <p key={label} class="hint">
                {label}
              </p>
            ),
        )}
        {aim.note && <p class="hint">{aim.note}</p>}
      </div>
      {whyNoAttack.value && <p class="problem">{whyNoAttack.value}</p>}
      {pinnedTarget.value ? (
        <Confirm />
      ) : (
        <p class="hint">Click to take aim, and to see more choices.</p>
      )}
    </MapCard>
  );
}

/** A finger gets no preview, and an attack from a menu leaves no pressed button in view. */
function TapHint() {
  const offer = chosenAttack.value;
  if (!offer?.menu || pinnedTarget.value || !matchMedia("(hover: none)").matches) return null;
  return (
    <section class="card floating low left" aria-label={offer.label}>
      <header>
        <h2>{offer.label}</h2>
        <IconButton icon={X} label="Stop aiming" shortcut="Esc" onClick={clearAim} />
      </header>
      <p class="notice">{offer.targets === "hex" ? "Tap a hex." : "Tap a target."}</p>
    </section>
  );
}

/** For small screens, where this card takes the place of the dock. */
function Weapons() {
  const usual = actionMenu.value?.offers.filter(({ targets, menu }) => targets && !menu) ?? [];
  if (usual.length < 2) return null;
  return (
    <div class="chips weapons" role="group" aria-label="With">
      {usual.map((offer) => (
        <Chip
          key={offer.label}
          on={offer.label === attackPreview.value?.offer.label}
          onClick={() => chooseAttack(offer)}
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
  const namesOn = (side: string) => tokens.flatMap((each) => (each.side === side ? each.name : []));
  const friends = actor.value?.side ? namesOn(actor.value.side) : [];
  const bystanders = namesOn("");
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
      {bystanders.length > 0 && <p class="problem">Bystanders at risk: {bystanders.join(", ")}.</p>}
      {friends.length > 0 && (
        <p class="problem">That includes {friends.join(", ")}, on your own side.</p>
      )}
    </>
  );
}

/** The first fields are always in view. The rest are one step away. */
function AttackOptions({ aim: { fields, fields_in_view, fan, pick } }: { aim: AttackPreview }) {
  const [isOpen, setOpen] = useState(false);
  const hasDirection = fan && (isOpen || hasStoreys.value);
  const toward = attackOptions.value.toward ?? null;
  /** On a small card the further fields are out of view, so it scrolls to them. */
  function open(body: HTMLElement) {
    setOpen(true);
    requestAnimationFrame(() =>
      body.querySelector(".fields")?.scrollIntoView({ block: "nearest" }),
    );
  }
  return (
    <>
      <Fields
        fields={isOpen ? fields : fields.slice(0, fields_in_view)}
        values={attackOptions.value}
        onChange={setAttackOption}
      />
      {hasDirection && (
        <div class="row" role="group" aria-label="Knockback direction">
          <span class="grow">Knock them</span>
          {([null, "up", "down"] as const).map((way) => (
            <Chip key={way} on={toward === way} onClick={() => setAttackOption("toward", way)}>
              {way ?? "back"}
            </Chip>
          ))}
        </div>
      )}
      {!isOpen && ((fan && !hasDirection) || fields.length > fields_in_view) && (
        <button class="link" onClick={({ currentTarget }) => open(currentTarget.parentElement!)}>
          More options
        </button>
      )}
      {pick && <p class="notice">{pick.label}</p>}
    </>
  );
}

function Confirm() {
  const verb = attackPreview.value?.aim.verb ?? "Attack";
  if (whyNoAttack.value && isGm.value && !blockedReason.value) {
    return (
      <button class="large" onClick={() => void attack(true)}>
        Overrule, and {verb.toLowerCase()}
      </button>
    );
  }
  return (
    <button class="primary large" disabled={!!whyNoAttack.value} onClick={() => void attack()}>
      {verb} <kbd>Enter</kbd>
    </button>
  );
}
