/** Unsaved edits of a character. This browser keeps them until they are saved or dropped. */
import { batch, computed, signal } from "@preact/signals";
import type { Appearance } from "../../ui/looks";
import { showError } from "../../ui/toasts";
import { ask, send } from "../../state/commands";
import { storageKey } from "../../state/storageKey";

export type DraftToken = Appearance &
  Record<string, unknown> & { about: string; sheet?: Record<string, unknown> };

interface Edits {
  /** The character as it was saved when the edits began. */
  base: DraftToken;
  token: DraftToken;
}

const differs = ({ base, token }: Edits) => JSON.stringify(base) !== JSON.stringify(token);
const draftKey = (id: string) => storageKey(`draft.${id}`);

/** Edits that localStorage had no room for. They would not survive a reload. */
const unstored = new Map<string, Edits>();
addEventListener("beforeunload", (event) => {
  if (unstored.size) event.preventDefault();
});

function storedEdits(id: string): Edits | null {
  return (
    unstored.get(id) ?? (JSON.parse(localStorage.getItem(draftKey(id)) ?? "null") as Edits | null)
  );
}

function store(id: string, edits: Edits): void {
  unstored.delete(id);
  if (!differs(edits)) return localStorage.removeItem(draftKey(id));
  try {
    localStorage.setItem(draftKey(id), JSON.stringify(edits));
  } catch {
    unstored.set(id, edits);
  }
}

export const hasUnsavedEdits = (id: string) =>
  unstored.has(id) || localStorage.getItem(draftKey(id)) !== null;

export class SheetDraft {
  readonly edits = signal<Edits | null>(null);
  readonly isEdited = computed(() => !!this.edits.value && differs(this.edits.value));
  /** A sentence for each field that somebody else has saved a different value in. */
  readonly conflicts = signal<string[]>([]);
  private revision = 0;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(readonly id: string) {
    this.edits.value = storedEdits(id);
  }

  change(changes: Partial<DraftToken>): void {
    const edits = this.edits.value;
    if (edits) this.set({ ...edits, token: { ...edits.token, ...changes } });
  }

  drop(): void {
    const edits = this.edits.value;
    if (edits) this.set({ base: edits.base, token: edits.base });
    this.conflicts.value = [];
  }

  /** Merges in what others have saved since, keeping the edits. Returns false on failure. */
  refresh(): Promise<boolean> {
    return this.enqueue(() => this.merge());
  }

  /** Saves the edits. Returns false if refused, or if there is a new conflict to show first. */
  save(): Promise<boolean> {
    return this.enqueue(async () => {
      if (!this.isEdited.value) return true;
      const known = this.conflicts.value.length;
      if (!(await this.merge()) || this.conflicts.value.length > known) return false;
      const { token } = this.edits.value!;
      const { id: target, revision } = this;
      if (!(await send({ do: "save_character", target, token, revision }))) return false;
      this.set({ base: token, token: this.edits.value!.token });
      this.conflicts.value = [];
      await this.merge();
      return true;
    });
  }

  private set(edits: Edits): void {
    // A tab with no edits of its own leaves another tab's in storage.
    if (this.isEdited.value || differs(edits)) store(this.id, edits);
    this.edits.value = edits;
  }

  private enqueue(task: () => Promise<boolean>): Promise<boolean> {
    const done = this.queue.then(task);
    this.queue = done;
    return done;
  }

  private async merge(): Promise<boolean> {
    for (;;) {
      const asked = this.edits.value;
      const draft = this.isEdited.value ? asked : null;
      const reply = await ask({ do: "character", target: this.id, draft });
      if (!reply.ok) {
        showError(reply.error);
        return false;
      }
      if (this.edits.value !== asked) continue; // more was typed in the meantime
      const { token: base, draft: token, revision, conflicts } = reply.result;
      batch(() => {
        this.revision = revision;
        this.set({ base, token: token ?? base } as Edits);
        this.conflicts.value = [...this.conflicts.value, ...conflicts];
      });
      return true;
    }
  }
}
