import { distanceScale } from "../../state/distances";
import { toggled } from "../../ui/toggled";
import { useUnsaved } from "../../ui/useUnsaved";
import { Select } from "../editor/cardControls";
import { game } from "../../games";
import { withSpaces } from "../../ui/text";
import { Chip, NumberField, Stepper } from "../../ui/controls";
import type { TokenView } from "../../wire";
import { send } from "../../state/commands";
import { table } from "../../state/view";
import { PlayerSelect } from "../roster/PlayerSelect";
import { TokenEffects } from "./TokenEffects";
import type { FieldsOf } from "../../state/commandTypes";

const SIZES = { 1: "1 hex", 3: "3 hexes across", 5: "5 hexes across", 7: "7 hexes across" };

/** Shows the GM's controls for a token. */
export function TokenEditor({ token }: { token: TokenView }) {
  const { Sheet } = game.value;
  const { tokens, game: about } = table.value;
  const set = (changes: FieldsOf<"set">) => send({ do: "set", target: token.id, ...changes });
  const [conditions, setConditions] = useUnsaved(token.conditions, (conditions) =>
    set({ now: { conditions } }),
  );
  const others = Object.values(tokens).filter(({ id }) => id !== token.id);
  const sides = new Set([token, ...others].map(({ side }) => side).filter(Boolean));
  for (const side of ["heroes", "villains", ""]) sides.add(side);
  /** Changes the token's owner. Between the GM and a player, it also changes the token's side. */
  function handTo(owner: string | null) {
    const friend = others.find((other) => other.side && !other.owner === !owner);
    const side =
      !owner === !token.owner ? token.side : (friend?.side ?? (owner ? "heroes" : "villains"));
    return set({ owner, side });
  }
  return (
    <>
      <div class="values">
        {game.value.vitals(token).map(({ key, label, value, max }) => (
          <label key={key}>
            <small>
              {label} of {max}
            </small>
            <NumberField
              label={label}
              value={value}
              onChange={(to) => set({ now: { [key]: to } })}
            />
          </label>
        ))}
      </div>
      <TokenEffects token={token} />
      <div class="chips">
        {[
          ...new Set([
            ...conditions.filter((each) => !about.conditions.includes(each)),
            ...about.conditions,
          ]),
        ].map((condition) =>
          game.value.derivedConditions.includes(condition) ? (
            <span key={condition} class="chip fixed">
              {withSpaces(condition)}
            </span>
          ) : (
            <Chip
              key={condition}
              on={conditions.includes(condition)}
              onClick={() => setConditions(toggled(conditions, condition))}
            >
              {withSpaces(condition)}
            </Chip>
          ),
        )}
      </div>
      <div class="row">
        <small class="grow">Altitude</small>
        <Stepper
          label="Altitude"
          scale={distanceScale()}
          min={0}
          value={token.altitude}
          onChange={(altitude) => set({ altitude })}
        />
      </div>
      <div class="row">
        <small class="grow">Carried light</small>
        <Stepper
          label="Carried light"
          scale={distanceScale()}
          min={0}
          value={token.light}
          onChange={(light) => set({ light })}
        />
      </div>
      <div class="pair">
        <Select
          label="Size"
          options={SIZES}
          value={String(token.size)}
          onChange={(size) => set({ size: Number(size) as TokenView["size"] })}
        />
        <Select
          label="Side"
          options={Object.fromEntries([...sides].map((side) => [side, side || "Bystander"]))}
          value={token.side}
          onChange={(side) => set({ side })}
        />
      </div>
      {!token.side && (
        <div class="row">
          <small class="grow">On no side</small>
          <Chip on={token.acts} onClick={() => set({ acts: !token.acts })}>
            Takes turns
          </Chip>
        </div>
      )}
      <div class="row">
        <label class="row grow">
          <small>Player</small>
          <PlayerSelect
            owner={token.owner}
            freeSeat={`hero-${token.id}`.slice(0, 100)}
            onChange={handTo}
          />
        </label>
        {!token.owner && (
          <Chip on={token.revealed} onClick={() => set({ revealed: !token.revealed })}>
            Reveal sheet
          </Chip>
        )}
      </div>
      <details>
        <summary>Sheet · {game.value.combatValues(token)}</summary>
        <Sheet token={token} />
      </details>
    </>
  );
}
