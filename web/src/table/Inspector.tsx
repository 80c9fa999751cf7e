import {
  Crosshair,
  DoorClosed,
  DoorOpen,
  Eye,
  EyeOff,
  Lock,
  LockOpen,
  ScrollText,
  Trash2,
  Wrench,
  X,
} from "lucide-preact";
import { GroupInspector, SelectionButtons, SelectionEditor } from "../editor/SelectionEditor";
import { Select } from "../editor/parts";
import { selectedCount } from "../editor/selecting";
import { game } from "../games";
import { spoken } from "../map/layers/TokenLayer";
import { Chip, IconButton, NumberField, Stepper } from "../parts/controls";
import { Emblem } from "../parts/Emblem";
import { characterOf, openSheetOf } from "../roster/roster";
import type { MapObject, TokenView, Wall } from "../wire";
import { armed, pin } from "./aiming";
import { isGm, send, table } from "./connection";
import { choices, group, inspected, isOnlooker, lookUp, tool } from "./focus";

const SIZES = { 1: "1 hex", 3: "3 hexes across", 5: "5 hexes across", 7: "7 hexes across" };

/** Whatever was last clicked on the map. */
export function Inspector() {
  const { tokens, objects, map } = table.value;
  const token = lookUp(tokens, inspected.value);
  const thing = lookUp(objects, inspected.value) ?? lookUp(map.walls, inspected.value);
  if (group.value && selectedCount.value) return <GroupInspector />;
  if (!token && !thing) return null;
  return (
    <section class="inspector" aria-label="Details">
      <header>
        {token && <Emblem of={token} />}
        <h2>{token?.name ?? (thing?.name || spoken(thing?.id ?? ""))}</h2>
        {token && isGm.value && (
          <>
            <IconButton
              icon={token.hidden ? EyeOff : Eye}
              label="Hidden from players"
              pressed={token.hidden}
              onClick={() => send({ do: "set", target: token.id, hidden: !token.hidden })}
            />
            <IconButton
              icon={Trash2}
              label="Remove from the map"
              onClick={() => send({ do: "remove", target: token.id })}
            />
          </>
        )}
        {token && characterOf(token.id) && (
          <IconButton
            icon={ScrollText}
            label="Open the sheet"
            onClick={() => openSheetOf(token.id)}
          />
        )}
        {thing && isGm.value && <SelectionButtons />}
        <IconButton icon={X} label="Put away" onClick={() => (inspected.value = null)} />
      </header>
      {token &&
        (isGm.value ? <TokenEditor key={token.id} token={token} /> : <TokenFacts token={token} />)}
      {thing && <Thing thing={thing} />}
      {thing &&
        isGm.value &&
        (tool.value === "build" ? (
          <SelectionEditor />
        ) : (
          <details>
            <summary>Change it</summary>
            <SelectionEditor />
          </details>
        ))}
    </section>
  );
}

function TokenFacts({ token }: { token: TokenView }) {
  const { Sheet } = game.value;
  const vitals = game.value
    .vitals(token)
    .map(({ label, value, most }) => `${label} ${value}/${most}`);
  return (
    <>
      <p>
        {[...(vitals.length ? vitals : [token.health]), ...token.conditions.map(spoken)].join(
          " · ",
        )}
      </p>
      {vitals.length ? (
        <Sheet token={token} />
      ) : (
        <p class="hint">The GM keeps this sheet secret.</p>
      )}
    </>
  );
}

function TokenEditor({ token }: { token: TokenView }) {
  const { Sheet } = game.value;
  const { seats, tokens, game: about } = table.value;
  const set = (changes: object) => send({ do: "set", target: token.id, ...changes });
  const { conditions } = token;
  const others = Object.values(tokens).filter(({ id }) => id !== token.id);
  const sides = new Set([token.side, ...others.map(({ side }) => side), "heroes", "villains"]);
  const freeSeat =
    token.owner && !lookUp(seats, token.owner) ? token.owner : `hero-${token.id}`.slice(0, 100);
  /** Going over from the GM to the players, or back, it changes sides too. */
  function handTo(owner: string | null) {
    const friend = others.find((other) => !other.owner === !owner);
    const side =
      !owner === !token.owner ? token.side : (friend?.side ?? (owner ? "heroes" : "villains"));
    return set({ owner, side });
  }
  const toggle = (condition: string) =>
    set({
      now: {
        conditions: conditions.includes(condition)
          ? conditions.filter((each) => each !== condition)
          : [...conditions, condition],
      },
    });
  return (
    <>
      <div class="values">
        {game.value.vitals(token).map(({ key, label, value, most }) => (
          <label key={key}>
            <small>
              {label} of {most}
            </small>
            <NumberField
              label={label}
              value={value}
              onChange={(to) => set({ now: { [key]: to } })}
            />
          </label>
        ))}
      </div>
      <div class="chips">
        {[
          ...new Set([
            ...conditions.filter((each) => !about.conditions.includes(each)),
            ...about.conditions,
          ]),
        ].map((condition) =>
          game.value.verdicts.includes(condition) ? (
            <span key={condition} class="chip fixed">
              {spoken(condition)}
            </span>
          ) : (
            <Chip
              key={condition}
              on={conditions.includes(condition)}
              onClick={() => toggle(condition)}
            >
              {spoken(condition)}
            </Chip>
          ),
        )}
      </div>
      <div class="row">
        <small class="grow">Altitude</small>
        <Stepper
          label="Altitude"
          min={0}
          value={token.altitude}
          onChange={(altitude) => set({ altitude })}
        />
      </div>
      <Select
        label="Size"
        options={SIZES}
        value={String(token.size)}
        onChange={(size) => set({ size: Number(size) })}
      />
      <Select
        label="Side"
        options={Object.fromEntries([...sides].map((side) => [side, side]))}
        value={token.side}
        onChange={(side) => set({ side })}
      />
      <div class="row">
        <label class="row grow">
          <small>Player</small>
          <select
            class="grow"
            value={token.owner ?? ""}
            onChange={(event) => void handTo(event.currentTarget.value || null)}
          >
            <option value="">GM</option>
            {Object.entries(seats).map(([seat, { name }]) => (
              <option key={seat} value={seat}>
                {name}
              </option>
            ))}
            {!lookUp(seats, freeSeat) && <option value={freeSeat}>Free to take</option>}
          </select>
        </label>
        {!token.owner && (
          <Chip on={token.revealed} onClick={() => set({ revealed: !token.revealed })}>
            Reveal sheet
          </Chip>
        )}
      </div>
      <details>
        <summary>Sheet · {game.value.figures(token)}</summary>
        <Sheet token={token} />
      </details>
    </>
  );
}

function Thing({ thing }: { thing: Wall | MapObject }) {
  const [defense, substance] = table.value.game.toughness;
  const isWall = "worn" in thing;
  const isDamaged = isWall ? thing.worn.length > 0 : thing.lost > 0 || thing.broken;
  const isRubble = isWall
    ? thing.kind === "door" && thing.worn.some(([, , body]) => !body)
    : thing.broken;
  const weapon = choices.value?.offers.find(({ targets }) => targets);
  const facts = [
    `${defense} ${thing.def}`,
    `${substance} ${thing.body}`,
    `${thing.height}${table.value.game.unit} high`,
    ...(isWall ? thing.worn.map(([, , body]) => (body ? `cracked to ${body}` : "holed")) : []),
    !isWall && thing.sharp && "sharp",
    isWall && thing.kind === "door" && thing.state,
    isWall && thing.secret && "secret",
  ];
  function aimAtIt() {
    armed.value = weapon!;
    pin({ target: thing.id });
  }
  return (
    <>
      <p>{isRubble ? "Only rubble is left." : [...new Set(facts)].filter(Boolean).join(" · ")}</p>
      <div class="chips">
        {isWall && thing.kind === "door" && !isRubble && !isOnlooker.value && (
          <DoorButtons door={thing} />
        )}
        {weapon && !isRubble && tool.value === "select" && !isOnlooker.value && (
          <button onClick={aimAtIt}>
            <Crosshair /> Aim at it
          </button>
        )}
        {isGm.value && isDamaged && (
          <button onClick={() => void send({ do: "repair", target: thing.id })}>
            <Wrench /> Repair
          </button>
        )}
      </div>
    </>
  );
}

function DoorButtons({ door: { id, state } }: { door: Wall }) {
  const to = (state: Wall["state"]) => () => void send({ do: "door", target: id, state });
  return (
    <>
      <button onClick={to(state === "open" ? "closed" : "open")}>
        {state === "open" ? <DoorClosed /> : <DoorOpen />} {state === "open" ? "Close" : "Open"}
      </button>
      {isGm.value && (
        <button onClick={to(state === "locked" ? "closed" : "locked")}>
          {state === "locked" ? <LockOpen /> : <Lock />} {state === "locked" ? "Unlock" : "Lock"}
        </button>
      )}
    </>
  );
}
