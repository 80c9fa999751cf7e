import { distanceText } from "../../state/distances";
import { Crosshair, DoorClosed, DoorOpen, Lock, LockOpen, Wrench } from "lucide-preact";
import { isSmashed } from "../../map/art/doors";
import type { MapObject, Wall } from "../../wire";
import { chosenAttack, pinTarget } from "../combat/aiming";
import { send } from "../../state/commands";
import { isGm, table } from "../../state/view";
import { actionMenu, isOnlooker, tool } from "../../state/focus";

/** Shows a wall's or an object's toughness, and the buttons that act on it. */
export function ObstacleDetails({ thing }: { thing: Wall | MapObject }) {
  const [defense, substance] = table.value.game.toughness;
  const isWall = "worn" in thing;
  const isDamaged = isWall ? thing.worn.length > 0 : thing.lost > 0 || thing.broken;
  const isRubble = isWall ? thing.kind === "door" && isSmashed(thing) : thing.broken;
  const weapon = actionMenu.value?.offers.find(({ targets }) => targets);
  const facts = [
    `${defense} ${thing.def}`,
    `${substance} ${thing.body}`,
    `${distanceText(thing.height)} high`,
    ...(isWall ? thing.worn.map(([, , body]) => (body ? `cracked to ${body}` : "holed")) : []),
    !isWall && thing.sharp && "sharp",
    isWall && thing.kind === "door" && thing.state,
    isWall && thing.secret && "secret",
    isWall && thing.transparent && "see-through",
    isWall && thing.passable && "can be walked through",
  ];
  function aimAtIt() {
    chosenAttack.value = weapon!;
    pinTarget({ target: thing.id });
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
