import { ChevronLeft, ChevronRight, Pause, Play, Rewind } from "lucide-preact";
import { currentAlert } from "../alerts/notifications";
import { IconButton } from "../../ui/controls";
import {
  earlier,
  goFurtherBack,
  goTo,
  isLoading,
  isPlaying,
  replaySteps,
  position,
  stopReplay,
  togglePlaying,
} from "./replay";

/** Shows the replay's controls, in place of the dock. */
export function ReplayBar() {
  const now = position.value;
  const last = replaySteps.value.length - 1;
  const alert = currentAlert();
  return (
    <footer class="dock replay" aria-label="Replay">
      <div class="row">
        {earlier.value !== null && (
          <button disabled={isLoading.value} onClick={() => void goFurtherBack()}>
            <Rewind /> Earlier
          </button>
        )}
        <IconButton
          repeats
          icon={ChevronLeft}
          label="Step back"
          shortcut="←"
          disabled={now === 0}
          onClick={() => goTo(now - 1)}
        />
        <button class="primary play" onClick={() => void togglePlaying()}>
          {isPlaying.value ? <Pause /> : <Play />} {isPlaying.value ? "Pause" : "Play"}
        </button>
        <IconButton
          repeats
          icon={ChevronRight}
          label="Step forward"
          shortcut="→"
          disabled={now === last}
          onClick={() => goTo(now + 1)}
        />
      </div>
      <label class="row progress">
        <input
          class="grow"
          type="range"
          aria-label="Step"
          min={0}
          max={last}
          value={now}
          onInput={({ currentTarget }) => void goTo(currentTarget.valueAsNumber)}
        />
        <span>{`Step ${now} of ${last}`}</span>
      </label>
      <button class={alert ? "primary" : undefined} onClick={stopReplay}>
        Back to the table{alert && `: ${alert.title.toLowerCase()}`}
      </button>
    </footer>
  );
}
