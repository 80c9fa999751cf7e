"""A table in play: its one writer in this process."""

import logging
import secrets
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any, Generic, Protocol

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from hexfall.audience import Audience, B, Send, Viewpoint
from hexfall.store.database import cause
from hexfall.store.store import Store, Taken
from hexfall.table import seats
from hexfall.table.advance import advanced
from hexfall.table.arrivals import with_arrivals
from hexfall.table.commands import Order, parse
from hexfall.table.decide import Outcome, decide
from hexfall.table.messages import LogEntry, Snapshot
from hexfall.table.state import AnyTable, Entry
from hexfall.table.views import Step
from hexfall_rules.play.commands import Query
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.read_errors import BadValue

LOG_PAGE = 200
UNRECORDED_ANSWERS_KEPT = 500
SECONDS_IN_LINE = 3

log = logging.getLogger(__name__)


class Lock(Protocol):
    def acquire(self, *, timeout: float) -> bool: ...
    def release(self) -> None: ...


class Damaged(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This table's saved data is damaged, so it cannot be opened. "
            "Its host can restore it from a backup. Other tables are not affected."
        )


def refused(error: str, **remedy: Any) -> dict[str, Any]:
    return {"ok": False, "error": error, **remedy}


def _answer_to(refusal: Refusal) -> dict[str, Any]:
    error = refusal.plain if isinstance(refusal, BadValue) else str(refusal)
    return refused(error, **refusal.remedy)


def unsaved(error: sa.exc.DBAPIError) -> str:
    if error.connection_invalidated:  # perhaps just after the commit
        return "The database went away. If that was saved first, it will show when it is back."
    return f"That could not be saved, so it did not happen: {cause(error)}."


def _to_read(entry: Entry) -> Entry:
    """The log in memory has no use for what may be a whole map."""
    return replace(entry, changes=(), saved=None)


class LiveTable(Generic[B]):
    """Any call to the store may let other green threads run, so changes hold the lock."""

    def __init__(
        self,
        store: Store,
        table_id: str,
        send: Send[B],
        lock: Lock | None = None,
        on_save: Callable[[sa.exc.DBAPIError | None], None] = lambda _: None,
        present: Callable[[], Collection[str | None]] = tuple,
    ) -> None:
        """`on_save` hears of each entry that is written, or of why it was not.

        `present` gives the seats that are online.
        """
        self._present = present
        self._store, self._id, self._on_save = store, table_id, on_save
        self._lock: Lock = lock or threading.Lock()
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
            log.error("Table %s is damaged: %s: %s", self._id, type(error).__name__, cause(error))
            raise Damaged from None
        self.table, self._log = table, deque(map(_to_read, recent), maxlen=LOG_PAGE)
        self.audience.start_afresh(table, self._log)

    def catch_up(self, seq: int) -> None:
        """With what another process has written."""
        if seq > self.table.seq:
            with self._alone():
                self._catch_up(seq)

    def watch(self, browser: B, viewpoint: Viewpoint) -> None:
        self.audience.admit(browser, viewpoint, self.table)

    def snapshot(self, browser: B) -> Snapshot:
        return self.audience.snapshot(browser, self._log)

    def pages_before(self, browser: B, seq: int) -> Iterator[tuple[LogEntry, ...]]:
        """Going back through the log. A page is empty if it has nothing for this browser."""
        watcher = self.audience.watcher(browser)
        for last in range(min(seq - 1, self.table.seq), 0, -LOG_PAGE):
            yield watcher.read(self._store.entries(self._id, last - LOG_PAGE + 1, last))

    def command(self, seat: str | None, written: Any, only_looks: bool = False) -> Any:
        """The acknowledgement. Whatever goes wrong, the table stays as it was."""
        try:
            return self._command(seat, written, only_looks)
        except sa.exc.DBAPIError as error:
            self._on_save(error)
            return refused(unsaved(error))

    def carry_out(self, seat: str | None, written: dict[str, Any]) -> Any:
        """A command that came with a file, over HTTP. It gives the result, or raises a refusal."""
        answer = self._command(seat, written | {"id": secrets.token_hex()}, only_looks=False)
        if not answer["ok"]:
            raise Refusal(answer["error"])
        return answer["result"]

    def join(self, name: str, seat: str | None) -> str:
        return str(self.reseat(lambda table: seats.join(table, name, seat)).result)

    def unseat(self, seat: str) -> None:
        self.reseat(lambda table: seats.unseat(table, seat))

    def reseat(self, change: Callable[[AnyTable], Outcome]) -> Outcome:
        """For the functions of `seats`, which are not commands."""
        with self._alone():
            while (outcome := change(self.table)).entry:
                try:
                    self._commit(outcome, receipt=None)
                    break
                except Taken:
                    if not self._catch_up(self._store.last_seq(self._id)):
                        raise
            return outcome

    @contextmanager
    def _alone(self) -> Iterator[None]:
        if not self._lock.acquire(timeout=SECONDS_IN_LINE):
            raise Refusal("That did not happen: the table is waiting for its database. Try again.")
        try:
            yield
        finally:
            self._lock.release()

    def _command(self, seat: str | None, written: Any, only_looks: bool) -> Any:
        try:
            order = parse(self.table.game, written)
            if isinstance(order.command, Query):
                return self._acknowledge(self._decide(seat, order))
            if only_looks:
                raise Refusal("You are seeing the table as a player does. Go back to act.")
            if (command_id := order.envelope.id) is None:
                if not order.command.id_stands_for:
                    raise Refusal('A command needs an "id", so that it is safe to send again.')
                command_id = secrets.token_hex()  # its `id` named something else
            with self._alone():
                return self._once(seat, order, receipt=ascii((seat, command_id)))
        except Refusal as refusal:
            return _answer_to(refusal)
        except sa.exc.DBAPIError:
            raise
        except Exception:
            log.exception("A command failed at table %s", self._id)
            return refused("Hexfall has a fault with that command. The server's log has more.")

    def _once(self, seat: str | None, order: Order, receipt: str) -> Any:
        """A repeat gets the first answer. The journal is asked only when there is cause to."""
        if receipt in self._unrecorded:
            return self._unrecorded[receipt]
        while True:
            try:
                outcome = self._decide(seat, order)
                if outcome.entry:
                    return self._commit(outcome, receipt)
                answer = self._acknowledge(outcome)
            except Refusal as refusal:
                answer = _answer_to(refusal)
            except Taken:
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
                self._step(advanced(self.table, entry.changes), entry, save=lambda: None)
        except (LookupError, ValueError, msgspec.MsgspecError):  # as from a newer worker
            self._load()
        return behind > 0

    def _decide(self, seat: str | None, order: Order) -> Outcome:
        return decide(self.table, seat, order, secrets.randbelow, self._entry)

    def _entry(self, seq: int) -> Entry:
        return self._store.entries(self._id, seq, seq)[0]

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

    def _step(self, table: AnyTable, entry: Entry, save: Callable[[], None]) -> None:
        recent, step = self._log.copy(), Step(self.table, table, entry)
        recent.append(_to_read(entry))
        # Views come first, so that a state which cannot be shown is never saved.
        prepared = self.audience.prepare(step, recent)
        save()
        self.table, self._log = table, recent
        self.audience.show(step, recent, prepared)
