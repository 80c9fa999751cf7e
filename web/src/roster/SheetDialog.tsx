import { computed, signal } from "@preact/signals";
import { Download, FileUp, ImagePlus, Printer, X } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { call } from "../api";
import { game } from "../games";
import { FileButton, IconButton } from "../parts/controls";
import { colourOf, Emblem, ICONS, type Looks } from "../parts/Emblem";
import { complain } from "../parts/toasts";
import { ask, following, log, seatKey, send } from "../table/connection";
import { actorId } from "../table/focus";
import type { Dossier, Listing } from "../wire";
import { exportCharacter, importFiles, openSheet } from "./roster";
import "./sheet.css";

type Draft = Looks & { about: string; sheet?: Record<string, unknown> };

const saved = signal<Dossier | null>(null);
const draft = signal<Draft | null>(null);
const isEdited = computed(
  () => JSON.stringify(draft.value) !== JSON.stringify(saved.value?.token ?? null),
);

const appraised = following(
  () => draft.value && (draft.value.sheet ?? {}),
  (sheet) => ask<unknown>({ do: "appraise", sheet }),
);

function change(changes: Partial<Draft>): void {
  if (draft.value) draft.value = { ...draft.value, ...changes };
}

async function load(target: string): Promise<void> {
  const reply = await ask<Dossier>({ do: "character", target });
  if (openSheet.value !== target) return;
  if (!reply.ok) {
    if (!draft.value) openSheet.value = null;
    return complain(reply.error);
  }
  saved.value = reply.result;
  draft.value = reply.result.token as unknown as Draft;
}

/** Edits are a draft until they are saved, so that one sitting is one entry in the log. */
export function SheetDialog({ id, listing }: { id: string; listing: Listing }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const lastGood = useRef<unknown>(null);
  const [rolledAfter, setRolledAfter] = useState<number | null>(null);
  useEffect(() => {
    dialog.current?.showModal();
    return () => void (saved.value = draft.value = null);
  }, []);
  useEffect(() => void (isEdited.peek() || load(id)), [listing.revision]);

  const reply = appraised.value?.answer;
  if (reply?.ok) lastGood.current = reply.result;
  const { Editor } = game.value;
  const roller = listing.tokens.find((token) => token === actorId.value) ?? listing.tokens[0];

  async function save(): Promise<boolean> {
    if (!isEdited.value) return true;
    const command = {
      do: "save_character",
      target: id,
      token: draft.value,
      revision: saved.value?.revision,
    };
    if (!(await send(command))) return false;
    await load(id);
    return true;
  }
  const close = () => void save().then((isSaved) => isSaved && (openSheet.value = null));

  function roll(name: string) {
    setRolledAfter(log.value.at(-1)?.seq ?? 0);
    void save().then((isSaved) => void (isSaved && send({ do: "check", by: roller, with: name })));
  }

  return (
    <dialog
      ref={dialog}
      class="sheet"
      aria-label="Character sheet"
      onCancel={(event) => (event.preventDefault(), close())}
      onClose={close}
    >
      {!draft.value && (
        <header>
          <h2>{listing.name}</h2>
          <IconButton icon={X} label="Close" onClick={close} />
        </header>
      )}
      {draft.value && (
        <>
          <Heading id={id} token={draft.value} onClose={close} />
          <div class="pages">
            {lastGood.current !== null && (
              <Editor
                sheet={draft.value.sheet ?? {}}
                appraisal={lastGood.current}
                onChange={(sheet) => change({ sheet })}
                onRoll={roller ? roll : undefined}
              />
            )}
          </div>
          <footer class="row">
            <p class="grow" role="status">
              {reply && !reply.ok ? (
                <span class="problem">{reply.error}</span>
              ) : (
                <LastRoll after={rolledAfter} />
              )}
            </p>
            {isEdited.value && <small>Closing saves too.</small>}
            <button disabled={!isEdited.value} onClick={() => void load(id)}>
              Drop changes
            </button>
            <button class="primary" disabled={!isEdited.value} onClick={() => void save()}>
              {isEdited.value ? "Save" : "Saved"}
            </button>
          </footer>
        </>
      )}
    </dialog>
  );
}

/** The sheet covers the log, so a roll made from it is told here as well. */
function LastRoll({ after }: { after: number | null }) {
  const entry = after === null ? undefined : log.value.findLast(({ seq }) => seq > after);
  return <>{entry?.events.map((event) => event.type === "line" && event.text)}</>;
}

function Heading({ id, token, onClose }: { id: string; token: Draft; onClose: () => void }) {
  const upload = ([file]: File[]) =>
    call<{ id: string }>(seatKey.value, "portraits", file).then(
      ({ id }) => change({ portrait: id }),
      complain,
    );
  return (
    <header>
      <Emblem of={token} />
      <div class="grow names">
        <input
          aria-label="Name"
          maxLength={100}
          value={token.name}
          onInput={(event) => change({ name: event.currentTarget.value })}
        />
        <input
          aria-label="In a line"
          placeholder="In a line, for everyone to read…"
          maxLength={100}
          value={token.about}
          onInput={(event) => change({ about: event.currentTarget.value })}
        />
      </div>
      <div class="chips actions">
        <input
          type="color"
          aria-label="Colour"
          value={colourOf(token)}
          onInput={(event) => change({ colour: event.currentTarget.value })}
        />
        <select
          aria-label="Emblem"
          value={token.portrait ? "portrait" : token.icon}
          onChange={(event) => change({ icon: event.currentTarget.value, portrait: "" })}
        >
          {token.portrait && <option>portrait</option>}
          <option value="">initials</option>
          {[...ICONS.keys()].map((icon) => (
            <option key={icon}>{icon}</option>
          ))}
        </select>
        <FileButton accept="image/*" onFiles={upload}>
          <ImagePlus /> Portrait
        </FileButton>
        <FileButton
          accept={game.value.files.accept}
          title="Update from a newer file, keeping wounds"
          onFiles={(files) => load(id).then(() => importFiles(files, id))}
        >
          <FileUp /> Update
        </FileButton>
        <IconButton
          icon={Download}
          label="Export as JSON"
          onClick={() => exportCharacter(id, token.name)}
        />
        <IconButton icon={Printer} label="Print" onClick={() => print()} />
      </div>
      <IconButton icon={X} label="Close" onClick={onClose} />
    </header>
  );
}
