import { useState } from "preact/hooks";
import { game } from "../../games";
import { Chip, Dialog } from "../../ui/controls";
import { keyHelp } from "../input/keys";
import { closeDialog } from "../../state/panels";
import { Definitions } from "./GlossaryTooltip";
import { glossary } from "./glossaryTerms";

const TOPICS = { Keys, "How to play": Basics, Words: () => <Definitions words={glossary.value} /> };

type Topic = keyof typeof TOPICS;

export function HelpDialog() {
  const [topic, setTopic] = useState<Topic>(
    matchMedia("(pointer: coarse)").matches ? "How to play" : "Keys",
  );
  const Shown = TOPICS[topic];
  return (
    <Dialog title="Help" class="help" onClose={closeDialog}>
      <div class="chips">
        {(Object.keys(TOPICS) as Topic[]).map((each) => (
          <Chip key={each} on={each === topic} onClick={() => setTopic(each)}>
            {each}
          </Chip>
        ))}
      </div>
      <section class="topic" aria-label={topic} tabIndex={0}>
        <Shown />
      </section>
    </Dialog>
  );
}

function Keys() {
  return (
    <>
      {Object.entries(keyHelp()).map(([heading, rows]) => (
        <div key={heading} class="keys">
          <h3>{heading}</h3>
          <dl>
            {rows.map(([keys, does]) => (
              <div key={keys + does}>
                <dt>
                  <kbd>{keys}</kbd>
                </dt>
                <dd>{does}</dd>
              </div>
            ))}
          </dl>
        </div>
      ))}
    </>
  );
}

function Basics() {
  return (
    <ol class="basics">
      <li>
        <b>Wait for “Your turn”</b> at the top. {game.value.turnInBrief}
      </li>
      <li>
        <b>Drag your token</b> to move. The blue hexes are in reach. Drag the ground to look around,
        and pinch or scroll to zoom.
      </li>
      <li>
        <b>Click or tap a foe</b> to see your odds, then press Attack. Hexfall rolls the dice and
        does the sums.
      </li>
      <li>
        <b>When you are attacked</b> you may be asked how you defend. Each answer says what it
        costs.
      </li>
      <li>
        <b>A word with a dotted line</b> explains itself when you point at it or tap it. On a
        button, keep your finger down.
      </li>
    </ol>
  );
}
