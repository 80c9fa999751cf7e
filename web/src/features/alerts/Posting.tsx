/** Where the table posts whose turn it is. */
import { Send } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { callApi, isUnauthorised, savedKeys } from "../../state/api";
import { postingProblem, seatKey } from "../../state/connection";
import { table } from "../../state/view";
import { askToConfirm } from "../../ui/confirm";
import type { PostingStatus } from "../../wire";
import "./posting.css";

const WAITS = [
  [15, "15 seconds"],
  [60, "1 minute"],
  [300, "5 minutes"],
  [900, "15 minutes"],
  [3600, "1 hour"],
] as const;

function callAsHost(route: string, body?: object) {
  const tableId = savedKeys.seats.find(({ key }) => key === seatKey.value)?.table;
  return callApi<PostingStatus | null>(savedKeys.hostKey, `tables/${tableId}/${route}`, body);
}

export function Posting() {
  const [status, setStatus] = useState<PostingStatus | null>();
  const [isHost, setHost] = useState(!!savedKeys.hostKey);
  const [isBusy, setBusy] = useState(false);
  const [news, setNews] = useState("");
  const [problem, setProblem] = useState("");

  async function request(route: string, body?: object): Promise<boolean> {
    setNews("");
    setProblem("");
    try {
      setStatus(await callAsHost(route, body));
      return true;
    } catch (error) {
      if (isUnauthorised(error)) setHost(false);
      else setProblem((error as Error).message);
      return false;
    }
  }
  async function requestWithProgress(route: string, body: object, working: string, done: string) {
    setBusy(true);
    const answer = request(route, body);
    setNews(working);
    setNews((await answer) ? done : "");
    setBusy(false);
  }
  async function stop() {
    const text = "The address and the mentions are forgotten.";
    if (await askToConfirm({ title: "Stop posting?", text, action: "Stop posting" }))
      await request("stop-posting", {});
  }
  useEffect(() => void (isHost && request("posting")), [isHost]);

  return (
    <section class="posting">
      <h3>With the tab closed</h3>
      <p>
        Hexfall can post to Discord, Slack, ntfy and others when the table waits for somebody who is
        away. It tells only what all players know.
      </p>
      {!isHost && <small>Only the host sets this, in a browser that has their home page.</small>}
      {isHost && status === null && (
        <AddressForm
          isBusy={isBusy}
          onSave={(address) =>
            void requestWithProgress("posting", { address }, "Checking the address…", "")
          }
        />
      )}
      {isHost && status && (
        <>
          <div class="row">
            <strong class="grow">Posting to {status.service}</strong>
            <button
              disabled={isBusy}
              onClick={() =>
                void requestWithProgress("test-post", {}, "Sending…", "The test post was sent.")
              }
            >
              <Send /> Send a test
            </button>
            <button disabled={isBusy} onClick={() => void stop()}>
              Stop
            </button>
          </div>
          <Details status={status} onChange={(change) => void request("posting", change)} />
        </>
      )}
      <p class={news ? "" : "problem"} role="status">
        {news || problem || (isHost ? status?.problem : postingProblem.value)}
      </p>
    </section>
  );
}

function AddressForm({ isBusy, onSave }: { isBusy: boolean; onSave: (address: string) => void }) {
  const [address, setAddress] = useState("");
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSave(address);
      }}
    >
      <div class="row">
        <input
          class="grow"
          type="password"
          autocomplete="off"
          aria-label="Address to post to"
          placeholder="Paste a webhook's address"
          value={address}
          onInput={({ currentTarget }) => setAddress(currentTarget.value)}
        />
        <button class="primary" disabled={isBusy || !address.trim()}>
          Start posting
        </button>
      </div>
      <small>
        In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL. For ntfy:
        ntfys://ntfy.sh/TOPIC. Any Apprise address works. It is never shown again.
      </small>
    </form>
  );
}

function Details(props: { status: PostingStatus; onChange: (change: object) => void }) {
  const { status, onChange } = props;
  const isListed = WAITS.some(([seconds]) => seconds === status.wait_seconds);
  return (
    <>
      <label class="row">
        <span class="grow">Post once they have been away for</span>
        <select
          value={status.wait_seconds}
          onChange={({ currentTarget }) => onChange({ wait_seconds: Number(currentTarget.value) })}
        >
          {!isListed && <option value={status.wait_seconds}>{status.wait_seconds} s</option>}
          {WAITS.map(([seconds, label]) => (
            <option key={seconds} value={seconds}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <small>To mention somebody, give {status.mention_hint}.</small>
      {status.mentions.map(({ seat, mention }) => {
        const name = seat === null ? "The GM" : table.value.seats[seat]?.name;
        return (
          <label key={`${seat} ${mention}`} class="row">
            <span class="grow">{name}</span>
            <input
              aria-label={`Mention for ${name}`}
              placeholder="No mention"
              autocapitalize="off"
              defaultValue={mention}
              onChange={({ currentTarget }) =>
                onChange({ mentions: [{ seat, mention: currentTarget.value }] })
              }
            />
          </label>
        );
      })}
    </>
  );
}
