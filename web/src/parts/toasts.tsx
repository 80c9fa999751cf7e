import { signal } from "@preact/signals";
import { CircleAlert } from "lucide-preact";

const SHOWN_MS = 5000;

const message = signal("");
let timer = 0;

export function complain(problem: unknown): void {
  message.value = problem instanceof Error ? problem.message : String(problem);
  clearTimeout(timer);
  timer = setTimeout(() => (message.value = ""), SHOWN_MS);
}

export function Toasts() {
  return (
    <div class="toasts" role="alert">
      {message.value && (
        <p>
          <CircleAlert /> {message.value}
        </p>
      )}
    </div>
  );
}
