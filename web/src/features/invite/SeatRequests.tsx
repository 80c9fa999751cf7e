/** Shows the GM who is asking to come back to a seat, and sends the answer. */
import { effect, signal } from "@preact/signals";
import { DoorOpen } from "lucide-preact";
import { callApi } from "../../state/api";
import { connectionStatus, seatKey, seatRequestChanges } from "../../state/connection";
import { online, table } from "../../state/view";
import { dependOn } from "../../ui/dependOn";
import { oneAtATime } from "../../ui/doubleClicks";
import { lookUp } from "../../ui/lookUp";
import { showError } from "../../ui/toasts";
import type { SeatRequest } from "../../wire";
import { post } from "./links";

const EXPIRY_CHECK_MS = 15_000;

const requests = signal<SeatRequest[]>([]);
let latestRead = 0;

async function refresh(): Promise<void> {
  const read = ++latestRead;
  const now = await callApi<SeatRequest[]>(seatKey.peek(), "seat-requests").catch(() => null);
  if (now && read === latestRead) requests.value = now;
}

/** Keeps the requests up to date. Returns a function that stops it. */
export function watchSeatRequests(): () => void {
  const timer = setInterval(() => requests.value.length && void refresh(), EXPIRY_CHECK_MS);
  const stop = effect(() => {
    dependOn(seatRequestChanges);
    if (connectionStatus.value === "live") void refresh();
  });
  return () => {
    clearInterval(timer);
    stop();
  };
}

const answer = oneAtATime(async ({ id }: SeatRequest, let_in: boolean) => {
  await post("seat-requests/answer", { id, let_in }).catch(showError);
  await refresh();
});

/** Shows the requests, oldest first, so that a new one never takes the place of one being read. */
export function SeatRequests({ most = Infinity }: { most?: number }) {
  const shown = requests.value.slice(0, most);
  const others = requests.value.length - shown.length;
  return (
    <>
      {shown.map((request) => {
        const name = lookUp(table.value.seats, request.seat)?.name;
        const notes = [
          `Their screen shows ${request.code}.`,
          online.value.includes(request.seat) && `${name} is at the table already.`,
          requests.value.some(({ id, seat }) => seat === request.seat && id !== request.id) &&
            "Somebody else asks for this seat too.",
          others > 0 && `${others} more waiting.`,
        ];
        return (
          <div key={request.id} class="seat-request" role="group" aria-label={`${name} is back`}>
            <DoorOpen />
            <span>
              <strong>{name} asks to come back</strong>
              <small>{notes.filter(Boolean).join(" ")}</small>
            </span>
            <span class="row">
              <button class="primary" onClick={() => void answer(request, true)}>
                Let in
              </button>
              <button onClick={() => void answer(request, false)}>Refuse</button>
            </span>
          </div>
        );
      })}
    </>
  );
}
