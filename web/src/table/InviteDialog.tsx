import { useEffect, useState } from "preact/hooks";
import { call, linkTo, type NewKey } from "../api";
import { CopyField, Dialog } from "../parts/controls";
import { complain } from "../parts/toasts";
import { seatKey, table } from "./connection";

const isOnlyHere = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

function useNewLink(route: string, body: object) {
  const [link, setLink] = useState("");
  const make = () =>
    void call<NewKey>(seatKey.value, route, body).then(({ key }) => setLink(linkTo(key)), complain);
  return [link, make] as const;
}

export function InviteDialog({ onClose }: { onClose: () => void }) {
  const [invitation, make] = useNewLink("invitation", {});
  useEffect(make, []);
  const seats = Object.entries(table.value.seats);
  return (
    <Dialog title="Invite your players" onClose={onClose}>
      <p>Send everyone this link. Each types a name and takes a free hero.</p>
      <CopyField label="Invitation" text={invitation} />
      {isOnlyHere && (
        <p class="notice">
          <strong>This address works only on this computer.</strong> For friends on your network,
          start Hexfall with <code>--host 0.0.0.0</code> and put this computer's address in place of{" "}
          <code>{location.hostname}</code>. For friends elsewhere, see “Letting friends in” in the
          README.
        </p>
      )}
      {seats.length > 0 && <h3>At the table</h3>}
      {seats.map(([seat, { name }]) => (
        <SeatRow key={seat} seat={seat} name={name} />
      ))}
    </Dialog>
  );
}

function SeatRow({ seat, name }: { seat: string; name: string }) {
  const [link, make] = useNewLink("seat-link", { seat });
  const heroes = Object.values(table.value.tokens).filter(({ owner }) => owner === seat);
  return (
    <>
      <div class="row">
        <span class="grow">
          {name} <small>{heroes.map((hero) => hero.name).join(", ") || "no hero yet"}</small>
        </span>
        {!link && <button onClick={make}>Lost their link?</button>}
      </div>
      {link && <CopyField label={`${name}'s link`} text={link} />}
    </>
  );
}
