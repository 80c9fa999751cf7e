/**
 * The map tools' keys. They take priority over the table's, and most need their tool to be active.
 */
import { cancelGesture, isDragging } from "./gestures";
import { centre, hexAt } from "../../map/geometry/hexes";
import { pointedAt } from "../../map/hitTest";
import { isGm } from "../../state/view";
import { isOnlooker, tool } from "../../state/focus";
import type { Point } from "../../wire";
import { ping } from "../annotations/pings";
import { addRulerPoint, clearRuler, hasRuler, isMeasuring } from "../annotations/ruler";
import { eraseLast } from "../annotations/drawTool";
import { availableTools } from "./tools";
import { mapEditor } from "../editor/mapEditor";
import { deleteSelection, selectedCount } from "../editor/selection";

/** What a key does now. A falsy value leaves the key to the browser. */
export type KeyCommand = (() => unknown) | false | null | undefined;

function controlKeyCommand(letter: string, shiftKey: boolean): KeyCommand {
  if (letter === "z" && !shiftKey && tool.value === "draw") return eraseLast;
  return tool.value === "build" && mapEditor.value?.buildControlKeyCommand(letter, shiftKey);
}

function activeToolCommand(key: string): KeyCommand {
  switch (tool.value) {
    case "build":
      return mapEditor.value?.buildKeyCommand(key);
    case "ground":
    case "fog":
      return (
        (key === "[" || key === "]") && (() => mapEditor.value?.resizeBrush(key === "[" ? -2 : 2))
      );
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
}: KeyboardEvent): KeyCommand {
  const letter = key.toLowerCase();
  if (key === "Escape" && isDragging()) return cancelGesture;
  if (ctrlKey || metaKey) return controlKeyCommand(letter, shiftKey);
  if (altKey) return false;
  const own = activeToolCommand(key);
  if (own) return own;
  const mayEdit = isGm.value && !isOnlooker.value;
  if (key === "Delete" || (key === "Backspace" && tool.value === "build"))
    return mayEdit && selectedCount.value > 0 && deleteSelection;
  if (letter === "p" && pointedAt.value) return pingHere(pointedAt.value, shiftKey && mayEdit);
  const chosen = availableTools.value.flat().find((each) => each.key.toLowerCase() === letter);
  return chosen && (() => (tool.value = chosen.name));
}

/** Returns the help rows for the keys of this seat's tools. */
export function toolKeys(): { keys: string; does: string }[] {
  const rows = availableTools.value.flat().map(({ key, label }) => [key, label]);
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
