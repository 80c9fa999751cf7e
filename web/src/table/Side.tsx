import { Bell, BellRing, ChevronDown, ChevronUp, Download, History, Users } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { TokenList } from "../access/TokenList";
import { chimes, isCalled, notifies } from "../alerts/calls";
import { isReplaying } from "../map/playback";
import { IconButton } from "../parts/controls";
import { isLoading, startReplay, stopReplay } from "../replay/replaying";
import { Chat } from "./Chat";
import { actorId, inspected } from "./focus";
import { Inspector } from "./Inspector";
import { Log } from "./Log";
import { openDialog, panel } from "./panel";

/** On a small screen it is the log's last lines, and it opens over the dock. */
export function Side() {
  const isInspecting = inspected.value !== null && inspected.value !== actorId.value;
  const isOpen = panel.value !== null;
  useEffect(() => {
    // The dock is wanted now, unless a line of chat is being typed.
    if (isCalled.value && panel.peek() === "log" && !document.activeElement?.closest(".composer"))
      panel.value = null;
  }, [isCalled.value]);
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
          icon={chimes.value || notifies.value ? BellRing : Bell}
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
