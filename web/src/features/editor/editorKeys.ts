/** The Build tool's keys. Each function returns what a key does now, or a falsy value. */
import { selectOne } from "../../state/focus";
import { buildMode, BUILD_MODES, rotateStamp } from "./toolSettings";
import { clipboard, copySelection, duplicateSelection, mayCopy, paste } from "./clipboard";
import { corners, finishShape, removeLastCorner } from "./buildTool";
import { alterSelection, selectAll, selectedCount, selection } from "./selection";

export function buildControlKeyCommand(letter: string, shiftKey: boolean) {
  if (letter === "z" && !shiftKey) return corners.value.length > 0 && removeLastCorner;
  if (letter === "a")
    return () => {
      buildMode.value = "pick";
      selectAll();
    };
  if (letter === "c") return mayCopy() && !getSelection()?.toString() && copySelection;
  if (letter === "d") return mayCopy() && duplicateSelection;
  return letter === "v" && !!clipboard.value && paste;
}

export function buildKeyCommand(key: string) {
  if (corners.value.length && (key === "Escape" || key === "Backspace"))
    return key === "Escape" ? finishShape : removeLastCorner;
  if (key === "Escape") return selectedCount.value > 0 && (() => selectOne(null));
  if (key.toLowerCase() === "r")
    return buildMode.value === "object"
      ? rotateStamp
      : () => selection.value.objects.length && alterSelection({ turn: 1 });
  const chosen = BUILD_MODES[Number(key) - 1];
  return chosen && (() => (buildMode.value = chosen));
}
