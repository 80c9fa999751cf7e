import { computed, effect, signal } from "@preact/signals";
import { RotateCcw } from "lucide-preact";
import { isBusy } from "../../state/commands";
import { isReplaying, tableOrNull } from "../../state/view";
import { seatKey } from "../../state/connection";
import { inspected } from "../../state/focus";
import { HexRing } from "../../map/HexRing";
import { isGuided, stopGuiding } from "./progress";
import { currentLesson, NUMBERED_LESSONS, tryAgain } from "./lessons";

const hasLeft = signal(false);
const activeLesson = computed(() =>
  tableOrNull.value && !hasLeft.value && !isReplaying.value && isGuided(seatKey.value)
    ? currentLesson()
    : null,
);

// The GM's editor for the villain would crowd out the log, which the guide points to.
effect(() => {
  if (activeLesson.value && activeLesson.value.name !== "done" && inspected.value === "villain")
    inspected.value = null;
});

function leave(): void {
  stopGuiding();
  hasLeft.value = true;
}

/**
 * Shows the current lesson in its own strip, so that it covers none of the controls that it
 * mentions.
 */
export function Guide() {
  if (!activeLesson.value) return null;
  const { name, title, text } = activeLesson.value;
  const number = NUMBERED_LESSONS.indexOf(name) + 1;
  return (
    <section class="guide" aria-label="Guide" data-lesson={name}>
      <p class="grow" aria-live="polite">
        {number > 0 && <small>{`${number} of ${NUMBERED_LESSONS.length}`}</small>}{" "}
        <strong>{title}</strong> {text}
      </p>
      <div class="chips">
        {name === "again" && (
          <button class="primary" disabled={isBusy.value} onClick={() => void tryAgain()}>
            <RotateCcw /> Try again
          </button>
        )}
        {name === "done" && (
          <button
            class="primary"
            onClick={() => {
              stopGuiding();
              location.assign("/");
            }}
          >
            Pick a real fight
          </button>
        )}
        <button onClick={leave}>{name === "done" ? "Keep playing" : "Skip"}</button>
      </div>
    </section>
  );
}

export function GuideRing() {
  return <HexRing hex={activeLesson.value?.hex} class="guide-ring" />;
}
