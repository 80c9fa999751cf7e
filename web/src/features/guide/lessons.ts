/** Works out the current lesson from the table's state, so that it survives a reload or an undo. */
import { sameHex, stepsBetween } from "../../map/geometry/hexes";
import { shownTable } from "../../map/playback";
import { pinnedTarget } from "../combat/aiming";
import { send } from "../../state/commands";
import { log, table } from "../../state/view";
import { actionMenu } from "../../state/focus";
import type { Hex, TableView } from "../../wire";

export interface Lesson {
  name: "start" | "move" | "aim" | "attack" | "rule" | "watch" | "again" | "done";
  title: string;
  text: string;
  /** A hex to ring on the map. */
  hex?: Hex;
}

export const NUMBERED_LESSONS: Lesson["name"][] = ["start", "move", "aim", "attack", "rule"];

const hasHole = ({ map }: TableView) =>
  Object.values(map.walls).some(({ worn }) => worn.some(([, , body]) => !body));

const isFirstPhase = ({ clock, waiting }: TableView) =>
  clock?.acting === "hero" && clock.turn === 0 && !waiting;

/** Returns whether the two tokens share a hex, where the lower one cannot be clicked. */
const areStacked = ({ tokens: { hero, villain } }: TableView) =>
  !!hero && !!villain && sameHex(hero.at, villain.at);

function whatWentWrong(): string {
  const blow = log.value.at(-1)?.events.find((event) => event.type === "strike");
  return blow && !blow.hit ? "A miss! The dice are real." : "The wall is still standing.";
}

export function currentLesson(): Lesson {
  const { tokens, clock, waiting } = table.value;
  const { hero, villain } = tokens;
  if (hasHole(shownTable.value))
    return {
      name: "done",
      title: "Through the wall!",
      text: "The real rules did that. Each “why?” in the log shows the sums.",
    };
  if (hasHole(table.value)) return { name: "watch", title: "Stand back.", text: "" };
  if (waiting?.throw)
    return {
      name: "rule",
      title: "A hit! Press Accept.",
      text: "You are the GM here too, so you could change where he flies first.",
    };
  if (areStacked(table.value))
    return {
      name: "again",
      title: "They are in the same hex.",
      text: "Sledge has to stand next to Gloat to hit him. A GM can take anything back.",
    };
  if (!clock && hero && villain)
    return {
      name: "start",
      title: "Press Start combat.",
      text: "The villain Gloat is robbing the jeweller's. You are Sledge, and you hit very hard.",
    };
  const isSpent = actionMenu.value?.offers.every(({ targets, why_not }) => !targets || why_not);
  if (!hero || !villain || !isFirstPhase(table.value) || isSpent)
    return { name: "again", title: whatWentWrong(), text: "A GM can take anything back." };
  if (stepsBetween(hero.at, villain.at) > 1)
    return {
      name: "move",
      title: "Drag Sledge to the ring.",
      text: "The solid blue is a half move, which leaves her time to attack.",
      hex: [villain.at[0] - 1, villain.at[1]],
    };
  if (pinnedTarget.value?.target !== villain.id)
    return {
      name: "aim",
      title: "Click or tap Gloat.",
      text: "You will see the odds, and where he may land, before any dice are rolled.",
      hex: villain.at,
    };
  return {
    name: "attack",
    title: "Press Attack.",
    text: "The orange hexes are where the blow may send him.",
  };
}

/** Undoes steps until the hero has her first Phase again. */
export async function tryAgain(): Promise<void> {
  while (table.value.can_undo && (await send({ do: "undo" }))) {
    const now = table.value;
    if (isFirstPhase(now) && now.tokens.villain && !areStacked(now)) return;
  }
}
