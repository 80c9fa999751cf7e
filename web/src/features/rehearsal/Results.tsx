/** The parts of a rehearsal's report. Each figure is shown beside the last rehearsal's. */
import { lookUp } from "../../ui/lookUp";
import { sentenceCase } from "../../ui/text";
import { NumberField } from "../../ui/controls";
import type { Fate } from "../../wire";
import { rehearsals, type Result, setCount } from "./rehearsal";
import { colourOf, playersFirst } from "./sides";

const MAX_COPIES = 10;

interface Compared {
  latest: Result;
  previous?: Result;
}

const percent = (share: number) =>
  share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`;

function Was({ share }: { share: number | undefined }) {
  return share === undefined ? null : <small> was {percent(share)}</small>;
}

function winShare(result: Result | undefined, side: string): number | undefined {
  const wins = result && lookUp(result.report.wins, side);
  return wins === undefined ? undefined : wins / result!.report.fights;
}

export function Wins({ latest, previous }: Compared) {
  const { report } = latest;
  const sides = Object.keys(report.wins).sort(playersFirst);
  return (
    <>
      <h3>Who wins, of {report.fights} fights</h3>
      <div class="shares" aria-hidden="true">
        {sides.map((side) => (
          <span
            key={side}
            style={{
              width: `${winShare(latest, side)! * 100}%`,
              background: colourOf(side),
            }}
          />
        ))}
      </div>
      <ul aria-label="Wins">
        {sides.map((side) => (
          <li key={side} class="row">
            <i style={{ background: colourOf(side) }} />
            <span class="grow">{sentenceCase(side)}</span>
            <b>{percent(winShare(latest, side)!)}</b> ± {Math.round(report.margins[side]! * 100)}
            <Was share={winShare(previous, side)} />
          </li>
        ))}
        {report.draws > 0 && (
          <li class="row">
            <i />
            <span class="grow">Draws</span>
            <b>{percent(report.draws / report.fights)}</b>
          </li>
        )}
      </ul>
      <p>
        It usually takes {report.turns} {report.turns === 1 ? "Turn" : "Turns"}
        {previous && <small> (was {previous.report.turns})</small>}. The spots on the map show where
        each side's characters fall.
      </p>
    </>
  );
}

/** Returns the mean share of fights in which a character, or one of its copies, met a fate. */
function fateShare(result: Result | undefined, id: string, fate: keyof Fate): number | undefined {
  const tokens = result?.cast.find((each) => each.id === id)?.tokens;
  if (!result || !tokens?.length) return undefined;
  const shares = tokens.map((token) => result.report.characters[token]![fate]);
  return shares.reduce((sum, share) => sum + share) / shares.length;
}

export function Cast({ latest, previous }: Compared) {
  const { counts } = rehearsals.value;
  return (
    <>
      <table aria-label="Cast">
        <thead>
          <tr>
            <th>Cast</th>
            <th>Down</th>
            <th>Dies</th>
            <th>How many</th>
          </tr>
        </thead>
        <tbody>
          {latest.cast
            .toSorted((a, b) => playersFirst(a.side, b.side))
            .map(({ id, name, side }) => (
              <tr key={id}>
                <th scope="row">
                  <i style={{ background: colourOf(side) }} /> {name}
                </th>
                {(["knocked_out", "killed"] as const).map((fate) => {
                  const [now, was] = [latest, previous].map((each) => fateShare(each, id, fate));
                  return (
                    <td key={fate}>
                      {now === undefined ? "–" : percent(now)}
                      {was !== now && <Was share={was} />}
                    </td>
                  );
                })}
                <td>
                  <NumberField
                    label={`How many of ${name}`}
                    min={0}
                    value={lookUp(counts, id) ?? 1}
                    onChange={(count) => setCount(id, Math.min(MAX_COPIES, Math.round(count)))}
                  />
                </td>
              </tr>
            ))}
        </tbody>
      </table>
      <p class="hint">
        To compare, change these numbers or the map, and rehearse again. The numbers do not change
        the map.
      </p>
    </>
  );
}

export function Notes({ cast, report }: Result) {
  // Copies are like their original, so only it is listed.
  const nameOf = (id: string) => cast.find((each) => each.id === id)?.name;
  const harmless = report.harmless.filter(({ by }) => nameOf(by));
  const unused = Object.entries(report.unused).filter(([id]) => nameOf(id));
  return (
    <>
      <h3>Harmless attacks</h3>
      <ul>
        {harmless.map(({ by, attack, targets }, index) => (
          <li key={index}>
            <b>{nameOf(by)}</b>'s {attack} cannot hurt{" "}
            {targets.flatMap((id) => nameOf(id) ?? []).join(", ")}.
          </li>
        ))}
        {!harmless.length && <li>None.</li>}
      </ul>
      <h3>Powers that the computer did not use</h3>
      <ul>
        {unused.map(([id, powers]) => (
          <li key={id}>
            <b>{nameOf(id)}</b>: {powers.join(", ")}
          </li>
        ))}
        {!unused.length && <li>None.</li>}
      </ul>
    </>
  );
}
