"""A table in play: its one writer, and the seats that are watching it."""

import logging
import secrets
from collections import Counter, deque
from collections.abc import Callable, Mapping
from typing import Any

import sqlalchemy as sa

from hexfall.store.store import Store, Taken
from hexfall.table import seats
from hexfall.table.commands import Order, parse
from hexfall.table.decide import Outcome, decide
from hexfall.table.state import Entry
from hexfall.table.views import LogEntry, Snapshot, Step, Update, Watcher
from hexfall_rules.play.commands import Query
from hexfall_rules.play.events import Refusal

LOG_PAGE = 200
UNRECORDED_ANSWERS_KEPT = 500

Send = Callable[[list[str | None], Snapshot | Update], None]
"""Sends to every browser in these seats."""

log = logging.getLogger(__name__)


def refused(error: str, **remedy: Any) -> dict[str, Any]:
    return {"ok": False, "error": error, **remedy}


class LiveTable:
    """No method here yields to another green thread, which is what makes it the one writer."""

    def __init__(self, store: Store, table_id: str, send: Send) -> None:
        self._store, self._id, self._send = store, table_id, send
        self._watchers: dict[str | None, Watcher] = {}
        self._browsers: Counter[str | None] = Counter()
        self._unrecorded: dict[str, Any] = {}
        self._load()

    def _load(self) -> None:
        self.table = self._store.load(self._id)
        seq = self.table.seq
        self._log = deque(self._store.entries(self._id, seq - LOG_PAGE + 1, seq), maxlen=LOG_PAGE)
        self._watchers = {seat: Watcher.of(self.table, seat) for seat in self._watchers}
        self._tell({seat: self.snapshot(seat) for seat in self._watchers})

    def catch_up(self) -> bool:
        """Loads whatever another process has written, and says whether there was any."""
        behind = self._store.last_seq(self._id) > self.table.seq
        if behind:
            self._load()
        return behind

    def watch(self, seat: str | None) -> None:
        if seat not in self._watchers:
            self._watchers[seat] = Watcher.of(self.table, seat)
        self._browsers[seat] += 1

    def leave(self, seat: str | None) -> None:
        self._browsers[seat] -= 1
        if not self._browsers[seat]:
            del self._watchers[seat]

    def snapshot(self, seat: str | None) -> Snapshot:
        return self._watchers[seat].snapshot(self._log)

    def log_before(self, seat: str | None, seq: int) -> tuple[LogEntry, ...]:
        """The next page back that has anything in it for this seat."""
        for last in range(min(seq - 1, self.table.seq), 0, -LOG_PAGE):
            page = self._store.entries(self._id, last - LOG_PAGE + 1, last)
            if shown := self._watchers[seat].read(page):
                return shown
        return ()

    def command(self, seat: str | None, written: Any) -> Any:
        """The acknowledgement. Whatever goes wrong, the table stays as it was."""
        try:
            order = parse(self.table.game, written)
            if isinstance(order.command, Query):
                return self._acknowledge(self._decide(seat, order))
            if (command_id := order.envelope.id) is None:
                if not order.command.id_stands_for:
                    raise Refusal('A command needs an "id", so that it is safe to send again.')
                command_id = secrets.token_hex()  # its `id` named something else
            return self._once(seat, order, receipt=ascii((seat, command_id)))
        except Refusal as refusal:
            return refused(str(refusal), **refusal.remedy)
        except sa.exc.DBAPIError as error:
            log.error("Table %s could not be saved: %s", self._id, error.orig)
            return refused(f"That could not be saved, so it did not happen: {error.orig}.")
        except Exception:
            log.exception("A command failed at table %s", self._id)
            return refused("Hexfall has a fault with that command. The server's log has more.")

    def carry_out(self, seat: str | None, written: dict[str, Any]) -> Any:
        """A command that came with a file, over HTTP. It gives the result, or raises a refusal."""
        answer = self.command(seat, written | {"id": secrets.token_hex()})
        if not answer["ok"]:
            raise Refusal(answer["error"])
        return answer["result"]

    def join(self, name: str, seat: str | None) -> str:
        return str(self._reseat(lambda: seats.join(self.table, name, seat)).result)

    def unseat(self, seat: str) -> None:
        self._reseat(lambda: seats.unseat(self.table, seat))

    def _reseat(self, change: Callable[[], Outcome]) -> Outcome:
        while True:
            outcome = change()
            try:
                self._commit(outcome, receipt=None)
                return outcome
            except Taken:
                self._load()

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
                answer = refused(str(refusal), **refusal.remedy)
            except Taken:
                answer = None
            if first := self._store.answer(self._id, receipt):
                return first
            if not self.catch_up():
                assert answer, "the journal refused an entry that nobody else wrote"
                self._unrecorded[receipt] = answer
                if len(self._unrecorded) > UNRECORDED_ANSWERS_KEPT:
                    del self._unrecorded[next(iter(self._unrecorded))]
                return answer

    def _decide(self, seat: str | None, order: Order) -> Outcome:
        return decide(self.table, seat, order, secrets.randbelow, self._entry)

    def _entry(self, seq: int) -> Entry:
        return self._store.entries(self._id, seq, seq)[0]

    def _acknowledge(self, outcome: Outcome) -> dict[str, Any]:
        return {"ok": True, "seq": outcome.table.seq, "result": outcome.result}

    def _commit(self, outcome: Outcome, receipt: str | None) -> dict[str, Any]:
        table, entry, _ = outcome
        assert entry
        answer = self._acknowledge(outcome)
        recent = self._log.copy()
        recent.append(entry)
        # Views come first, so that a state which cannot be shown is never saved.
        watchers, updates, step = {}, {}, Step(self.table, table, entry)
        for seat, watcher in self._watchers.items():
            watchers[seat], updates[seat] = watcher.after(step, recent)
        self._store.append(self._id, table, entry, receipt, answer)
        self.table, self._log, self._watchers = table, recent, watchers
        self._tell(updates)
        return answer

    def _tell(self, messages: Mapping[str | None, Snapshot | Update]) -> None:
        """A send may find that a browser has timed out, and so call `leave` on the way."""
        waiting = list(messages)
        while waiting:  # players are mostly told the same, which is then encoded only once
            message = messages[waiting[0]]
            alike = [seat for seat in waiting if messages[seat] == message]
            waiting = [seat for seat in waiting if seat not in alike]
            self._send(alike, message)
