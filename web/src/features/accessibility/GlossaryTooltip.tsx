import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { GlossaryEntry } from "../../games/common/glossary";
import { isTabbing } from "../../ui/tabbing";
import { underlineTerms, termAt, termsInControl } from "./glossaryTerms";

const MAX_WORDS = 4;
const HOVER_MS = 350;
const FINGER_PIXELS = 12;
const GAP = 8;
const CONTROLS = "button, select, input, a";

interface Tooltip {
  words: GlossaryEntry[];
  box: DOMRect;
}

const tooltip = signal<Tooltip | null>(null);

function tooltipForControl(control: HTMLElement | null): Tooltip | null {
  const words = control ? termsInControl(control).slice(0, MAX_WORDS) : [];
  return words.length ? { words, box: control!.getBoundingClientRect() } : null;
}

function tooltipAtPointer({ target, clientX, clientY, pointerType }: PointerEvent): Tooltip | null {
  if (!(target instanceof Element) || target.closest("svg")) return null;
  const isFinger = pointerType === "touch";
  const found = termAt(target, clientX, clientY, isFinger ? FINGER_PIXELS : 1);
  if (found) return { words: [found.word], box: found.box };
  return tooltipForControl(target.closest(isFinger ? CONTROLS : "select"));
}

function listen(): () => void {
  const stop = new AbortController();
  const options = { signal: stop.signal, capture: true };
  let timer = 0;
  let described: HTMLElement | null = null;
  function show(what: Tooltip | null, after = 0): void {
    clearTimeout(timer);
    described?.removeAttribute("aria-describedby");
    described = null;
    if (what && after) timer = setTimeout(() => (tooltip.value = what), after);
    else tooltip.value = what;
  }
  const onMove = (event: PointerEvent) => {
    if (event.pointerType !== "touch")
      show(event.buttons ? null : tooltipAtPointer(event), tooltip.peek() ? 0 : HOVER_MS);
  };
  // A tap on a control presses it, so its tooltip needs a long press.
  const onDown = (event: PointerEvent) => {
    show(null);
    const isControl = (event.target as Element).closest(CONTROLS);
    if (event.pointerType === "touch") show(tooltipAtPointer(event), isControl ? HOVER_MS : 0);
  };
  const onClick = ({ target }: Event) => (target as Element).closest("button") && show(null);
  const onFocus = ({ target }: FocusEvent) => {
    if (!isTabbing() || !(target instanceof HTMLElement)) return;
    const isOwn = target.matches(`${CONTROLS}, summary, [role="group"]`);
    const what = isOwn ? tooltipForControl(target) : null;
    show(what);
    if (!what || target.hasAttribute("aria-describedby")) return;
    described = target;
    target.setAttribute("aria-describedby", "meaning");
  };
  addEventListener("pointermove", onMove, options);
  addEventListener("pointerdown", onDown, options);
  addEventListener("click", onClick, options);
  addEventListener("focusin", onFocus, options);
  for (const event of ["keydown", "wheel", "pointercancel"])
    addEventListener(event, () => show(null), options);
  return () => {
    stop.abort();
    show(null);
  };
}

/** Shows a term's meaning when it is hovered, tapped or tabbed to. */
export function GlossaryTooltip() {
  const tip = useRef<HTMLDivElement>(null);
  const now = tooltip.value;
  useEffect(listen, []);
  useEffect(underlineTerms, []);
  useLayoutEffect(() => {
    if (!now) return;
    const element = tip.current!;
    const { box } = now;
    // Showing the popover again raises it above any open dialog.
    element.hidePopover();
    element.showPopover();
    const { offsetWidth: width, offsetHeight: height } = element;
    const left = Math.min((box.left + box.right - width) / 2, innerWidth - width - GAP);
    element.style.left = `${Math.max(GAP, left)}px`;
    element.style.top = `${box.top > height + 2 * GAP ? box.top - height - GAP : box.bottom + GAP}px`;
  }, [now]);
  return (
    now && (
      <div ref={tip} id="meaning" class="meaning" role="tooltip" popover="manual">
        <Definitions words={now.words} />
      </div>
    )
  );
}

export function Definitions({ words }: { words: GlossaryEntry[] }) {
  return (
    <dl class="glossary">
      {words.map(({ term, name, meaning }) => (
        <div key={term}>
          <dt>
            <b>{term}</b> {name}
          </dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
