/** Calling somebody back to the table when it needs them: by the title, a chime and a notice. */
import { computed, effect, signal, untracked } from "@preact/signals";
import logo from "../parts/logo.svg";
import { lookUp } from "../parts/lookUp";
import { latest, viewpoint } from "../table/connection";

export interface Call {
  title: string;
  text: string;
}

function remembering(name: string) {
  const isOn = signal(localStorage.getItem(name) === "on");
  effect(() => localStorage.setItem(name, isOn.value ? "on" : "off"));
  return isOn;
}

export const chimes = remembering("hexfall.chimes");
export const notifies = remembering("hexfall.notifies");

const NEEDS = { ruling: "Your ruling", answer: "Your answer", turn: "Your turn" };

export function callNow(): Call | null {
  if (!latest.value || viewpoint.value.as) return null;
  const { tokens, waiting, clock, seat, paused, live_status } = latest.value;
  if (live_status)
    return live_status.needs_gm && { title: NEEDS[live_status.needs_gm], text: live_status.text };
  if (paused && seat) return null;
  if (waiting?.throw) return { title: "Your ruling", text: "A knockback waits for you." };
  if (waiting) {
    const isMine = (lookUp(tokens, waiting.token)?.owner ?? null) === seat;
    return isMine && waiting.choices.length ? { title: "Your answer", text: waiting.text } : null;
  }
  const acting = lookUp(tokens, clock?.acting);
  return acting?.owner === seat ? { title: "Your turn", text: `${acting.name} is up.` } : null;
}

/** It changes only with a new call, and not as a character moves during their turn. */
const occasion = computed(() => {
  const call = callNow();
  return call && JSON.stringify([call, latest.value?.clock]);
});

export const isCalled = computed(() => occasion.value !== null);

let speaker: AudioContext | undefined;

export function chime(): void {
  speaker ??= new AudioContext();
  // A browser stays silent until the page has been touched. Notes would queue up meanwhile.
  if (!navigator.userActivation.hasBeenActive) return;
  void speaker.resume();
  for (const [index, frequency] of [659, 988].entries()) {
    const start = speaker.currentTime + index * 0.14;
    const [note, volume] = [new OscillatorNode(speaker, { frequency }), new GainNode(speaker)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.6);
    note.connect(volume).connect(speaker.destination);
    note.start(start);
    note.stop(start + 0.6);
  }
}

export function notify({ title, text }: Call): Notification {
  const body = `${text}\n${latest.peek()?.title}`;
  const notice = new Notification(title, { body, icon: logo });
  notice.onclick = () => (focus(), notice.close());
  return notice;
}

export function callWhenNeeded(): () => void {
  let wasCalled: boolean | null = null;
  const stopTitling = effect(() => {
    const call = callNow();
    if (latest.value)
      document.title = `${call ? `▶ ${call.title} · ` : ""}${latest.value.title} · Hexfall`;
  });
  const stopCalling = effect(() => {
    const call = occasion.value ? untracked(callNow) : null;
    // A GM who is running one foe after another needs no telling.
    const isNews = wasCalled === false || (wasCalled && !document.hasFocus());
    wasCalled = !!call;
    if (!call || !isNews) return;
    if (chimes.peek()) chime();
    if (!notifies.peek() || document.hasFocus()) return;
    const notice = notify(call);
    return () => notice.close();
  });
  return () => (stopTitling(), stopCalling());
}
