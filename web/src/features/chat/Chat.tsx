import { signal, useSignalEffect } from "@preact/signals";
import { Dices, EyeOff, SendHorizontal, X } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { game } from "../../games";
import { IconButton } from "../../ui/controls";
import { lookUp } from "../../ui/lookUp";
import { showError } from "../../ui/toasts";
import { stopReplay } from "../replay/replay";
import { clearAim } from "../combat/aiming";
import { send } from "../../state/commands";
import { isGm, isReplaying, table, viewpoint } from "../../state/view";
import { tool } from "../../state/focus";
import { panel } from "../../state/panels";
import { speaker, SpeakerSelect } from "./SpeakerSelect";
import { parseWhisper } from "./whisper";
import type { DiceKind } from "../../games/common/gamePage";

/** The seat, or "gm", that the next message is whispered to. It is cleared after one message. */
const whisperTo = signal<string | null>(null);

/** Opens the chat box for a whisper, first closing any replay or card that hides it. */
export function startWhisper(to: string): void {
  if (isReplaying.value) stopReplay();
  clearAim();
  tool.value = "select";
  panel.value = "log";
  whisperTo.value = to;
}

export function Chat() {
  const [text, setText] = useState("");
  const [showsDice, setShowsDice] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  useSignalEffect(() => {
    if (whisperTo.value) setTimeout(() => field.current?.focus());
  });
  const { seat, seats } = table.value;
  if (lookUp(seats, seat)?.watches || viewpoint.value.as) return null;
  const isCommand = /^\/\p{L}/u.test(text.trim());
  const commands = `To whisper, type /w gm or /w and a name, then the words. To roll: /roll ${game.value.dice.usual}.`;

  async function say() {
    const formula = /^\/r(?:oll)?\s+(.+)/i.exec(text.trim())?.[1];
    if (!text.trim()) return;
    const to = whisperTo.value;
    const aside = /^\/w(?:hisper)?\s+(.*)/i.exec(text.trim())?.[1];
    const said = aside === undefined ? { text, to } : parseWhisper(aside, seats);
    if (said && "problem" in said) return showError(`That was not sent. ${said.problem}`);
    // A mistyped whisper must not go out to everybody.
    if (!said || (isCommand && !formula && aside === undefined))
      return showError(`That was not sent. ${commands}`);
    // Not after the reply, which may come while the next whisper is being typed.
    whisperTo.value = null;
    setText("");
    const sent = formula
      ? send({ do: "roll", formula })
      : send({ do: "chat", ...said, as: speaker.value?.id });
    if ((await sent) || field.current?.value) return;
    whisperTo.value = to;
    setText(text);
  }

  return (
    <div class="composer">
      {showsDice && <DiceTray />}
      {text.startsWith("/") && <small>{commands}</small>}
      {whisperTo.value && (
        <p class="row">
          <small class="grow">
            Whispering to {lookUp(seats, whisperTo.value)?.name ?? "the GM"}
            {!isGm.value && whisperTo.value !== "gm" && ". The GM reads it too."}
          </small>
          <IconButton icon={X} label="Stop whispering" onClick={() => (whisperTo.value = null)} />
        </p>
      )}
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          void say();
        }}
      >
        <IconButton
          icon={Dices}
          label="Dice"
          pressed={showsDice}
          onClick={() => setShowsDice(!showsDice)}
        />
        <SpeakerSelect />
        <input
          ref={field}
          class="grow"
          aria-label="Chat"
          placeholder={speaker.value ? `As ${speaker.value.name}` : "Chat, /roll or /whisper"}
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
  const [kind, setKind] = useState<DiceKind | "">("");
  const [secret, setSecret] = useState(false);
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        void send({ do: "roll", formula, as: kind || undefined, secret });
      }}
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
        onChange={(event) => setKind(event.currentTarget.value as typeof kind)}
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
