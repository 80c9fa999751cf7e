import { ArrowRight, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { call, isStopped, type KnownSeat, linkTo, remembered } from "../api";
import { IconButton } from "../parts/controls";

/** The seats that this browser has sat in. */
export function KnownSeats({ which = () => true }: { which?: (seat: KnownSeat) => boolean }) {
  const [seats, setSeats] = useState(remembered.seats.filter(which));
  function forget(key: string) {
    remembered.forgetSeat(key);
    setSeats(remembered.seats.filter(which));
  }
  if (!seats.length) return null;
  return (
    <section>
      <h2>Your seats</h2>
      <ul class="listing">
        {seats.map((seat) => (
          <Seat key={seat.key} seat={seat} onForget={() => forget(seat.key)} />
        ))}
      </ul>
    </section>
  );
}

function Seat({ seat: { key, title, name }, onForget }: { seat: KnownSeat; onForget: () => void }) {
  const [hasStopped, setStopped] = useState(false);
  useEffect(() => void call(key, "key").catch((error) => setStopped(isStopped(error))), [key]);
  return hasStopped ? (
    <li>
      <div class="entry">
        <strong>{title}</strong>
        <span>The link for {name} no longer works</span>
      </div>
      <IconButton icon={X} label={`Forget ${title}`} onClick={onForget} />
    </li>
  ) : (
    <li>
      <a class="entry" href={linkTo(key)}>
        <strong>{title}</strong>
        <span>Carry on as {name}</span>
        <ArrowRight />
      </a>
    </li>
  );
}
