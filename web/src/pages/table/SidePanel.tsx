import { Bell, BellRing, ChevronDown, ChevronUp, Download, History, Users } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { isSoundOn, needsAttention, areNotificationsOn } from "../../features/alerts/notifications";
import { isReplaying } from "../../state/view";
import { IconButton } from "../../ui/controls";
import { isLoading, startReplay, stopReplay } from "../../features/replay/replay";
import { Chat } from "../../features/chat/Chat";
import { actorId, inspected } from "../../state/focus";
import { Inspector } from "../../features/inspector/Inspector";
import { Log } from "../../features/log/Log";
import { openDialog, panel } from "../../state/panels";
import { TokenList } from "../../features/accessibility/TokenList";

/**
 * Shows the log, chat and inspector. On a small screen it shows a few lines, and opens over the
 * dock.
 */
export function SidePanel() {
  const isInspecting = inspected.value !== null && inspected.value !== actorId.value;
  const isOpen = panel.value !== null;
  useEffect(() => {
    // Close the log to show the dock, unless the user is typing in the chat.
    if (
      needsAttention.value &&
      panel.peek() === "log" &&
      !document.activeElement?.closest(".composer")
    )
      panel.value = null;
  }, [needsAttention.value]);
  return (
    <aside
      class={`side ${isOpen ? "open" : ""} ${isInspecting ? "inspecting" : ""}`}
      aria-label="Log and details"
    >
      <div class="side-bar">
        <button
          class="plain opener"
          aria-expanded={isOpen}
          onClick={() => (panel.value = isOpen ? null : "log")}
        >
          {isOpen ? <ChevronDown /> : <ChevronUp />} {isOpen ? "Back" : "Log"}
        </button>
        <button
          class="plain"
          title="Everyone on the map (L)"
          aria-pressed={panel.value === "tokens"}
          onClick={() => (panel.value = panel.value === "tokens" ? "log" : "tokens")}
        >
          <Users /> Tokens
        </button>
        <span class="grow" />
        <IconButton
          icon={History}
          label="Step through the fight"
          pressed={isReplaying.value || isLoading.value}
          onClick={() => (isReplaying.value ? stopReplay() : startReplay())}
        />
        <IconButton
          icon={Download}
          label="Post or save the log"
          onClick={() => (openDialog.value = "export")}
        />
        <IconButton
          icon={isSoundOn.value || areNotificationsOn.value ? BellRing : Bell}
          label="Sound and notifications"
          onClick={() => (openDialog.value = "alerts")}
        />
      </div>
      {panel.value === "tokens" && <TokenList />}
      {!isReplaying.value && <Inspector />}
      <Log />
      {!isReplaying.value && <Chat />}
    </aside>
  );
}
