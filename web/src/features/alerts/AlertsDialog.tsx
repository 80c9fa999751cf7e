import { useState } from "preact/hooks";
import { Dialog } from "../../ui/controls";
import { closeDialog } from "../../state/panels";
import { isGm } from "../../state/view";
import { Posting } from "./Posting";
import { playChime, isSoundOn, areNotificationsOn, notify } from "./notifications";

/** Shows a test notification. Returns null on success, or else the reason that it failed. */
async function tryNotifying(): Promise<string | null> {
  if (!isSecureContext)
    return "Browsers give notifications only to https addresses, and this table's is not one.";
  try {
    if ((await Notification.requestPermission()) !== "granted")
      return "Your browser blocks them for this site. Allow them beside the address, then try again.";
    notify({ title: "Notifications are on", text: "You will get one like this." });
    return null;
  } catch {
    return "This browser cannot show notifications from a page. Most phones cannot: use the sound.";
  }
}

export function AlertsDialog() {
  const [problem, setProblem] = useState<string | null>(null);
  const [isAsking, setAsking] = useState(false);
  function toggleSound() {
    isSoundOn.value = !isSoundOn.value;
    if (isSoundOn.value) playChime();
  }
  async function toggleNotices() {
    if (areNotificationsOn.value) {
      areNotificationsOn.value = false;
      return;
    }
    setAsking(true);
    const failure = await tryNotifying();
    areNotificationsOn.value = !failure;
    setProblem(failure);
    setAsking(false);
  }
  return (
    <Dialog title="When the table needs you" onClose={closeDialog}>
      <p>
        The tab's title always says when it is your turn, or something waits for your answer. While
        the tab is open, this browser can also:
      </p>
      <label class="row">
        <input type="checkbox" checked={isSoundOn.value} onChange={toggleSound} /> Play a sound
      </label>
      <label class="row">
        <input
          type="checkbox"
          checked={areNotificationsOn.value || isAsking}
          onChange={() => void toggleNotices()}
        />
        <span class="grow">Show a notification, if I am in another window</span>
      </label>
      <p class="problem" role="status">
        {problem}
      </p>
      {isGm.value && <Posting />}
    </Dialog>
  );
}
