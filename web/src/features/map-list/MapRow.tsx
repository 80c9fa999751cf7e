import { Download, Trash2, Users } from "lucide-preact";
import { exportMap } from "../map-import/importJob";
import { IconButton } from "../../ui/controls";
import { lookUp } from "../../ui/lookUp";
import { ShareButton } from "../library/ShareButton";
import { RehearseButton } from "../rehearsal/RehearseButton";
import { ScenePictureButton } from "../scenes/SceneButtons";
import { send } from "../../state/commands";
import { table } from "../../state/view";
import { setViewpoint } from "../../state/connection";
import { bringPlayersTo } from "../../state/changeMap";

interface Props {
  id: string;
  title: string;
  onDone: () => void;
}

export function MapRow({ id, title, onDone }: Props) {
  const { map_id, map_in_play } = table.value;
  const scene = lookUp(table.value.scenes, id);
  const isInPlay = id === map_in_play;
  function rename(field: HTMLInputElement) {
    if (field.value.trim()) void send({ do: "rename_map", target: id, title: field.value });
    else field.value = title;
  }
  return (
    <li class="row" aria-label={title} aria-current={id === map_id}>
      <input
        key={title}
        class="grow"
        aria-label="The map's name"
        maxLength={100}
        defaultValue={title}
        onChange={(event) => rename(event.currentTarget)}
      />
      {id !== map_id && (
        <button
          onClick={() => {
            void setViewpoint(isInPlay ? {} : { map: id });
            onDone();
          }}
        >
          {isInPlay ? "Go back" : "Prepare"}
        </button>
      )}
      {isInPlay ? (
        <span class="in-play">
          <Users /> The players are here
        </span>
      ) : (
        <button onClick={() => void bringPlayersTo(id).then((done) => done && onDone())}>
          <Users /> Bring the players
        </button>
      )}
      {scene ? <ScenePictureButton id={id} /> : <RehearseButton map={id} onDone={onDone} />}
      <IconButton
        icon={Download}
        label="Export as a scenario file"
        disabled={!!scene}
        onClick={() => exportMap(id, title)}
      />
      <ShareButton thing={{ map: id }} disabled={!!scene} />
      <IconButton
        icon={Trash2}
        label="Discard"
        disabled={isInPlay}
        onClick={() => send({ do: "discard_map", target: id })}
      />
    </li>
  );
}
