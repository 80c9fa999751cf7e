import { Eye, EyeOff, ScrollText, Trash2, X } from "lucide-preact";
import { selectedCount, selection } from "../editor/selection";
import { game } from "../../games";
import { withSpaces } from "../../ui/text";
import { IconButton } from "../../ui/controls";
import { Emblem } from "../../ui/Emblem";
import { lookUp } from "../../ui/lookUp";
import { characterOf, openSheetOf } from "../roster/roster";
import type { TokenView } from "../../wire";
import { send } from "../../state/commands";
import { isGm, table } from "../../state/view";
import { selectedItems, inspected, isOnlooker, mayMove, tool } from "../../state/focus";
import { TokenEffects } from "./TokenEffects";
import { onDemand } from "../../ui/onDemand";
import { ObstacleDetails } from "./ObstacleDetails";

const GroupInspector = onDemand(
  async () => (await import("../editor/SelectionEditor")).GroupInspector,
);
const SelectionButtons = onDemand(
  async () => (await import("../editor/SelectionEditor")).SelectionButtons,
);
const SelectionEditor = onDemand(
  async () => (await import("../editor/SelectionEditor")).SelectionEditor,
);
const OrdersEditor = onDemand(async () => (await import("../autopilot/OrdersEditor")).OrdersEditor);
const TokenEditor = onDemand(async () => (await import("./TokenEditor")).TokenEditor);

/** Shows the details of whatever was last clicked on the map. */
export function Inspector() {
  const { tokens, objects, map } = table.value;
  const token = lookUp(tokens, inspected.value);
  const thing = lookUp(objects, inspected.value) ?? lookUp(map.walls, inspected.value);
  if (selectedItems.value && selectedCount.value) {
    const mob = selection.value.tokens.filter(mayMove);
    return <GroupInspector>{mob.length > 0 && <OrdersEditor tokens={mob} />}</GroupInspector>;
  }
  if (!token && !thing) return null;
  return (
    <section class="inspector" aria-label="Details">
      <header>
        {token && <Emblem of={token} />}
        <h2>{token?.name ?? (thing?.name || withSpaces(thing?.id ?? ""))}</h2>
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
        {token && canOpenSheet(token) && (
          <IconButton
            icon={ScrollText}
            label="Open the sheet"
            onClick={() => openSheetOf(token.id)}
          />
        )}
        {thing && isGm.value && <SelectionButtons />}
        <IconButton icon={X} label="Put away" onClick={() => (inspected.value = null)} />
      </header>
      {token && mayMove(token) && <OrdersEditor tokens={[token]} />}
      {token &&
        (isGm.value ? <TokenEditor key={token.id} token={token} /> : <TokenFacts token={token} />)}
      {thing && <ObstacleDetails thing={thing} />}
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

/** A spectator cannot ask the server for a sheet, and has only the summary below. */
function canOpenSheet(token: TokenView): boolean {
  const { hasPlaySheet } = game.value;
  const isKnown = game.value.vitals(token).length > 0 && !isOnlooker.value;
  return !!characterOf(token.id) || (!!hasPlaySheet && isKnown);
}

function TokenFacts({ token }: { token: TokenView }) {
  const { Sheet } = game.value;
  const vitals = game.value
    .vitals(token)
    .map(({ label, value, max }) => `${label} ${value}/${max}`);
  return (
    <>
      <p>
        {[...(vitals.length ? vitals : [token.health]), ...token.conditions.map(withSpaces)].join(
          " · ",
        )}
      </p>
      <TokenEffects token={token} />
      {vitals.length ? (
        <Sheet token={token} />
      ) : (
        <p class="hint">The GM keeps this sheet secret.</p>
      )}
    </>
  );
}
