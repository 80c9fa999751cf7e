/** Unsaved edits of pages. This browser keeps them until they are saved or dropped. */
import { signal } from "@preact/signals";
import { notebookChanges } from "../../state/connection";
import { changeNotebook } from "../../state/notebookApi";
import { storageKey } from "../../state/storageKey";
import type { SaveAnswer } from "../../wire";
import { type Content, merge } from "./merge";

export interface Draft {
  /** The revision that the edits began from, or 0 for a new page. */
  revision: number;
  base: Content;
  content: Content;
  /** What was last sent with no answer. The server may have saved it. */
  sent?: Content;
}

const prefix = () => storageKey("page") + ".";

function stored(): Record<string, Draft> {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix()));
  return Object.fromEntries(
    keys.map((key) => [
      key.slice(prefix().length),
      JSON.parse(localStorage.getItem(key)!) as Draft,
    ]),
  );
}

/** The drafts, by page id. A page is in the editor while it has one. */
export const drafts = signal(stored());

/** Drafts that localStorage had no room for. They would not survive a reload. */
const unstored = new Set<string>();
addEventListener("beforeunload", (event) => {
  if (unstored.size) event.preventDefault();
});

// Tabs share one draft of a page, so that neither overwrites what the other has stored.
addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith(prefix()))
    remember(key.slice(prefix().length), JSON.parse(newValue ?? "null") as Draft | null);
});

export const contentOf = ({ title, folder, text }: Content): Content => ({ title, folder, text });
const isSame = (a: Content, b: Content) =>
  a.title === b.title && a.folder === b.folder && a.text === b.text;
export const isEdited = ({ base, content }: Draft) => !isSame(base, content);

function remember(id: string, draft: Draft | null): void {
  const next = { ...drafts.peek() };
  if (draft) next[id] = draft;
  else delete next[id];
  drafts.value = next;
  unstored.delete(id);
}

export function setDraft(id: string, draft: Draft | null): void {
  remember(id, draft);
  try {
    if (draft && isEdited(draft)) localStorage.setItem(prefix() + id, JSON.stringify(draft));
    else localStorage.removeItem(prefix() + id);
  } catch {
    unstored.add(id);
  }
}

export function editDraft(id: string, changes: Partial<Content>): void {
  const draft = drafts.peek()[id];
  if (draft) setDraft(id, { ...draft, content: { ...draft.content, ...changes } });
}

/** Starts a page that exists only in this browser until it is saved. Returns its id. */
export function newDraft(content: Content): string {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const id = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  setDraft(id, { revision: 0, base: { title: "", folder: content.folder, text: "" }, content });
  return id;
}

/**
 * Saves a draft, merged with whatever others have saved since it began. Returns whether both
 * versions of some words were kept. It throws an `ApiError`, and then the draft stays.
 */
export async function saveDraft(id: string): Promise<boolean> {
  let hasConflict = false;
  for (let draft = drafts.peek()[id]; draft; draft = drafts.peek()[id]) {
    const { revision, base, content, sent } = draft;
    setDraft(id, { ...draft, sent: content });
    const { is_saved, page } = await changeNotebook<SaveAnswer>("save", {
      id,
      revision,
      ...content,
    });
    // The user may have typed on, or dropped the draft, while that was on its way.
    const latest = drafts.peek()[id]?.content;
    if (!latest || (is_saved && isSame(latest, content))) break;
    const theirs = contentOf(page);
    const own = is_saved ? content : sent?.text === theirs.text ? sent : base;
    const merged = merge(latest, own, theirs);
    hasConflict ||= merged.hasConflict;
    setDraft(id, { revision: page.revision, base: theirs, content: merged.content });
  }
  setDraft(id, null);
  notebookChanges.value++;
  return hasConflict;
}

/** Returns the Markdown that shows an uploaded picture. */
export const pictureMarkup = (id: string, title: string) =>
  `![${title.replace(/[[\]\\`]/g, " ")}](picture:${id})`;
