import { Check, Presentation } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { changeNotebook } from "../../state/notebookApi";
import { table } from "../../state/view";
import { Chip } from "../../ui/controls";
import { showError } from "../../ui/toasts";
import { toggled } from "../../ui/toggled";
import type { ShownPage } from "../../wire";

type Choice = Pick<ShownPage, "sharing" | "readers">;

const CHOICES: Record<Choice["sharing"], string> = {
  gm: "Only you",
  chosen: "Chosen players read it",
  everyone: "Everyone reads it",
  shared: "Everyone edits it",
};
const CONFIRMATION_MS = 3000;

/** Changes go one at a time, so that quick clicks on several players arrive in order. */
let outbox: Promise<unknown> = Promise.resolve();

/** The GM's choice of who may read a page, and the button that puts it in front of them. */
export function Sharing({ page }: { page: ShownPage }) {
  const [pending, setPending] = useState<Choice | null>(null);
  const [wasShown, setShown] = useState(false);
  const { sharing, readers } = pending ?? page;
  useEffect(() => {
    if (sharing === page.sharing && String(readers) === String(page.readers)) setPending(null);
  }, [page]);

  function share(choice: Choice, show = false) {
    setPending(choice);
    outbox = outbox
      .then(() => changeNotebook("share", { id: page.id, ...choice, show }))
      .then(
        () => {
          setShown(show);
          if (show) setTimeout(() => setShown(false), CONFIRMATION_MS);
        },
        (error) => {
          setPending(null);
          showError(error);
        },
      );
  }
  return (
    <div class="sharing">
      <select
        aria-label="Who may read it"
        value={sharing}
        onChange={({ currentTarget }) =>
          share({ sharing: currentTarget.value as typeof sharing, readers: [] })
        }
      >
        {Object.entries(CHOICES).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      {sharing === "chosen" &&
        Object.entries(table.value.seats).map(([seat, { name }]) => (
          <Chip
            key={seat}
            on={readers.includes(seat)}
            onClick={() => share({ sharing, readers: toggled(readers, seat) })}
          >
            {name}
          </Chip>
        ))}
      <button
        class="primary"
        disabled={sharing === "chosen" && !readers.length}
        onClick={() => share({ sharing: sharing === "gm" ? "everyone" : sharing, readers }, true)}
      >
        {wasShown ? <Check /> : <Presentation />}
        {wasShown ? "Shown" : sharing === "chosen" ? "Show to them" : "Show to everyone"}
      </button>
      {page.folder && <small>Whoever reads it also sees the name of its folder.</small>}
    </div>
  );
}
