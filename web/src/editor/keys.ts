/** The keys of the map's tools. They come before the table's, but most only while their tool is in hand. */
import { abandonGesture, isDragging } from "../map/gestures";
import { centre, hexAt } from "../map/hexes";
import { pointedAt } from "../map/pointing";
import { isGm } from "../table/connection";
import { isOnlooker, pick, tool } from "../table/focus";
import type { Point } from "../wire";
import { craft, CRAFTS, turnStamp } from "./bench";
import { resizeBrush } from "./brushing";
import { clipboard, copySelection, duplicateSelection, mayCopy, paste } from "./copying";
import { corners, finishShape, takeBackCorner } from "./drafting";
import { ping } from "./pings";
import { addRulerPoint, clearRuler, hasRuler, isMeasuring } from "./ruler";
import { alterSelection, deleteSelection, selectAll, selectedCount, selection } from "./selecting";
import { eraseLast } from "./sketching";
import { toolsAtHand } from "./tools";

type Command = (() => unknown) | false | undefined;

function withControl(letter: string, shiftKey: boolean): Command {
  if (letter === "z" && !shiftKey && tool.value === "draw") return eraseLast;
  if (tool.value !== "build") return false;
  if (letter === "z" && !shiftKey) return corners.value.length > 0 && takeBackCorner;
  if (letter === "a") return () => ((craft.value = "pick"), selectAll());
  if (letter === "c") return mayCopy() && !getSelection()?.toString() && copySelection;
  if (letter === "d") return mayCopy() && duplicateSelection;
  return letter === "v" && !!clipboard.value && paste;
}

function whileBuilding(key: string): Command {
  if (corners.value.length && (key === "Escape" || key === "Backspace"))
    return key === "Escape" ? finishShape : takeBackCorner;
  if (key === "Escape") return selectedCount.value > 0 && (() => pick(null));
  if (key.toLowerCase() === "r")
    return craft.value === "object"
      ? turnStamp
      : () => selection.value.objects.length && alterSelection({ turn: 1 });
  const chosen = CRAFTS[Number(key) - 1];
  return chosen && (() => (craft.value = chosen));
}

function ofTheTool(key: string): Command {
  switch (tool.value) {
    case "build":
      return whileBuilding(key);
    case "ground":
    case "fog":
      return (key === "[" || key === "]") && (() => resizeBrush(key === "[" ? -2 : 2));
    case "ruler":
      return key === " "
        ? isMeasuring() && addRulerPoint
        : key === "Escape" && hasRuler() && clearRuler;
    default:
      return false;
  }
}

const pingHere = (at: Point, isCall: boolean) => () => ping(centre(hexAt(at)), isCall);

export function toolCommandFor({
  key,
  ctrlKey,
  metaKey,
  shiftKey,
  altKey,
}: KeyboardEvent): Command {
  const letter = key.toLowerCase();
  if (key === "Escape" && isDragging()) return abandonGesture;
  if (ctrlKey || metaKey) return withControl(letter, shiftKey);
  if (altKey) return false;
  const own = ofTheTool(key);
  if (own) return own;
  const mayEdit = isGm.value && !isOnlooker.value;
  if (key === "Delete" || (key === "Backspace" && tool.value === "build"))
    return mayEdit && selectedCount.value > 0 && deleteSelection;
  if (letter === "p" && pointedAt.value) return pingHere(pointedAt.value, shiftKey && mayEdit);
  const chosen = toolsAtHand.value.flat().find((each) => each.key.toLowerCase() === letter);
  return chosen && (() => (tool.value = chosen.name));
}

/** For the list of keys, as far as this seat has the tools. */
export function toolKeys(): { keys: string; does: string }[] {
  const rows = toolsAtHand.value.flat().map(({ key, label }) => [key, label]);
  const gms = [
    ["Shift+P", "Ping, and bring everyone's view there"],
    ["Delete", "Delete what is selected"],
    ["1 to 9", "Building: choose a tool"],
    ["Alt", "Building: hold for no snapping"],
    ["R", "Building: turn an object"],
    ["Ctrl+C, V, D", "Building: copy, paste, duplicate"],
    ["[ and ]", "A smaller or larger brush"],
  ];
  return [...rows, ...(isGm.value ? gms : [])].map(([keys, does]) => ({
    keys: keys!,
    does: does!,
  }));
}
