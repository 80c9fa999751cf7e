import { signal } from "@preact/signals";
import { CircleAlert, LoaderCircle } from "lucide-preact";
import { Confirmation } from "./confirm";

const SHOWN_MS = 6000;
const SLOW_AFTER_MS = 3000;

export interface ToastAction {
  label: string;
  apply: () => unknown;
}

const toast = signal<{ text: string; remedy?: ToastAction } | null>(null);
let timer = 0;

export function showError(problem: unknown, remedy?: ToastAction): void {
  toast.value = { text: problem instanceof Error ? problem.message : String(problem), remedy };
  clearTimeout(timer);
  timer = setTimeout(dismissError, SHOWN_MS);
}

export function dismissError(): void {
  toast.value = null;
}

/** Whether a part of the page failed to load. Only a reload makes a browser fetch it again. */
export const hasLoadFailed = signal(false);

const slowRequests = signal(0);

/** Shows a notice while a request is slow. Returns the same result. */
export function warnIfSlow<T>(answer: Promise<T>): Promise<T> {
  let isOverdue = false;
  const patience = setTimeout(() => {
    isOverdue = true;
    slowRequests.value++;
  }, SLOW_AFTER_MS);
  return answer.finally(() => {
    clearTimeout(patience);
    if (isOverdue) slowRequests.value--;
  });
}

/** Shows the confirmation dialog and the error toast, above any page. */
export function Toasts() {
  return (
    <>
      <Confirmation />
      <Toast />
    </>
  );
}

function Toast() {
  const { text, remedy } = toast.value ?? {};
  // Showing the popover again raises it above any dialog that has opened since.
  const raise = (element: HTMLElement | null) => {
    element?.hidePopover();
    element?.showPopover();
  };
  return (
    <div ref={raise} class="toasts" role="alert" popover="manual">
      {slowRequests.value > 0 && (
        <p class="overdue">
          <LoaderCircle class="spinning" /> Still waiting for the server. There is no need to try
          again.
        </p>
      )}
      {hasLoadFailed.value && (
        <p>
          <CircleAlert /> Part of this page could not be loaded. The connection dropped, or Hexfall
          has been upgraded.
          <button onClick={() => location.reload()}>Reload</button>
        </p>
      )}
      {text && (
        <p>
          <CircleAlert /> {text}
          {remedy && (
            <button
              onClick={() => {
                dismissError();
                remedy.apply();
              }}
            >
              {remedy.label}
            </button>
          )}
        </p>
      )}
    </div>
  );
}
