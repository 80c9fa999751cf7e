/** The ways to start a table: an encounter, a blank map, or a file. */
import { PencilRuler } from "lucide-preact";
import { useState } from "preact/hooks";
import { StartFromFile } from "../../features/map-import/StartFromFile";
import { Chip } from "../../ui/controls";
import type * as wire from "../../wire";
import { Thumbnail } from "./Thumbnail";

interface Props {
  hostKey: string;
  lobby: wire.Lobby;
  enter: (route: string, body: object) => Promise<void>;
  importTables: (files: File[]) => Promise<void>;
  importCharacters: (files: File[], mayLeave: boolean) => Promise<void>;
}

export function NewTable({ hostKey, lobby, enter, importTables, importCharacters }: Props) {
  const systems = Map.groupBy(
    lobby.encounters,
    ({ picture: { game } }) => game.system || game.title,
  );
  const titles = Object.fromEntries(
    lobby.encounters.map(({ picture }) => [picture.ruleset, picture.game.title]),
  );
  return (
    <section>
      <div class="heading">
        <h1>Start a fight</h1>
        <StartFromFile hostKey={hostKey} games={titles} {...{ importTables, importCharacters }} />
      </div>
      <p>
        Pick an encounter, or drop a character, a battle map or an exported table on this page. You
        will be the GM, and can invite your players from the table.
      </p>
      {[...systems].map(([system, encounters]) => (
        <GameEncounters key={system} {...{ system, encounters, enter }} />
      ))}
    </section>
  );
}

/** Lists one game's encounters, with a choice of its editions and house rule presets. */
function GameEncounters(
  props: Pick<Props, "enter"> & { system: string; encounters: wire.Encounter[] },
) {
  const { system, enter } = props;
  const editions = Map.groupBy(props.encounters, ({ picture }) => picture.ruleset);
  const storedAs = `hexfall.edition.${system}`;
  const [chosen, setChosen] = useState(localStorage.getItem(storedAs) ?? "");
  const ruleset = editions.has(chosen) ? chosen : props.encounters[0]!.picture.ruleset;
  const encounters = editions.get(ruleset)!;
  function choose(edition: string) {
    localStorage.setItem(storedAs, edition);
    setChosen(edition);
  }
  const { title, presets } = encounters[0]!.picture.game;
  const [preset, setPreset] = useState(Object.keys(presets)[0] ?? null);
  return (
    <section class="shelf" aria-label={title}>
      <div class="heading">
        <h2>{system}</h2>
        {editions.size > 1 && (
          <span class="chips editions" role="group" aria-label={`Edition of ${system}`}>
            {[...editions].map(([each, [first]]) => (
              <Chip key={each} on={each === ruleset} onClick={() => choose(each)}>
                {first!.picture.game.edition}
              </Chip>
            ))}
          </span>
        )}
        <small>House rules, which you can change later</small>
        <span class="chips" role="group" aria-label={`House rules for ${title}`}>
          {Object.keys(presets).map((name) => (
            <Chip key={name} on={name === preset} onClick={() => setPreset(name)}>
              {name}
            </Chip>
          ))}
        </span>
      </div>
      <div class="encounters">
        {encounters.map(({ id, description, picture }) => (
          <button key={id} onClick={() => void enter("tables", { encounter: id, preset })}>
            <Thumbnail table={picture} />
            <strong>{picture.title}</strong>
            <span>{description}</span>
          </button>
        ))}
        <button class="blank" onClick={() => void enter("tables", { ruleset, preset })}>
          <PencilRuler />
          <strong>A blank map</strong>
          <span>Draw your own rooms, doors and ground.</span>
        </button>
      </div>
    </section>
  );
}
