import { Circle, CircleDashed, Eye, MessageSquareLock, Users } from "lucide-preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../ui/controls";
import { startWhisper } from "./Chat";
import { isGm, online, table, viewpoint } from "../../state/view";
import { setViewpoint } from "../../state/connection";

/** Shows who has the table open. */
export function Presence() {
  const [isOpen, setOpen] = useState(false);
  const { seats } = table.value;
  const everyone = [null, ...Object.keys(seats)];
  const here = everyone.filter((seat) => online.value.includes(seat));
  const nameOf = (seat: string | null) => (seat === null ? "The GM" : seats[seat]!.name);
  return (
    <>
      <button
        aria-label={`${here.length} online`}
        title={`Online: ${here.map(nameOf).join(", ")}`}
        onClick={() => setOpen(true)}
      >
        <Users /> {here.length}
      </button>
      {isOpen && (
        <Dialog title="At the table" class="presence" onClose={() => setOpen(false)}>
          <ul>
            {everyone.map((seat) => (
              <Person key={seat} seat={seat} name={nameOf(seat)} onDone={() => setOpen(false)} />
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}

function Person({ seat, name, onDone }: { seat: string | null; name: string; onDone: () => void }) {
  const { seat: own, seats } = table.value;
  const isHere = online.value.includes(seat);
  const watches = (who: string | null) => who !== null && seats[who]?.watches;
  return (
    <li class={isHere ? "row" : "row away"} aria-label={name}>
      {isHere ? <Circle fill="var(--good)" color="var(--good)" /> : <CircleDashed />}
      <span class="grow">
        {name} <small>{seat === own ? "you" : isHere ? "online" : "away"}</small>
      </span>
      {seat !== own && !watches(own) && !watches(seat) && !viewpoint.value.as && (
        <button
          onClick={() => {
            onDone();
            startWhisper(seat ?? "gm");
          }}
        >
          <MessageSquareLock /> Whisper
        </button>
      )}
      {isGm.value && seat !== null && (
        <button
          onClick={() => {
            void setViewpoint({ as: seat });
            onDone();
          }}
        >
          <Eye /> See their view
        </button>
      )}
    </li>
  );
}
