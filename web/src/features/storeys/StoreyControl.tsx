import { ChevronDown, ChevronUp } from "lucide-preact";
import { shownTable } from "../../map/playback";
import { shownStorey, sideOfShownStorey, stepStorey, storeys } from "../../map/shownStorey";

const WAYS = {
  below: { steps: -1, Icon: ChevronDown, key: "Page Down" },
  above: { steps: 1, Icon: ChevronUp, key: "Page Up" },
};

/** Names the storey shown, between the buttons that change it. */
export function StoreyControl() {
  return (
    <div class="storey-control" role="group" aria-label="Storeys">
      <StepButton side="below" />
      <span class="storey-stack" aria-hidden>
        {storeys.value.slice(0, 8).map((storey, nth) => (
          <i key={nth} class={storey === shownStorey.value ? "shown" : undefined} />
        ))}
      </span>
      <output aria-label="Storey shown">{shownStorey.value.name}</output>
      <StepButton side="above" />
    </div>
  );
}

/** A button that also counts the tokens that way. */
function StepButton({ side }: { side: keyof typeof WAYS }) {
  const { steps, Icon, key } = WAYS[side];
  const all = Object.values(shownTable.value.tokens);
  const count = all.filter((token) => sideOfShownStorey(token) === side).length;
  const label = `Show the storey ${side}`;
  return (
    <button
      type="button"
      data-repeats
      aria-label={count ? `${label}, ${count} ${side}` : label}
      title={`${label} (${key})`}
      // A disabled button would lose the keyboard's focus.
      aria-disabled={shownStorey.value === storeys.value.at(steps > 0 ? -1 : 0)}
      onClick={() => stepStorey(steps)}
    >
      <Icon />
      {count > 0 && <small>{count}</small>}
    </button>
  );
}
