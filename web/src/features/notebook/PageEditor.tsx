import { Eye, ImagePlus } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { PICTURE_FILES, titleOf, uploadPicture } from "../../state/notebookApi";
import { isGm } from "../../state/view";
import { askToConfirm } from "../../ui/confirm";
import { FileButton } from "../../ui/controls";
import { showError } from "../../ui/toasts";
import type { PageListing } from "../../wire";
import { isPicture } from "../map-import/files";
import {
  type Draft,
  drafts,
  editDraft,
  isEdited,
  newDraft,
  pictureMarkup,
  saveDraft,
  setDraft,
} from "./drafts";
import { Markdown } from "./Markdown";
import { openPageId } from "./notebook";
import { pathsTo } from "./PageList";

interface Props {
  id: string;
  draft: Draft;
  pages: PageListing[];
  /** The page has been deleted, or this seat may no longer edit it. */
  isLockedOut: boolean;
  /** Somebody else has saved the page since the draft began. */
  isBehind: boolean;
  onSaved: (hadConflict: boolean) => void;
}

export function PageEditor({ id, draft, pages, isLockedOut, isBehind, onSaved }: Props) {
  const { title, folder, text } = draft.content;
  const titleField = useRef<HTMLInputElement>(null);
  const textField = useRef<HTMLTextAreaElement>(null);
  const [isPreviewing, setPreviewing] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const folders = useMemo(() => new Set(pages.flatMap((page) => pathsTo(page.folder))), [pages]);
  useLayoutEffect(() => (title ? textField : titleField).current?.focus(), []);

  async function whileBusy(work: () => Promise<unknown>) {
    setBusy(true);
    await work().catch(showError);
    setBusy(false);
  }
  const save = () => isBusy || isLockedOut || whileBusy(async () => onSaved(await saveDraft(id)));

  const addPictures = (files: File[]) =>
    whileBusy(async () => {
      for (const file of files) {
        const markup = `\n${pictureMarkup(await uploadPicture(file), titleOf(file))}\n`;
        const now = drafts.peek()[id]?.content.text ?? "";
        const at = textField.current?.selectionEnd ?? now.length;
        editDraft(id, { text: now.slice(0, at) + markup + now.slice(at) });
      }
    });

  function takePictures(event: Event, data: DataTransfer | null) {
    const files = [...(data?.files ?? [])].filter(isPicture);
    if (!files.length) return;
    event.preventDefault();
    event.stopPropagation();
    void addPictures(files);
  }

  async function cancel() {
    const question = {
      title: "Drop your changes?",
      text: "They are not saved.",
      action: "Drop them",
    };
    if (isEdited(draft) && !(await askToConfirm(question))) return;
    if (!draft.revision) openPageId.value = null;
    setDraft(id, null);
  }

  function keepAsNew() {
    openPageId.value = newDraft(draft.content);
    setDraft(id, null);
  }

  return (
    <div
      class="page-editor"
      onDrop={(event) => takePictures(event, event.dataTransfer)}
      onKeyDown={(event) => {
        if (!(event.ctrlKey || event.metaKey) || !["s", "Enter"].includes(event.key)) return;
        event.preventDefault();
        void save();
      }}
    >
      <div class="row">
        <input
          ref={titleField}
          class="title"
          aria-label="Title"
          placeholder="Title"
          maxLength={100}
          value={title}
          onInput={(event) => editDraft(id, { title: event.currentTarget.value })}
        />
        <input
          aria-label="Folder"
          placeholder="Folder, or Folder/Inner"
          list="notebook-folders"
          maxLength={200}
          value={folder}
          onInput={(event) => editDraft(id, { folder: event.currentTarget.value })}
        />
        <datalist id="notebook-folders">
          {[...folders].map((path) => (
            <option key={path} value={path} />
          ))}
        </datalist>
      </div>
      {isPreviewing ? (
        <div class="text" tabIndex={0} role="document" aria-label="Preview">
          <Markdown text={text} />
        </div>
      ) : (
        <textarea
          ref={textField}
          aria-label="Text"
          placeholder={"# A heading\n**Bold**, *italic*, [a link](https://…)\n- A list"}
          value={text}
          onInput={(event) => editDraft(id, { text: event.currentTarget.value })}
          // Text copied from a word processor comes with a picture of itself.
          onPaste={(event) =>
            event.clipboardData?.getData("text/plain") || takePictures(event, event.clipboardData)
          }
        />
      )}
      {isLockedOut ? (
        <p class="notice">
          This page was deleted, or you may no longer edit it. Your text is kept.
        </p>
      ) : isBehind && !isBusy ? (
        <small role="status">
          Somebody else has saved this page. Saving keeps their changes too.
        </small>
      ) : (
        !draft.revision && (
          <small>
            {isGm.value
              ? "Only you can read a new page."
              : "Everyone can read and edit a page that you add."}
          </small>
        )
      )}
      <div class="row ends">
        <FileButton accept={PICTURE_FILES} multiple onFiles={addPictures}>
          <ImagePlus /> Picture
        </FileButton>
        <button aria-pressed={isPreviewing} onClick={() => setPreviewing(!isPreviewing)}>
          <Eye /> Preview
        </button>
        <span class="grow" />
        <button onClick={() => void cancel()}>Cancel</button>
        {isLockedOut ? (
          <button class="primary" onClick={keepAsNew}>
            Make it a new page
          </button>
        ) : (
          <button class="primary" title="Ctrl+S" aria-disabled={isBusy} onClick={() => void save()}>
            Save
          </button>
        )}
      </div>
    </div>
  );
}
