import { ArrowRight, FolderOpen } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { call, linkTo, type NewKey } from "../api";
import { boardExtent, paintBoard } from "../map/art/paint";
import { centre } from "../map/hexes";
import { Chip, FileButton } from "../parts/controls";
import { colourOf } from "../parts/Emblem";
import { complain } from "../parts/toasts";
import type * as wire from "../wire";
import { Frame } from "./Frame";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function Lobby({ hostKey, lobby }: { hostKey: string; lobby: wire.Lobby }) {
  const enter = (route: string, body: object) =>
    void call<NewKey>(hostKey, route, body).then(
      ({ key }) => location.assign(linkTo(key)),
      complain,
    );

  const games = Map.groupBy(lobby.encounters, ({ picture }) => picture.game.title);

  return (
    <Frame>
      {lobby.tables.length > 0 && (
        <section>
          <h2>Your tables</h2>
          <ul class="listing">
            {lobby.tables.map(({ id, title, last_played }) => (
              <li key={id}>
                <button onClick={() => enter(`tables/${id}/gm-link`, {})}>
                  <strong>{title}</strong>
                  <span>Last played {when.format(last_played * 1000)}</span>
                  <ArrowRight />
                </button>
              </li>
            ))}
          </ul>
        </section>
      )}
      <section>
        <h1>Start a fight</h1>
        <p>Pick an encounter. You will be its GM, and can invite your players from the table.</p>
        {[...games].map(([title, encounters]) => (
          <Shelf
            key={title}
            title={title}
            encounters={encounters}
            onPick={(choice) => enter("tables", choice)}
          />
        ))}
        <FileButton accept=".json" onFiles={([file]) => enter("tables/from-file", file!)}>
          <FolderOpen /> Or open a scenario file
        </FileButton>
      </section>
    </Frame>
  );
}

interface ShelfProps {
  title: string;
  encounters: wire.Lobby["encounters"];
  onPick: (choice: { encounter: string; preset: string | null }) => void;
}

/** One game's encounters, under its own sets of house rules. */
function Shelf({ title, encounters, onPick }: ShelfProps) {
  const presets = Object.keys(encounters[0]!.picture.game.presets);
  const [preset, setPreset] = useState(presets[0] ?? null);
  return (
    <>
      <div class="row" role="group" aria-label={`House rules for ${title}`}>
        <h2 class="grow">{title}</h2>
        <small>House rules, which you can change later</small>
        {presets.map((name) => (
          <Chip key={name} on={name === preset} onClick={() => setPreset(name)}>
            {name}
          </Chip>
        ))}
      </div>
      <div class="encounters">
        {encounters.map(({ id, description, picture }) => (
          <button key={id} onClick={() => onPick({ encounter: id, preset })}>
            <Thumbnail table={picture} />
            <strong>{picture.title}</strong>
            <span>{description}</span>
          </button>
        ))}
      </div>
    </>
  );
}

const THUMBNAIL_WIDTH = 720;

function Thumbnail({ table }: { table: wire.TableView }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const ctx = canvas.current!.getContext("2d")!;
    const board = { ...table.map, objects: table.objects };
    const extent = boardExtent(board);
    const [[left, top], [right, bottom]] = extent;
    const scale = THUMBNAIL_WIDTH / (right - left);
    Object.assign(ctx.canvas, { width: THUMBNAIL_WIDTH, height: (bottom - top) * scale });
    ctx.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
    paintBoard(ctx, board, extent, scale);
    for (const token of Object.values(table.tokens).filter(({ hidden }) => !hidden)) {
      ctx.beginPath();
      ctx.arc(...centre(token.at), 0.4, 0, 2 * Math.PI);
      Object.assign(ctx, { fillStyle: colourOf(token), strokeStyle: "#0e1116", lineWidth: 0.1 });
      ctx.fill();
      ctx.stroke();
    }
  }, [table]);
  return <canvas ref={canvas} />;
}
