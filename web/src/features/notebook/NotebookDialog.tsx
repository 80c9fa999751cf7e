import { ArrowLeft } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { isOnlooker } from "../../state/focus";
import { Dialog } from "../../ui/controls";
import type { PageListing, ShownPage } from "../../wire";
import { drafts, isEdited, setDraft } from "./drafts";
import { openPageId, showsNotebook } from "./notebook";
import { PageEditor } from "./PageEditor";
import { PageList } from "./PageList";
import { PageReader } from "./PageReader";
import { useNotebook } from "./useNotebook";

export function NotebookDialog() {
  const id = openPageId.value;
  const { value: pages, problem } = useNotebook<PageListing[]>("pages", {});
  return (
    <Dialog
      title="Journal"
      class={id ? "notebook has-page" : "notebook"}
      onClose={() => (showsNotebook.value = false)}
    >
      <PageList pages={pages} problem={problem} />
      <section class="page" aria-label="Page">
        {id ? (
          <OpenPage key={id} id={id} pages={pages ?? []} />
        ) : (
          <p class="hint">
            {pages?.length
              ? "Choose a page."
              : "Notes, handouts and the story so far are kept here."}
          </p>
        )}
      </section>
    </Dialog>
  );
}

function OpenPage({ id, pages }: { id: string; pages: PageListing[] }) {
  const draft = isOnlooker.value ? undefined : drafts.value[id];
  const query = draft?.revision === 0 ? null : { id };
  const { value: page, problem, isGone } = useNotebook<ShownPage>("page", query);
  const [hadConflict, setHadConflict] = useState(false);
  useEffect(
    () => () => {
      const left = drafts.peek()[id];
      if (!left || isEdited(left)) return;
      setDraft(id, null);
      if (!left.revision && openPageId.peek() === id) openPageId.value = null;
    },
    [],
  );
  return (
    <>
      <button class="plain back" onClick={() => (openPageId.value = null)}>
        <ArrowLeft /> All pages
      </button>
      {draft ? (
        <PageEditor
          {...{ id, draft, pages }}
          isLockedOut={!!isGone || page?.may_edit === false}
          isBehind={!!page && page.revision > draft.revision}
          onSaved={setHadConflict}
        />
      ) : (
        <>
          {hadConflict && (
            <p class="notice" role="status">
              Somebody else changed the same words. Both versions are kept, with theirs first.
            </p>
          )}
          {problem && <p class="problem">{problem}</p>}
          {page && <PageReader page={page} />}
        </>
      )}
    </>
  );
}
