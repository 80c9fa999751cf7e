import { signal } from "@preact/signals";
import { Dialog } from "./controls";

interface Question {
  /** The question, such as "Remove Ana?" */
  title: string;
  /** The consequence of agreeing. */
  text: string;
  /** The words on the button that agrees, such as "Remove Ana". */
  action: string;
}

const openQuestion = signal<(Question & { answer: (isAgreed: boolean) => void }) | null>(null);

/** Asks before something that cannot be undone. It opens above any other dialog. */
export function askToConfirm(question: Question): Promise<boolean> {
  openQuestion.peek()?.answer(false);
  return new Promise((resolve) => {
    openQuestion.value = {
      ...question,
      answer: (isAgreed) => {
        openQuestion.value = null;
        resolve(isAgreed);
      },
    };
  });
}

export function Confirmation() {
  const now = openQuestion.value;
  return (
    now && (
      <Dialog key={now} title={now.title} class="confirmation" onClose={() => now.answer(false)}>
        <p>{now.text}</p>
        <div class="row ends">
          <button autofocus onClick={() => now.answer(false)}>
            Cancel
          </button>
          <button class="danger" onClick={() => now.answer(true)}>
            {now.action}
          </button>
        </div>
      </Dialog>
    )
  );
}
