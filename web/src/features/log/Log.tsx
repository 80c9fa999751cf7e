import { ArrowDown, Bot, Play } from "lucide-preact";
import { Fragment } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { showAgain } from "../../map/playback";
import { replayLog } from "../replay/replay";
import type { LogEntry, ShownLine } from "../../wire";
import { loadEarlier, send } from "../../state/commands";
import { log, tableSeq } from "../../state/view";
import { ChatLine } from "./ChatLine";
import { foldSetup } from "./setup";
import { undoneSeqs } from "./undone";

const AUTOMATIC = "Played by the autopilot";
const NEAR_END_PIXELS = 60;
const MAX_FACES_SHOWN = 60;
/** A snapshot holds at least this much of the log. */
const LOG_PAGE = 200;
/** With fewer rows than this, a snapshot's log is mostly setting-up, so earlier play is fetched. */
const MIN_ROWS = 10;
const MAX_EXTRA_PAGES = 5;

export function Log() {
  const entries = replayLog.value ?? log.value;
  const list = useRef<HTMLDivElement>(null);
  const follows = useRef(true);
  const last = useRef({ scrollTop: 0, clientHeight: 0, scrollHeight: 0 });
  const [isBehind, setBehind] = useState(false);
  // The number of the log's first entry, once it is known. Rejoining may drop early entries again.
  const [start, setStart] = useState(1);
  const toEnd = () => follows.current && list.current?.scrollTo(0, list.current.scrollHeight);
  useLayoutEffect(() => void toEnd(), [entries]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(toEnd);
    observer.observe(list.current!);
    return () => observer.disconnect();
  }, []);
  // The browser also scrolls on a resize, and when early entries are dropped. So only scrolling
  // up stops following the newest entry.
  function onScroll() {
    const { scrollHeight, scrollTop, clientHeight } = list.current!;
    const isAtEnd = scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS;
    const isResized =
      clientHeight !== last.current.clientHeight || scrollHeight !== last.current.scrollHeight;
    follows.current =
      isAtEnd || (follows.current && (isResized || scrollTop >= last.current.scrollTop));
    last.current = { scrollTop, clientHeight, scrollHeight };
    setBehind(!follows.current);
  }
  const reversed = undoneSeqs(entries);
  const arrival =
    entries.findLast(({ seq, changes_map }) => changes_map && !reversed.has(seq))?.seq ?? 0;
  const first = entries[0]?.seq ?? tableSeq.peek();
  const latest = entries.at(-1)?.seq ?? first;
  const mayBeMore = !replayLog.value && first > start && latest > LOG_PAGE / 2;
  const showEarlier = () => loadEarlier().then((isMore) => isMore || setStart(first));
  const rows = useMemo(() => foldSetup(entries), [entries]);
  const extraPages = useRef(0);
  useEffect(() => {
    const isSparse = mayBeMore && rows.length < MIN_ROWS && tableSeq.peek() > LOG_PAGE;
    if (isSparse && extraPages.current++ < MAX_EXTRA_PAGES) void showEarlier();
  }, [first]);
  const show = (entry: LogEntry) => (
    <Entry
      key={entry.seq}
      entry={entry}
      isUndone={reversed.has(entry.seq)}
      isOnThisMap={entry.seq > arrival}
    />
  );
  return (
    <div ref={list} class="log" role="log" aria-label="Log" tabIndex={0} onScroll={onScroll}>
      {mayBeMore && (
        <button class="chip" onClick={() => void showEarlier()}>
          Show earlier
        </button>
      )}
      {!entries.length && !replayLog.value && (
        <p class="hint">Every roll will be told here. Each “why?” shows the sums.</p>
      )}
      {rows.map(({ entry, folded }) => (
        <Fragment key={entry.seq}>
          {folded.length > 0 && (
            <details class="setup">
              <summary>The GM sets up: {folded.length} earlier changes</summary>
              {folded.map(show)}
            </details>
          )}
          {show(entry)}
        </Fragment>
      ))}
      {isBehind && (
        <button
          class="chip primary latest"
          onClick={() => {
            follows.current = true;
            toEnd();
          }}
        >
          <ArrowDown /> Latest
        </button>
      )}
    </div>
  );
}

function Entry(props: { entry: LogEntry; isUndone: boolean; isOnThisMap: boolean }) {
  const { entry, isUndone, isOnThisMap } = props;
  return useMemo(
    () => (
      <article class={isUndone ? "undone" : undefined}>
        {entry.is_automatic && (
          <span class="automatic" title={AUTOMATIC}>
            <Bot /> <span class="unseen">{AUTOMATIC}</span>
          </span>
        )}
        <Lines entry={entry} />
        {entry.character !== null && (
          <button class="link" onClick={() => void send({ do: "undo_edit", seq: entry.seq })}>
            Undo this edit
          </button>
        )}
        {entry.manual_dice && (
          <small>
            {entry.mixed_dice
              ? "Some dice supplied by the GM, the rest rolled by Hexfall"
              : "Dice supplied by the GM"}
          </small>
        )}
        {isOnThisMap && entry.events.some(({ type }) => type === "flight") && (
          <button class="chip" onClick={() => showAgain(entry)}>
            <Play /> Replay
          </button>
        )}
      </article>
    ),
    [entry, isUndone, isOnThisMap],
  );
}

export function Lines({ entry }: { entry: LogEntry }) {
  return entry.events.map(
    (event, index) => event.type === "line" && <Line key={index} line={event} entry={entry} />,
  );
}

function Line({ line, entry }: { line: ShownLine; entry: LogEntry }) {
  if (entry.chat) return <ChatLine line={line} entry={entry} />;
  const { text, tone, why } = line;
  const words = (
    <>
      {(tone === "chat" || tone === "whisper") && (
        <b class={entry.by_gm ? "author gm" : "author"}>{entry.author} </b>
      )}
      {text}
    </>
  );
  if (!why.length) return <p class={tone}>{words}</p>;
  return (
    <details class={tone}>
      <summary>{words}</summary>
      <ul>
        {why.map((reason, index) => (
          <li key={index}>
            {reason.text}{" "}
            {reason.faces.slice(0, MAX_FACES_SHOWN).map((face, die) => (
              <span key={die} class="die">
                {face}
              </span>
            ))}
            {reason.faces.length > MAX_FACES_SHOWN && "…"}
          </li>
        ))}
      </ul>
    </details>
  );
}
