import { MapPin, MapPinOff, Pencil, Trash2, Undo2 } from "lucide-preact";
import { isOnlooker, tool } from "../../state/focus";
import { changeNotebook } from "../../state/notebookApi";
import { scene } from "../../state/scene";
import { isGm, table } from "../../state/view";
import { askToConfirm } from "../../ui/confirm";
import { IconButton } from "../../ui/controls";
import { lookUp } from "../../ui/lookUp";
import { showError } from "../../ui/toasts";
import type { ShownPage } from "../../wire";
import { contentOf, setDraft } from "./drafts";
import { Markdown } from "./Markdown";
import { openPageId, showsNotebook } from "./notebook";
import { Sharing } from "./Sharing";

export function PageReader({ page }: { page: ShownPage }) {
  const mayAct = !isOnlooker.value;
  return (
    <>
      <div class="row heading">
        <div class="grow">
          {page.folder && <small>{page.folder.replaceAll("/", " › ")}</small>}
          <h2>{page.title}</h2>
        </div>
        {mayAct && !page.is_deleted && <Actions page={page} />}
      </div>
      {mayAct && page.is_deleted && <Deleted page={page} />}
      {mayAct && isGm.value && !page.is_deleted && <Sharing page={page} />}
      <div class="text" tabIndex={0} role="document" aria-label={page.title}>
        <Markdown text={page.text} />
      </div>
    </>
  );
}

const change = (route: string, body: object) => changeNotebook(route, body).catch(showError);

function Actions({ page }: { page: ShownPage }) {
  const { id, pin, revision } = page;
  const content = contentOf(page);
  function startPinning() {
    showsNotebook.value = false;
    tool.value = "pin";
  }
  return (
    <>
      {page.may_edit && (
        <button onClick={() => setDraft(id, { revision, base: content, content })}>
          <Pencil /> Edit
        </button>
      )}
      {isGm.value && !scene.value && (
        <IconButton
          icon={MapPin}
          label={pin ? "Move its pin" : "Pin to a hex"}
          onClick={startPinning}
        />
      )}
      {pin && (
        <IconButton
          icon={MapPinOff}
          label={`Unpin from ${lookUp(table.value.maps, pin.map) ?? "its map"}`}
          onClick={() => change("pin", { id, pin: null })}
        />
      )}
      {page.may_delete && (
        <IconButton
          icon={Trash2}
          label="Delete the page"
          onClick={() => change("delete", { id })}
        />
      )}
    </>
  );
}

function Deleted({ page: { id, title } }: { page: ShownPage }) {
  async function erase() {
    const text = "It cannot be brought back, and nor can pictures that no other page has.";
    if (!(await askToConfirm({ title: `Erase “${title}”?`, text, action: "Erase" }))) return;
    openPageId.value = null;
    await change("erase", { id });
  }
  return (
    <div class="row notice">
      <span class="grow">This page is deleted.</span>
      <button onClick={() => void change("delete", { id, is_deleted: false })}>
        <Undo2 /> Bring it back
      </button>
      {isGm.value && <button onClick={() => void erase()}>Erase</button>}
    </div>
  );
}
