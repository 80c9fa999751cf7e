import { tool } from "../../state/focus";
import { withCharacter } from "../../state/knownRoster";
import { newTokenSettings } from "../editor/addTokenTool";
import { imports, showsRoster } from "./roster";

/** Closes the roster's dialogs, and puts a character in the GM's hand, to click on the map. */
export function startPlacing(id: string): void {
  withCharacter(id, () => {
    newTokenSettings.value = { who: id, count: 1, side: "", hidden: false, isBystander: false };
    tool.value = "add";
    showsRoster.value = false;
    imports.value = [];
  });
}
