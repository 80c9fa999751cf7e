import { useEffect } from "preact/hooks";
import { Dialog } from "../../ui/controls";
import type { ShownPage } from "../../wire";
import { Markdown } from "./Markdown";
import { putHandoutAway } from "./notebook";
import { useNotebook } from "./useNotebook";

/** Shows the page that the GM has put in front of this player. */
export function HandoutDialog({ id }: { id: string }) {
  const { value: page, isGone } = useNotebook<ShownPage>("page", { id });
  useEffect(() => {
    if (isGone) putHandoutAway();
  }, [isGone]);
  if (!page) return null;
  return (
    <Dialog title={page.title} class="handout" onClose={putHandoutAway}>
      <div class="text" tabIndex={0} role="document" aria-label={page.title}>
        <Markdown text={page.text} />
      </div>
      <small>From the GM. It stays in the Journal.</small>
    </Dialog>
  );
}
