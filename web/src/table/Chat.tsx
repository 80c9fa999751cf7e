import { Dices, EyeOff, SendHorizontal } from "lucide-preact";
import { useState } from "preact/hooks";
import { game } from "../games";
import { IconButton } from "../parts/controls";
import { isGm, send } from "./connection";

export function Chat() {
  const [text, setText] = useState("");
  const [showsDice, setShowsDice] = useState(false);

  async function say() {
    const formula = /^\/r(?:oll)?\s+(.+)/i.exec(text.trim())?.[1];
    if (!text.trim()) return;
    setText("");
    const wasSent = await send(formula ? { do: "roll", formula } : { do: "chat", text });
    if (!wasSent) setText((typed) => typed || text);
  }

  return (
    <div class="composer">
      {showsDice && <DiceTray />}
      <form class="row" onSubmit={(event) => (event.preventDefault(), void say())}>
        <IconButton
          icon={Dices}
          label="Dice"
          pressed={showsDice}
          onClick={() => setShowsDice(!showsDice)}
        />
        <input
          class="grow"
          aria-label="Chat"
          placeholder={`Chat, or /roll ${game.value.dice.usual}`}
          maxLength={2000}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <IconButton icon={SendHorizontal} label="Send" onClick={say} />
      </form>
    </div>
  );
}

function DiceTray() {
  const { usual, kinds } = game.value.dice;
  const [formula, setFormula] = useState(usual);
  const [kind, setKind] = useState("");
  const [secret, setSecret] = useState(false);
  return (
    <form
      class="row"
      onSubmit={(event) => (
        event.preventDefault(),
        void send({ do: "roll", formula, as: kind || undefined, secret })
      )}
    >
      <input
        class="formula"
        aria-label="Dice to roll"
        value={formula}
        onInput={(event) => setFormula(event.currentTarget.value)}
      />
      <select
        class="grow"
        aria-label="Count them as"
        value={kind}
        onChange={(event) => setKind(event.currentTarget.value)}
      >
        <option value="">A total</option>
        {Object.entries(kinds).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      {isGm.value && (
        <IconButton
          icon={EyeOff}
          label="In secret"
          pressed={secret}
          onClick={() => setSecret(!secret)}
        />
      )}
      <button class="primary">Roll</button>
    </form>
  );
}
