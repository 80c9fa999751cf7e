import { ChevronDown, ChevronRight, Eye, FilePlus, Lock, Pencil, Users } from "lucide-preact";
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { isOnlooker } from "../../state/focus";
import { changeNotebook } from "../../state/notebookApi";
import { isGm } from "../../state/view";
import { IconButton } from "../../ui/controls";
import { showError } from "../../ui/toasts";
import type { PageListing } from "../../wire";
import { drafts, isEdited, newDraft } from "./drafts";
import { openPageId, pins } from "./notebook";
import { useNotebook } from "./useNotebook";

const TYPING_MS = 250;
const MARKS = {
  gm: [Lock, "Only the GM"],
  chosen: [Eye, "Shown to chosen players"],
  everyone: [Eye, "Shown to everyone"],
  shared: [Users, "Everyone may edit"],
} as const;

const byName = new Intl.Collator(undefined, { numeric: true }).compare;
/** The folders that are unfolded, by path. No folder's path begins with a slash. */
const unfolded = signal<Record<string, boolean>>({ "/pinned": true, "/unsaved": true });

/** Returns a folder's path, after those of the folders around it. */
export const pathsTo = (folder: string) =>
  folder ? folder.split("/").map((_, depth, names) => names.slice(0, depth + 1).join("/")) : [];

export function PageList({ pages, problem }: { pages?: PageListing[]; problem?: string }) {
  const [typed, setTyped] = useState("");
  const [search, setSearch] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setSearch(typed.trim()), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const openFolder = pages?.find(({ id }) => id === openPageId.value)?.folder ?? "";
  useEffect(() => {
    const around = pathsTo(openFolder).map((path) => [path, true] as const);
    unfolded.value = { ...unfolded.peek(), ...Object.fromEntries(around) };
  }, [openFolder]);
  return (
    <nav aria-label="Pages">
      <div class="row">
        <input
          type="search"
          class="grow"
          aria-label="Search the journal"
          placeholder="Search"
          maxLength={200}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        {!isOnlooker.value && (
          <button
            onClick={() =>
              (openPageId.value = newDraft({ title: "", folder: openFolder, text: "" }))
            }
          >
            <FilePlus /> New page
          </button>
        )}
      </div>
      {problem && <p class="problem">{problem}</p>}
      {search ? <Hits search={search} /> : pages && <AllPages pages={pages} />}
    </nav>
  );
}

function Hits({ search }: { search: string }) {
  const { value: hits, problem } = useNotebook<PageListing[]>("pages", { search });
  return (
    <ul aria-label="Pages found">
      {problem && <li class="problem">{problem}</li>}
      {hits?.length === 0 && <li class="hint">No page has that.</li>}
      {hits?.map((page) => (
        <Row key={page.id} {...page} />
      ))}
    </ul>
  );
}

function AllPages({ pages }: { pages: PageListing[] }) {
  const [present, deleted] = useMemo(() => {
    const sorted = pages.toSorted((a, b) => byName(a.title, b.title));
    return [sorted.filter((page) => !page.is_deleted), sorted.filter((page) => page.is_deleted)];
  }, [pages]);
  const unsaved = Object.entries(isOnlooker.value ? {} : drafts.value).filter(
    ([id, draft]) => isEdited(draft) && (id !== openPageId.value || !draft.revision),
  );
  return (
    <ul>
      {unsaved.length > 0 && (
        <Folder path="/unsaved" name="Not saved yet">
          {unsaved.map(([id, { content }]) => (
            <Row key={id} id={id} title={content.title || "Untitled"} />
          ))}
        </Folder>
      )}
      {pins.value.length > 0 && (
        <Folder path="/pinned" name="Pinned to this map">
          {pins.value.map(({ page, title }) => (
            <Row key={page} id={page} title={title} />
          ))}
        </Folder>
      )}
      <Contents prefix="" pages={present} />
      {!present.length && !unsaved.length && <li class="hint">There are no pages yet.</li>}
      {deleted.length > 0 && (
        <Folder path="/deleted" name="Deleted">
          {deleted.map((page) => (
            <Row key={page.id} {...page} />
          ))}
        </Folder>
      )}
    </ul>
  );
}

/** Lists a folder's folders, and then its pages. `pages` has those of the inner folders too. */
function Contents({ prefix, pages }: { prefix: string; pages: PageListing[] }) {
  const groups = Map.groupBy(pages, ({ folder }) => folder.slice(prefix.length).split("/")[0]!);
  const names = [...groups.keys()].filter(Boolean).sort(byName);
  return (
    <>
      {names.map((name) => (
        <Folder key={name} path={prefix + name} name={name}>
          <Contents prefix={`${prefix}${name}/`} pages={groups.get(name)!} />
        </Folder>
      ))}
      {groups.get("")?.map((page) => (
        <Row key={page.id} {...page} />
      ))}
    </>
  );
}

function Folder(props: { path: string; name: string; children: ComponentChildren }) {
  const { path, name, children } = props;
  const [isRenaming, setRenaming] = useState(false);
  const isOpen = unfolded.value[path] === true;
  const isBuiltIn = path.startsWith("/");
  return (
    <li>
      {isRenaming ? (
        <RenameField path={path} onDone={() => setRenaming(false)} />
      ) : (
        <div class={isBuiltIn ? "row folder built-in" : "row folder"}>
          <button
            class="plain grow"
            data-repeats
            aria-expanded={isOpen}
            onClick={() => (unfolded.value = { ...unfolded.value, [path]: !isOpen })}
          >
            {isOpen ? <ChevronDown /> : <ChevronRight />} <span>{name}</span>
          </button>
          {isGm.value && isOpen && !isBuiltIn && (
            <IconButton icon={Pencil} label={`Rename ${name}`} onClick={() => setRenaming(true)} />
          )}
        </div>
      )}
      {isOpen && <ul>{children}</ul>}
    </li>
  );
}

function RenameField({ path, onDone }: { path: string; onDone: () => void }) {
  const [to, setTo] = useState(path);
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        changeNotebook("rename-folder", { folder: path, to }).then(onDone, showError);
      }}
    >
      <input
        ref={(field) => field?.focus()}
        class="grow"
        aria-label="The folder's name"
        maxLength={200}
        value={to}
        onInput={(event) => setTo(event.currentTarget.value)}
      />
      <button>Rename</button>
    </form>
  );
}

function Row({ id, title, sharing, excerpt }: Partial<PageListing> & { id: string }) {
  const [Mark, meaning] = sharing && (isGm.value || sharing === "shared") ? MARKS[sharing] : [];
  return (
    <li>
      <button
        class="plain listing"
        aria-current={id === openPageId.value}
        title={meaning}
        onClick={() => (openPageId.value = id)}
      >
        <span>{title}</span>
        {Mark && <Mark />}
        {excerpt && <small>{excerpt}</small>}
      </button>
    </li>
  );
}
