import { FolderOpen } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../api";
import { FileButton } from "../parts/controls";
import { complain } from "../parts/toasts";
import { seatKey, send } from "./connection";

/** On to the next encounter, with the same players, characters and roster. */
export function ChangeMap({ onDone }: { onDone: () => void }) {
  const [titles, setTitles] = useState<Record<string, string>>({});
  useEffect(
    () => void call<typeof titles>(seatKey.value, "encounters").then(setTitles, complain),
    [],
  );
  return (
    <div class="chips" role="group" aria-label="Change the map">
      {Object.entries(titles).map(([to, title]) => (
        <button
          key={to}
          onClick={() => void send({ do: "change_map", to }).then((done) => done && onDone())}
        >
          {title}
        </button>
      ))}
      <FileButton
        accept=".json"
        onFiles={([file]) => call(seatKey.value, "map", file).then(onDone, complain)}
      >
        <FolderOpen /> A scenario file
      </FileButton>
    </div>
  );
}
