import { Trash2 } from "lucide-preact";
import { send } from "../../state/commands";
import { isOnlooker } from "../../state/focus";
import { askToConfirm } from "../../ui/confirm";
import { IconButton } from "../../ui/controls";
import { Emblem } from "../../ui/Emblem";
import type { LogEntry, ShownLine } from "../../wire";

/** A web address, without the punctuation that may follow it in a sentence. */
const LINK = /(https?:\/\/(?:\([^\s<>()]*\)|[^\s<>()"])*(?:\([^\s<>()]*\)|[\p{L}\p{N}/=#_-]))/iu;

const withLinks = (text: string) =>
  text.split(LINK).map((part, index) =>
    index % 2 ? (
      <a key={index} href={part} target="_blank" rel="noopener noreferrer">
        {part}
      </a>
    ) : (
      part
    ),
  );

async function deleteLine(seq: number): Promise<void> {
  const text = "It goes for everyone, and cannot be brought back.";
  if (await askToConfirm({ title: "Delete this line?", text, action: "Delete" }))
    await send({ do: "delete_chat", seq });
}

export function ChatLine({ line: { text, tone }, entry }: { line: ShownLine; entry: LogEntry }) {
  const speaker = entry.chat?.speaker;
  return (
    <div class="said">
      {speaker && <Emblem of={speaker} />}
      <p class={tone}>
        {speaker ? (
          <span class="speaker">
            <b>{speaker.name}</b> <small>{entry.author}</small>{" "}
          </span>
        ) : (
          <b class={entry.by_gm ? "author gm" : "author"}>{entry.author} </b>
        )}
        {withLinks(text)}
      </p>
      {entry.chat?.may_delete && !isOnlooker.value && (
        <IconButton icon={Trash2} label="Delete this line" onClick={() => deleteLine(entry.seq)} />
      )}
    </div>
  );
}
