import { useEffect, useState } from "preact/hooks";
import { call, linkTo, type NewKey } from "../api";
import { CopyField, Dialog } from "../parts/controls";
import { complain } from "../parts/toasts";
import { seatKey, table } from "./connection";

const isOnlyHere = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

const post = <T,>(route: string, body: object = {}) => call<T>(seatKey.value, route, body);

function useNewLink(route: string) {
  const [link, setLink] = useState<string | null>(null);
  const make = (body?: object) =>
    void post<NewKey>(route, body).then(({ key }) => setLink(linkTo(key)), complain);
  return { link, make, forget: () => setLink("") };
}

function renewOwnLink() {
  if (confirm("Stop every GM's link to this table? This browser gets the new one."))
    void post<NewKey>("renew-gm-link").then(({ key }) => location.replace(linkTo(key)), complain);
}

export function InviteDialog({ onClose }: { onClose: () => void }) {
  const { link, make, forget } = useNewLink("invitation");
  useEffect(() => make(), []);
  const isClosed = link === "";
  return (
    <Dialog title="Invite your players" onClose={onClose}>
      <div class="row">
        <p class="grow">
          {isClosed
            ? "The invitation is closed: its links no longer work."
            : "Send everyone this link. Each types a name and takes a free hero."}
        </p>
        <button
          onClick={() => (isClosed ? make() : void post("close-invitation").then(forget, complain))}
        >
          {isClosed ? "Invite again" : "Stop inviting"}
        </button>
      </div>
      {!isClosed && <CopyField label="Invitation" text={link ?? ""} />}
      {isOnlyHere && (
        <p class="notice">
          <strong>This address works only on this computer.</strong> For friends on your network,
          start Hexfall with <code>--host 0.0.0.0</code> and put this computer's address in place of{" "}
          <code>{location.hostname}</code>. For friends elsewhere, see “Letting friends in” in the
          README.
        </p>
      )}
      <h3>At the table</h3>
      <div class="row">
        <span class="grow">
          You <small>the GM</small>
        </span>
        <button title="For when somebody else has seen your link" onClick={renewOwnLink}>
          Renew your link
        </button>
      </div>
      {Object.entries(table.value.seats).map(([seat, { name }]) => (
        <SeatRow key={seat} seat={seat} name={name} onRemoved={forget} />
      ))}
    </Dialog>
  );
}

function SeatRow(props: { seat: string; name: string; onRemoved: () => void }) {
  const { seat, name, onRemoved } = props;
  const { link, make } = useNewLink("seat-link");
  const heroes = Object.values(table.value.tokens).filter(({ owner }) => owner === seat);

  function renew() {
    if (confirm(`Stop ${name}'s link now, and make a new one to send them?`))
      make({ seat, renew: true });
  }
  function remove() {
    if (confirm(`Remove ${name}? Their characters stay, and the invitation closes.`))
      void post("remove-player", { seat }).then(onRemoved, complain);
  }

  return (
    <>
      <div class="row" role="group" aria-label={name}>
        <span class="grow">
          {name} <small>{heroes.map((hero) => hero.name).join(", ") || "no hero yet"}</small>
        </span>
        {!link && <button onClick={() => make({ seat })}>Lost their link?</button>}
        <button title="For when somebody else has seen their link" onClick={renew}>
          Renew
        </button>
        <button onClick={remove}>Remove</button>
      </div>
      {link && <CopyField label={`${name}'s link`} text={link} />}
    </>
  );
}
