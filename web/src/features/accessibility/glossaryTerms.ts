/**
 * Finds the game's terms in the page's text. It reads the DOM without changing it, so components
 * need not mark their terms.
 */
import { computed } from "@preact/signals";
import { game } from "../../games";
import { COMMON_GLOSSARY, type GlossaryEntry } from "../../games/common/glossary";

const UNDERLINE_DELAY_MS = 250;

export const glossary = computed(() => [...game.value.glossary, ...COMMON_GLOSSARY]);

const termPattern = computed(() => {
  const each = glossary.value.map(({ term, pattern }) => `(${pattern ?? `\\b${term}\\b`})`);
  return new RegExp(each.join("|"), "g");
});

function* termsIn(text: string): Generator<{ word: GlossaryEntry; start: number; end: number }> {
  for (const match of text.matchAll(termPattern.peek())) {
    const word = glossary.peek()[match.slice(1).findIndex(Boolean)]!;
    yield { word, start: match.index, end: match.index + match[0].length };
  }
}

/** Returns the glossary entries that occur in a control's text, label or selected option. */
export function termsInControl(element: HTMLElement): GlossaryEntry[] {
  const field = element as Partial<HTMLSelectElement>;
  const texts = [
    element.ariaLabel,
    field.labels?.[0]?.innerText,
    field.selectedOptions ? field.selectedOptions[0]?.text : element.innerText,
  ];
  return [...new Set([...termsIn(texts.join(" "))].map(({ word }) => word))];
}

/** Returns the term nearest to a point of the window, if it is within `slack` pixels. */
export function termAt(element: Element, x: number, y: number, slack: number) {
  let nearest: { word: GlossaryEntry; box: DOMRect; gap: number } | undefined;
  for (const node of element.childNodes) {
    if (!(node instanceof Text)) continue;
    for (const { word, start, end } of termsIn(node.data)) {
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      for (const box of range.getClientRects()) {
        const gap = Math.max(box.left - x, x - box.right, box.top - y, y - box.bottom);
        if (gap <= (nearest?.gap ?? slack)) nearest = { word, box, gap };
      }
    }
  }
  return nearest;
}

function underline(): void {
  const marks = new Highlight();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_ALL, (node) =>
    node instanceof Element && node.matches("svg, button, .meaning, .glossary")
      ? NodeFilter.FILTER_REJECT
      : NodeFilter.FILTER_ACCEPT,
  );
  for (let node; (node = walker.nextNode());) {
    if (!(node instanceof Text)) continue;
    for (const { start, end } of termsIn(node.data)) {
      const startContainer = node;
      const endContainer = node;
      marks.add(
        new StaticRange({ startContainer, endContainer, startOffset: start, endOffset: end }),
      );
    }
  }
  CSS.highlights.set("term", marks);
}

/** Keeps a dotted line under each term as the page changes. Returns a function that stops it. */
export function underlineTerms(): () => void {
  let timer = 0;
  const soon = () =>
    (timer ||= setTimeout(() => {
      timer = 0;
      underline();
    }, UNDERLINE_DELAY_MS));
  const observer = new MutationObserver((changes) => {
    if (changes.some(({ target }) => !target.parentElement?.closest("svg"))) soon();
  });
  observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  soon();
  return () => {
    observer.disconnect();
    clearTimeout(timer);
  };
}
