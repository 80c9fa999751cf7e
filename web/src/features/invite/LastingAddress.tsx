import { useState } from "preact/hooks";
import { changeSharing } from "./sharing";

/** Lets the host set, change or remove the address of their own proxy or named tunnel. */
export function LastingAddress({ address, port }: { address: string | null; port?: number }) {
  const [typed, setTyped] = useState<string | null>(null);
  const [problem, setProblem] = useState("");
  const save = (text: string | null) =>
    changeSharing("lasting-address", { address: text }).then(
      () => {
        setTyped(null);
        setProblem("");
      },
      (error: Error) => setProblem(error.message),
    );
  return (
    <details class="opening">
      <summary>{address ? `Every link uses ${address}` : "I have an address that lasts"}</summary>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void save(typed ?? address);
        }}
      >
        <small>
          Point Tailscale Funnel, a named tunnel or a proxy at Hexfall
          {port && ` (http://127.0.0.1:${port})`}, and give its address here. Players' bookmarks
          then work from one week to the next.
        </small>
        <div class="row">
          <input
            class="grow"
            required
            aria-label="Lasting address"
            aria-invalid={!!problem}
            inputMode="url"
            maxLength={300}
            spellcheck={false}
            placeholder="https://hexfall.example.org"
            value={typed ?? address ?? ""}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
          <button>Save</button>
          {address && (
            <button type="button" onClick={() => void save(null)}>
              Stop using it
            </button>
          )}
        </div>
        {problem && (
          <p class="problem" role="status">
            {problem}
          </p>
        )}
      </form>
    </details>
  );
}
