/** Makes a double click, a double tap or a held Enter press a button only once. */

const CONTROLS = "button, .button";
/** Toggles, and buttons that are meant to be pressed several times in a row. */
const REPEATING = "[data-repeats], [aria-pressed]";
export const DOUBLE_CLICK_MS = 500;
/** Actions and answers, which a GM may give for one minion after another, this far apart. */
const OFFERS = ".offer";
const REPEAT_OFFER_MS = 300;
const MOUSE_PIXELS = 5;
const FINGER_PIXELS = 24;

const controlOf = ({ target }: Event) =>
  target instanceof Element ? target.closest(CONTROLS) : null;

function ignore(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Starts ignoring the second click of a double click, whatever it lands on. The first may already
 * have closed a dialog, or moved another row under the pointer.
 */
export function ignoreDoubleClicks(): void {
  let last: { press: PointerEvent; control: Element | null } | undefined;
  let mayRepeat = true;
  let isSecondTap = false;
  let lastOffer: { label: string | null; time: number } | undefined;

  function onPress(press: PointerEvent) {
    const first = last;
    const control = controlOf(press);
    last = { press, control };
    if (!first) return;
    const isMouse = press.pointerType === "mouse";
    const pixels = Math.hypot(press.x - first.press.x, press.y - first.press.y);
    const isQuick =
      press.timeStamp - first.press.timeStamp < DOUBLE_CLICK_MS &&
      pixels <= (isMouse ? MOUSE_PIXELS : FINGER_PIXELS);
    mayRepeat = control === first.control && (!control || control.matches(REPEATING));
    // Not every phone counts taps in a click's `detail`.
    isSecondTap = isQuick && !isMouse;
    // The map acts on presses, not on clicks.
    if (isQuick && first.control && !control) press.stopImmediatePropagation();
  }
  function onClick(click: MouseEvent) {
    const isSecond = click.detail > 1 || (click.detail === 1 && isSecondTap);
    const control = controlOf(click);
    const offer = control?.matches(OFFERS)
      ? { label: control.textContent, time: click.timeStamp }
      : undefined;
    const isSameOffer = offer && offer.label === lastOffer?.label;
    const isDeliberate = isSameOffer && offer.time - lastOffer!.time >= REPEAT_OFFER_MS;
    if (isSecond && !mayRepeat && !isDeliberate) ignore(click);
    else lastOffer = offer;
  }
  function onKey(key: KeyboardEvent) {
    if (key.repeat && key.key === "Enter" && controlOf(key)?.matches(REPEATING) === false)
      ignore(key);
  }
  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}

/**
 * Wraps a function to ignore calls while an earlier one is unfinished, so a slow reply causes no
 * duplicate.
 */
export function oneAtATime<Args extends unknown[]>(work: (...args: Args) => Promise<unknown>) {
  let isWorking = false;
  return async (...args: Args): Promise<void> => {
    if (isWorking) return;
    isWorking = true;
    try {
      await work(...args);
    } finally {
      isWorking = false;
    }
  };
}
