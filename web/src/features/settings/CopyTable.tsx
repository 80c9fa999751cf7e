import { Copy } from "lucide-preact";
import { useState } from "preact/hooks";
import { callApi, linkTo, type NewKey } from "../../state/api";
import { seatKey } from "../../state/connection";
import { showError } from "../../ui/toasts";

/** The GM's button that copies the table for a later edition of its game. */
export function CopyTable({ ruleset, edition }: { ruleset: string; edition: string }) {
  const [isCopying, setCopying] = useState(false);
  const [link, setLink] = useState("");
  async function copy() {
    setCopying(true);
    await callApi<NewKey>(seatKey.value, "copy", { ruleset }).then(
      ({ key }) => setLink(linkTo(key)),
      showError,
    );
    setCopying(false);
  }
  return link ? (
    <div class="row" role="status">
      <small class="grow">
        The copy is made. Each sheet says what changed, and a character that was built for {edition}{" "}
        is restored by updating it from its file. Players need new links, from its Invite dialog.
      </small>
      <a href={link} target="_blank">
        Open the copy
      </a>
    </div>
  ) : (
    <div class="row">
      <small class="grow">
        A new table with these maps, characters and seats, converted. It has no log, save points or
        fight in progress. This table stays as it is.
      </small>
      <button disabled={isCopying} onClick={() => void copy()}>
        <Copy /> {isCopying ? "Copying…" : `Make a ${edition} copy`}
      </button>
    </div>
  );
}
