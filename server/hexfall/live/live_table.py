"""A table that is loaded in memory, and is the only writer of that table in this process."""

import logging
import secrets
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, Generic, Protocol

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from hexfall.live.audience import Audience, B, Send, Viewpoint
from hexfall.store.database import error_cause
from hexfall.store.store import Store, WriteConflict
from hexfall.table import chat, seats
from hexfall.table.arrivals import with_arrivals
from hexfall.table.commands import ParsedCommand, parse
from hexfall.table.decide import Outcome, decide
from hexfall.table.messages import LogEntry, Snapshot
from hexfall.table.state import AnyTable, JournalEntry, apply_to_table
from hexfall.table.views import TableChange
from hexfall_rules.engine.commands import Query
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.read_errors import BadValue

LOG_PAGE = 200
UNRECORDED_ANSWERS_KEPT = 500
LOCK_TIMEOUT_SECONDS = 3

log = logging.getLogger(__name__)


class Lock(Protocol):
    def acquire(self, *, timeout: float) -> bool: ...
    def release(self) -> None: ...


@dataclass
class _TimedLock:
    """Refuses a change that has waited too long for the one before it."""

    lock: Lock

    def __enter__(self) -> None:
        if not self.lock.acquire(timeout=LOCK_TIMEOUT_SECONDS):
            raise Refusal("That did not happen: the table is waiting for its database. Try again.")

    def __exit__(self, *_: object) -> None:
        self.lock.release()


class DamagedTable(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This table's saved data is damaged, so it cannot be opened. "
            "Its host can restore it from a backup. Other tables are not affected."
        )


def refusal_answer(error: str, **remedy: Any) -> dict[str, Any]:
    return {"ok": False, "error": error, **remedy}


def _answer_to(refusal: Refusal) -> dict[str, Any]:
    error = refusal.plain if isinstance(refusal, BadValue) else str(refusal)
    return refusal_answer(error, **refusal.remedy)


def save_error_message(error: sa.exc.DBAPIError) -> str:
    if error.connection_invalidated:  # the commit may have succeeded
        return "The database went away. If that was saved first, it will show when it is back."
    return f"That could not be saved, so it did not happen: {error_cause(error)}."


def _for_log(entry: JournalEntry) -> JournalEntry:
    """Returns an entry without its bulky parts, which the log in memory does not need."""
    return replace(entry, changes=(), saved=None)


@dataclass
class _LogWith:
    """The log as it will be with one more entry. Few commands read it, so it is not copied."""

    earlier: deque[JournalEntry]
    latest: JournalEntry

    def __iter__(self) -> Iterator[JournalEntry]:
        dropped = 1 if len(self.earlier) == LOG_PAGE else 0
        return chain(islice(self.earlier, dropped, None), [self.latest])


class LiveTable(Generic[B]):
    """A loaded table. Changes hold the lock, since any store call may switch green threads."""

    def __init__(
        self,
        store: Store,
        table_id: str,
        send: Send[B],
        lock: Lock | None = None,
        on_save: Callable[[sa.exc.DBAPIError | None], None] = lambda _: None,
        present: Callable[[], Collection[str | None]] = tuple,
    ) -> None:
        """Loads a table. `on_save` is called after each save, with its error or with None.

        `present` returns the seats that are online.
        """
        self._present = present
        self._store, self._id, self._on_save = store, table_id, on_save
        self._lock = _TimedLock(lock or threading.Lock())
        self._unrecorded: dict[str, Any] = {}
        self.audience = Audience(send)
        self._load()

    def _load(self) -> None:
        try:
            table = self._store.load(self._id)
            recent = self._store.entries(self._id, table.seq - LOG_PAGE + 1, table.seq)
        except sa.exc.OperationalError:
            raise
        except Exception as error:
            log.error(
                "Table %s is damaged: %s: %s", self._id, type(error).__name__, error_cause(error)
            )
            raise DamagedTable from None
        self.table, self._log = table, deque(map(_for_log, recent), maxlen=LOG_PAGE)
        self.audience.resend_snapshots(table, self._log)

    def catch_up(self, seq: int) -> None:
        """Applies the journal entries that another process has written."""
        if seq > self.table.seq:
            with self._lock:
                self._catch_up(seq)

    @property
    def is_unattended(self) -> bool:
        """Whether the autopilot has written a whole page of the log with no person's command."""
        return len(self._log) == LOG_PAGE and all(entry.is_automatic for entry in self._log)

    def watch(self, browser: B, viewpoint: Viewpoint) -> None:
        self.audience.admit(browser, viewpoint, self.table)

    def snapshot(self, browser: B) -> Snapshot:
        return self.audience.snapshot(browser, self._log)

    def pages_before(self, browser: B, seq: int) -> Iterator[tuple[LogEntry, ...]]:
        """Yields pages of the log, newest first. A page with nothing for this browser is empty."""
        watcher = self.audience.watcher(browser)
        for last in range(min(seq - 1, self.table.seq), 0, -LOG_PAGE):
            yield watcher.read(self._store.entries(self._id, last - LOG_PAGE + 1, last))

    def command(self, seat: str | None, written: Any, is_read_only: bool = False) -> Any:
        """Runs a command and returns its acknowledgement. On any error, the table is unchanged."""
        try:
            return self._command(seat, written, is_read_only)
        except sa.exc.DBAPIError as error:
            self._on_save(error)
            return refusal_answer(save_error_message(error))

    def run_command(self, seat: str | None, written: dict[str, Any]) -> Any:
        """Runs a command that came over HTTP with a file.

        Returns its result, or raises a `Refusal`.
        """
        answer = self._command(seat, written | {"id": secrets.token_hex()}, is_read_only=False)
        if not answer["ok"]:
            raise Refusal(answer["error"])
        return answer["result"]

    def join(self, name: str, seat: str | None) -> str:
        return str(self.apply(lambda table: seats.join(table, name, seat)).result)

    def unseat(self, seat: str) -> None:
        self.apply(lambda table: seats.unseat(table, seat))

    def apply(self, change: Callable[[AnyTable], Outcome]) -> Outcome:
        """Applies a change that no browser sent, such as one of the functions of `seats`."""
        with self._lock:
            while (outcome := change(self.table)).entry:
                try:
                    self._commit(outcome, receipt=None)
                    break
                except WriteConflict:
                    if not self._catch_up(self._store.last_seq(self._id)):
                        raise
            return outcome

    def _command(self, seat: str | None, written: Any, is_read_only: bool) -> Any:
        try:
            parsed = parse(self.table.game, written)
            if isinstance(parsed.command, Query):
                return self._acknowledge(self._decide(seat, parsed))
            if is_read_only:
                raise Refusal("You are seeing the table as a player does. Go back to act.")
            if (command_id := parsed.envelope.id) is None:
                raise Refusal('A command needs an "id", so that it is safe to send again.')
            with self._lock:
                return self._run_once(seat, parsed, receipt=ascii((seat, command_id)))
        except Refusal as refusal:
            return _answer_to(refusal)
        except sa.exc.DBAPIError:
            raise
        except Exception:
            log.exception("A command failed at table %s", self._id)
            return refusal_answer(
                "Hexfall has a fault with that command. The server's log has more."
            )

    def _run_once(self, seat: str | None, parsed: ParsedCommand, receipt: str) -> Any:
        """Runs a command at most once.

        A repeated command gets the answer that the first one got.
        """
        if receipt in self._unrecorded:
            return self._unrecorded[receipt]
        while True:
            try:
                outcome = self._decide(seat, parsed)
                if outcome.entry:
                    return self._commit(outcome, receipt)
                answer = self._acknowledge(outcome)
            except Refusal as refusal:
                answer = _answer_to(refusal)
            except WriteConflict:
                answer = None
            first = self._store.answer(self._id, receipt)
            was_behind = self._catch_up(self._store.last_seq(self._id))
            if first:
                return first
            if not was_behind:
                assert answer, "the journal refused an entry that nobody else wrote"
                self._unrecorded[receipt] = answer
                if len(self._unrecorded) > UNRECORDED_ANSWERS_KEPT:
                    del self._unrecorded[next(iter(self._unrecorded))]
                return answer

    def _catch_up(self, seq: int) -> bool:
        behind = seq - self.table.seq
        if behind > LOG_PAGE:
            self._load()
            return True
        try:
            for entry in self._store.entries(self._id, self.table.seq + 1, seq):
                self._step(apply_to_table(self.table, entry.changes), entry, save=lambda: None)
        except (LookupError, ValueError, msgspec.MsgspecError):
            # Such as an entry written by a newer worker.
            self._load()
        return behind > 0

    def _decide(self, seat: str | None, parsed: ParsedCommand) -> Outcome:
        return decide(self.table, seat, parsed, secrets.randbelow, self.entry)

    def entry(self, seq: int) -> JournalEntry:
        return self._store.entry(self._id, seq)

    def written_at(self, seq: int) -> float:
        return self._store.written_at(self._id, seq)

    def _acknowledge(self, outcome: Outcome) -> dict[str, Any]:
        return {"ok": True, "seq": outcome.table.seq, "result": outcome.result}

    def _commit(self, outcome: Outcome, receipt: str | None) -> dict[str, Any]:
        table, entry, _ = outcome
        assert entry
        table, entry = with_arrivals(table, entry, {entry.seat, *self._present()})
        answer = self._acknowledge(outcome)
        self._step(
            table, entry, lambda: self._store.append(self._id, table, entry, receipt, answer)
        )
        self._on_save(None)
        return answer

    def _step(self, table: AnyTable, entry: JournalEntry, save: Callable[[], None]) -> None:
        earlier = self._log
        if entry.deletes:
            kept = (chat.without_words(e) if e.seq == entry.deletes else e for e in earlier)
            earlier = deque(kept, maxlen=LOG_PAGE)
        recent, step = _LogWith(earlier, _for_log(entry)), TableChange(self.table, table, entry)
        # Build the views first, so that a state which cannot be shown is never saved.
        prepared = self.audience.prepare(step, recent)
        save()
        self.table, self._log = table, earlier
        self._log.append(recent.latest)
        self.audience.show(step, self._log, prepared)
