import { MessageSquareWarning, X } from "lucide-preact";
import { postingProblem } from "../../state/connection";
import { openDialog } from "../../state/panels";
import { IconButton } from "../../ui/controls";

/** The GM's banner for a post that failed. */
export function PostingBanner() {
  if (!postingProblem.value) return null;
  return (
    <p class="banner bad missed">
      <MessageSquareWarning /> A turn was not posted. {postingProblem.value}
      <button class="chip" onClick={() => (openDialog.value = "alerts")}>
        Check
      </button>
      <IconButton icon={X} label="Dismiss" onClick={() => (postingProblem.value = null)} />
    </p>
  );
}
