/** Merges two people's edits of one page, so that neither loses anything. */
import { diff3Merge } from "node-diff3";

export interface Content {
  title: string;
  folder: string;
  text: string;
}

export interface Merged {
  content: Content;
  /** Whether both changed the same words, so that both versions were kept. */
  hasConflict: boolean;
}

const MAX_TITLE_LENGTH = 100;
/** Comparing more words than this would take seconds. */
const MAX_WORDS = 3000;

const wordsOf = (lines: string[]) => lines.join("\n").match(/\s+|\S+/g) ?? [];

/** Returns lines merged word by word, or null if both changed the same words. */
function mergeWords(mine: string[], base: string[], theirs: string[]): string[] | null {
  const [a, o, b] = [wordsOf(mine), wordsOf(base), wordsOf(theirs)];
  if (Math.max(a.length, o.length, b.length) > MAX_WORDS) return null;
  const regions = diff3Merge(a, o, b);
  if (regions.some(({ conflict }) => conflict)) return null;
  return [regions.flatMap(({ ok }) => ok ?? []).join("")];
}

function mergeText(mine: string, base: string, theirs: string): [string, boolean] {
  if (mine === base || mine === theirs) return [theirs, false];
  if (theirs === base) return [mine, false];
  let hasConflict = false;
  const regions = diff3Merge(mine.split("\n"), base.split("\n"), theirs.split("\n"));
  const lines = regions.flatMap(({ ok, conflict }) => {
    if (!conflict) return ok;
    const { a, o, b } = conflict;
    const merged = o.length ? mergeWords(a, o, b) : null;
    // If both only added lines in one place, there is nothing to choose between.
    hasConflict ||= !merged && o.length > 0;
    return merged ?? [...b, ...a];
  });
  return [lines.join("\n"), hasConflict];
}

export function merge(mine: Content, base: Content, theirs: Content): Merged {
  const [text, hasConflict] = mergeText(mine.text, base.text, theirs.text);
  const chosen = (key: keyof Content) => (mine[key] === base[key] ? theirs[key] : mine[key]);
  const content = { title: chosen("title"), folder: chosen("folder"), text };
  if (theirs.title === base.title || theirs.title === content.title)
    return { content, hasConflict };
  const both = `${theirs.title} / ${mine.title}`;
  const kept =
    both.length <= MAX_TITLE_LENGTH ? { title: both } : { text: `# ${theirs.title}\n\n${text}` };
  return { content: { ...content, ...kept }, hasConflict: true };
}
