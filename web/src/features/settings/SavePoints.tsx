import { History, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { askToConfirm } from "../../ui/confirm";
import { IconButton } from "../../ui/controls";
import { oneAtATime } from "../../ui/doubleClicks";
import { send } from "../../state/commands";
import { table } from "../../state/view";
import { setViewpoint } from "../../state/connection";

const save = oneAtATime(async (name: string, onSaved: () => void) => {
  if (await send({ do: "save_point", name })) onSaved();
});

/**
 * Returns the title of the prepared map that a save point belongs to, or undefined for the map in
 * play.
 */
function preparedTitle(seq: string): string | undefined {
  const { prepared_saves, maps, discarded_maps } = table.value;
  const map = prepared_saves[seq];
  return map && (maps[map] ?? discarded_maps[map]?.title ?? "another map");
}

export function SavePoints({ onRewound }: { onRewound: () => void }) {
  const [name, setName] = useState("");
  const { save_points, prepared_saves, map_title, map_in_play, backstage } = table.value;
  const saveNow = () => save(name.trim() || map_title.slice(0, 100), () => setName(""));

  async function rewind(seq: number, called: string) {
    const map = prepared_saves[seq] ?? map_in_play;
    const isLive = map === map_in_play;
    const question = {
      title: `Rewind the players to “${called}”?`,
      text: "That save point is of the players' map, not the one that you are preparing.",
      action: "Rewind the players",
    };
    if (backstage && isLive && !(await askToConfirm(question))) return;
    if (!(await send({ do: "rewind", seq }))) return;
    void setViewpoint(isLive ? {} : { map });
    onRewound();
  }
  async function forget(seq: number, called: string) {
    const text = "You will no longer be able to rewind to it.";
    if (await askToConfirm({ title: `Forget “${called}”?`, text, action: "Forget it" }))
      await send({ do: "forget_save_point", seq });
  }

  return (
    <section class="save-points" aria-label="Save points">
      <h3>Save points</h3>
      <p class="hint">
        Everything is saved as you play. A save point is a moment that you can rewind to, and Undo
        takes a rewind back. Sheets, house rules and drawings stay as they are.
      </p>
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          void saveNow();
        }}
      >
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
              <span class="grow">
                {called}
                {preparedTitle(seq) && <small>Made while preparing “{preparedTitle(seq)}”</small>}
              </span>
              <button onClick={() => void rewind(Number(seq), called)}>
                <History /> Rewind
              </button>
              <IconButton
                icon={Trash2}
                label="Forget"
                onClick={() => forget(Number(seq), called)}
              />
            </li>
          ))}
      </ul>
    </section>
  );
}
