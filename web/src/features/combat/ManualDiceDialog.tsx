import { useState } from "preact/hooks";
import { diceRequest } from "../../state/manualDice";
import { Dialog } from "../../ui/controls";
import { withSpaces } from "../../ui/text";

export function ManualDiceDialog() {
  const now = diceRequest.value;
  return now && <DiceForm key={now} {...now} />;
}

function DiceForm({
  wanted: { purpose, count, sides },
  answer,
}: NonNullable<typeof diceRequest.value>) {
  const [typed, setTyped] = useState("");
  // Each digit is one die, unless the dice have ten or more sides.
  const faces = (typed.match(sides < 10 ? /\d/g : /\d+/g) ?? []).map(Number);
  const impossible = faces.find((face) => face < 1 || face > sides);
  const isRight = faces.length === count && impossible === undefined;
  return (
    <Dialog title={`Roll ${count}d${sides}: ${withSpaces(purpose)}`} onClose={() => answer(null)}>
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          if (isRight) answer(faces);
        }}
      >
        <input
          class="grow"
          autofocus
          inputMode="numeric"
          aria-label="The faces rolled"
          placeholder="Each face, such as 4 2 6"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <small>
          {faces.length} of {count}
        </small>
        <button class="primary" disabled={!isRight}>
          Use these
        </button>
        <button type="button" onClick={() => answer("server")}>
          Roll for me
        </button>
      </form>
      <p class="hint">Roll for me rolls these dice, and any others that this action still needs.</p>
      {impossible !== undefined && (
        <p class="problem">{`A d${sides} cannot show ${impossible}.`}</p>
      )}
    </Dialog>
  );
}
