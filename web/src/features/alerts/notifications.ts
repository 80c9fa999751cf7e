/**
 * Alerts a user whose turn or answer is due, through the tab's title, a sound and a notification.
 */
import { computed, effect, signal, untracked } from "@preact/signals";
import logo from "../../ui/logo.svg";
import { lookUp } from "../../ui/lookUp";
import { tableOrNull, viewpoint } from "../../state/view";

export interface Alert {
  title: string;
  text: string;
}

function storedToggle(name: string) {
  const isOn = signal(localStorage.getItem(name) === "on");
  effect(() => localStorage.setItem(name, isOn.value ? "on" : "off"));
  return isOn;
}

export const isSoundOn = storedToggle("hexfall.chimes");
export const areNotificationsOn = storedToggle("hexfall.notifies");

const ALERT_TITLES = { ruling: "Your ruling", answer: "Your answer", turn: "Your turn" };

export function currentAlert(): Alert | null {
  if (!tableOrNull.value || viewpoint.value.as) return null;
  const { tokens, waiting, clock, seat, paused, live_status } = tableOrNull.value;
  if (live_status)
    return (
      live_status.needs_gm && { title: ALERT_TITLES[live_status.needs_gm], text: live_status.text }
    );
  if (paused && seat) return null;
  if (waiting?.throw) return { title: "Your ruling", text: "A knockback waits for you." };
  if (waiting) {
    const isMine = (lookUp(tokens, waiting.token)?.owner ?? null) === seat;
    return isMine && waiting.choices.length ? { title: "Your answer", text: waiting.text } : null;
  }
  const acting = lookUp(tokens, clock?.acting);
  return acting?.owner === seat ? { title: "Your turn", text: `${acting.name} is up.` } : null;
}

/** A key for the current alert. It stays the same while a character moves during their turn. */
const alertKey = computed(() => {
  const alert = currentAlert();
  return alert && JSON.stringify([alert, tableOrNull.value?.clock]);
});

export const needsAttention = computed(() => alertKey.value !== null);

let audioContext: AudioContext | undefined;

export function playChime(): void {
  audioContext ??= new AudioContext();
  // Browsers play no sound until the user has interacted with the page, and would queue the notes.
  if (!navigator.userActivation.hasBeenActive) return;
  void audioContext.resume();
  for (const [index, frequency] of [659, 988].entries()) {
    const start = audioContext.currentTime + index * 0.14;
    const note = new OscillatorNode(audioContext, { frequency });
    const volume = new GainNode(audioContext);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.6);
    note.connect(volume).connect(audioContext.destination);
    note.start(start);
    note.stop(start + 0.6);
  }
}

export function notify({ title, text }: Alert): Notification {
  const body = `${text}\n${tableOrNull.peek()?.title}`;
  const notice = new Notification(title, { body, icon: logo });
  notice.onclick = () => {
    focus();
    notice.close();
  };
  return notice;
}

export function startAlerts(): () => void {
  let hadAlert: boolean | null = null;
  const stopTitle = effect(() => {
    const alert = currentAlert();
    if (tableOrNull.value)
      document.title = `${alert ? `▶ ${alert.title} · ` : ""}${tableOrNull.value.title} · Hexfall`;
  });
  const stopAlerts = effect(() => {
    const alert = alertKey.value ? untracked(currentAlert) : null;
    // Skip back-to-back alerts in a focused tab, as when a GM runs one foe after another.
    const isNews = hadAlert === false || (hadAlert && !document.hasFocus());
    hadAlert = !!alert;
    if (!alert || !isNews) return;
    if (isSoundOn.peek()) playChime();
    if (!areNotificationsOn.peek() || document.hasFocus()) return;
    const notice = notify(alert);
    return () => notice.close();
  });
  return () => {
    stopTitle();
    stopAlerts();
  };
}
