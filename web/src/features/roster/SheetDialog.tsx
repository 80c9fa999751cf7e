import { signal } from "@preact/signals";
import { Download, FileUp, Printer, X } from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { game } from "../../games";
import { FileButton, IconButton } from "../../ui/controls";
import { Emblem } from "../../ui/Emblem";
import { ask, liveQuery, send } from "../../state/commands";
import { log } from "../../state/view";
import { actorId } from "../../state/focus";
import { storageKey } from "../../state/storageKey";
import type { RosterListing } from "../../wire";
import { type DraftToken, SheetDraft } from "./drafts";
import { exportCharacter, importFiles, openSheet } from "./roster";
import { knownRoster } from "../../state/knownRoster";
import { LastRoll } from "./LastRoll";
import { LookFields } from "./LookFields";

const openDraft = signal<SheetDraft | null>(null);

/** The costs, rolls and figured values of the open sheet. */
const summaryQuery = liveQuery(
  () => {
    const draft = openDraft.value;
    const edits = openDraft.value?.edits.value;
    return draft && edits ? { id: draft.id, sheet: edits.token.sheet ?? {} } : null;
  },
  ({ sheet }) => ask({ do: "appraise", sheet }),
);

/**
 * Returns the latest valid sheet summary, and the reason, if any, that the edits cannot be saved.
 */
function useSheetSummary(draft: SheetDraft): { sheetSummary: unknown; problem: string | null } {
  const lastGood = useRef<unknown>(null);
  const [ofSaved, setOfSaved] = useState<unknown>(null);
  const reply = summaryQuery.value?.question.id === draft.id ? summaryQuery.value.answer : null;
  if (reply?.ok) lastGood.current = reply.result;
  const problem = reply && !reply.ok ? reply.error : null;
  useEffect(() => {
    if (!problem || lastGood.current) return;
    const sheet = draft.edits.peek()?.base.sheet ?? {};
    void ask({ do: "appraise", sheet }).then((saved) => saved.ok && setOfSaved(saved.result));
  }, [problem]);
  return { sheetSummary: lastGood.current ?? ofSaved, problem };
}

async function summaryOf(target?: string): Promise<unknown> {
  const read = target === undefined ? null : await ask({ do: "character", target });
  if (!read?.ok) return null;
  const sheet = (read.result.token.sheet ?? {}) as Record<string, unknown>;
  const reply = await ask({ do: "appraise", sheet });
  return reply.ok ? reply.result : null;
}

/** Edits a character. The edits are a draft until saved, so that they make one log entry. */
export function SheetDialog({ id, listing }: { id: string; listing: RosterListing }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const draft = useMemo(() => new SheetDraft(id), [id]);
  const [rolledAfter, setRolledAfter] = useState<number | null>(null);
  const [wasRefused, setWasRefused] = useState(false);
  const leave = () => {
    if (openSheet.value === id) openSheet.value = null;
  };
  useEffect(() => {
    dialog.current?.showModal();
    openDraft.value = draft;
    sessionStorage.setItem(storageKey("sheet"), id);
    return () => {
      openDraft.value = null;
      sessionStorage.removeItem(storageKey("sheet"));
    };
  }, []);
  useEffect(() => {
    void draft.refresh().then((isRead) => isRead || draft.edits.peek() || leave());
  }, [listing.revision]);

  const { sheetSummary, problem } = useSheetSummary(draft);
  const { Editor } = game.value;
  const token = draft.edits.value?.token;
  const isEdited = draft.isEdited.value;
  const roller = listing.tokens.find((token) => token === actorId.value) ?? listing.tokens[0];
  const others = new Map(
    Object.entries(knownRoster.value)
      .filter(([key, { owner }]) => key !== id && owner === listing.owner)
      .map(([key, { name }]) => [name, key]),
  );

  async function saveThen(next?: () => unknown): Promise<void> {
    const isSaved = await draft.save();
    setWasRefused(!isSaved);
    if (isSaved) next?.();
  }
  const close = () => void saveThen(leave);

  function roll(by: string, name: string) {
    setRolledAfter(log.value.at(-1)?.seq ?? 0);
    void saveThen(() => send({ do: "check", by, with: name }));
  }

  return (
    <dialog
      ref={dialog}
      class="sheet"
      aria-label="Character sheet"
      onCancel={(event) => {
        if (!event.cancelable) return;
        event.preventDefault();
        close();
      }}
      // A second Esc cannot be prevented, so the sheet opens again until it has been saved.
      onClose={() => {
        dialog.current?.showModal();
        close();
      }}
    >
      {!token && (
        <header>
          <h2>{listing.name}</h2>
          <IconButton icon={X} label="Close" onClick={close} />
        </header>
      )}
      {token && (
        <>
          <Heading
            draft={draft}
            token={token}
            onExport={() => void saveThen(() => exportCharacter(id, token.name))}
            onClose={close}
          />
          <div class="pages">
            {sheetSummary !== null && (
              <Editor
                sheet={token.sheet ?? {}}
                sheetSummary={sheetSummary}
                onChange={(sheet) => draft.change({ sheet })}
                others={[...others.keys()]}
                summaryOf={(name) => summaryOf(others.get(name))}
                onRoll={roller ? (name) => roll(roller, name) : undefined}
              />
            )}
          </div>
          {isEdited && draft.conflicts.value.length > 0 && (
            <p class="notice conflicts" role="alert">
              The sheet was changed while you were editing it. {draft.conflicts.value.join(" ")}{" "}
              Saving keeps yours.
            </p>
          )}
          <footer class="row">
            {sheetSummary !== null && game.value.totalPoints && (
              <strong>{game.value.totalPoints(sheetSummary)} points</strong>
            )}
            <p class="grow" role="status">
              {problem ? <span class="problem">{problem}</span> : <LastRoll after={rolledAfter} />}
            </p>
            {isEdited &&
              (wasRefused ? (
                <button title="Close, and keep the edits in this browser" onClick={leave}>
                  Finish later
                </button>
              ) : (
                <small>Closing saves too.</small>
              ))}
            <button
              disabled={!isEdited}
              onClick={() => {
                draft.drop();
                setWasRefused(false);
              }}
            >
              Drop changes
            </button>
            <button class="primary" disabled={!isEdited} onClick={() => void saveThen()}>
              {isEdited ? "Save" : "Saved"}
            </button>
          </footer>
        </>
      )}
    </dialog>
  );
}

interface HeadingProps {
  draft: SheetDraft;
  token: DraftToken;
  onExport: () => void;
  onClose: () => void;
}

function Heading({ draft, token, onExport, onClose }: HeadingProps) {
  const change = (changes: Partial<DraftToken>) => draft.change(changes);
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
        <LookFields token={token} change={change} />
        <FileButton
          accept={game.value.files.accept}
          title="Update from a newer file, keeping wounds and changes made by hand"
          onFiles={(files) => importFiles(files, draft.id)}
        >
          <FileUp /> Update
        </FileButton>
        <IconButton icon={Download} label="Export as JSON" onClick={onExport} />
        {!game.value.hasPlaySheet && (
          <IconButton icon={Printer} label="Print" onClick={() => print()} />
        )}
      </div>
      <IconButton icon={X} label="Close" onClick={onClose} />
    </header>
  );
}
