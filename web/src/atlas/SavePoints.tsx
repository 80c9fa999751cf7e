import { History, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { confirmed } from "../parts/confirm";
import { IconButton } from "../parts/controls";
import { lookAt, send, table } from "../table/connection";

export function SavePoints({ onRewound }: { onRewound: () => void }) {
  const [name, setName] = useState("");
  const { save_points, map_title } = table.value;

  async function save() {
    if (await send({ do: "save_point", name: name.trim() || map_title.slice(0, 100) })) setName("");
  }
  async function rewind(seq: number) {
    if (!(await send({ do: "rewind", seq }))) return;
    void lookAt({});
    onRewound();
  }
  async function forget(seq: number, called: string) {
    const text = "You will no longer be able to rewind to it.";
    if (await confirmed({ title: `Forget “${called}”?`, text, action: "Forget it" }))
      await send({ do: "forget_save_point", seq });
  }

  return (
    <section class="save-points" aria-label="Save points">
      <h3>Save points</h3>
      <p class="hint">
        Everything is saved as you play. A save point is a moment that you can rewind to, and Undo
        takes a rewind back.
      </p>
      <form class="row" onSubmit={(event) => (event.preventDefault(), void save())}>
        <input
          class="grow"
          aria-label="Name of the save point"
          placeholder="Before the ambush"
          maxLength={100}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <button>Save this moment</button>
      </form>
      <ul>
        {Object.entries(save_points)
          .toReversed()
          .map(([seq, called]) => (
            <li key={seq} class="row" aria-label={called}>
              <span class="grow">{called}</span>
              <button onClick={() => void rewind(+seq)}>
                <History /> Rewind
              </button>
              <IconButton icon={Trash2} label="Forget" onClick={() => forget(+seq, called)} />
            </li>
          ))}
      </ul>
    </section>
  );
}
