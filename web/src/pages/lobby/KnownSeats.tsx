import { ArrowRight, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { callApi, isUnauthorised, type KnownSeat, linkTo, savedKeys } from "../../state/api";
import { IconButton } from "../../ui/controls";

/** Lists the seats that this browser has used. */
export function KnownSeats({ which = () => true }: { which?: (seat: KnownSeat) => boolean }) {
  const [seats, setSeats] = useState(savedKeys.seats.filter(which));
  function forget(key: string) {
    savedKeys.forgetSeat(key);
    setSeats(savedKeys.seats.filter(which));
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
  useEffect(
    () => void callApi(key, "key").catch((error) => setStopped(isUnauthorised(error))),
    [key],
  );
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
