"""A table that is in memory, with the browsers that this worker has at it."""

import logging
import time
from collections import Counter
from typing import NamedTuple

import sqlalchemy as sa

from hexfall.audience import Viewpoint
from hexfall.live import LiveTable
from hexfall.store.database import cause
from hexfall.store.store import Store
from hexfall.web import runtime
from hexfall.web.lines import Line, Lines
from hexfall.web.peers import Moved, Peers, Present, Signalled
from hexfall_rules.play.events import Refusal

MOST_AT_A_SEAT, MOST_AT_A_TABLE = 100, 300

log = logging.getLogger(__name__)


class Full(Refusal):
    pass


class Visitor(NamedTuple):
    key: str
    seat: str | None
    """The one that the key opens."""
    sees_as: str | None
    """The same, unless this is the GM trying a player's view."""


class Room:
    def __init__(self, store: Store, table_id: str, lines: Lines, peers: Peers) -> None:
        self.id, self._lines, self._peers = table_id, lines, peers
        self.visitors: dict[Line, Visitor] = {}
        self.used = time.monotonic()
        self._browsers: Counter[str | None] = Counter()
        self._online: set[str | None] = set()
        self._trouble: str | None = None
        self.live = LiveTable(
            store, table_id, lines.send, runtime.lock(), self._saved, lambda: self._online
        )

    @property
    def seats(self) -> list[str | None]:
        return list(self._browsers)

    def admit(self, line: Line, visitor: Visitor, map_id: str | None) -> None:
        if not line.is_local:
            if self._browsers[visitor.seat] >= MOST_AT_A_SEAT:
                raise Full(f"This seat is open in {MOST_AT_A_SEAT} browsers, which is the most.")
            if len(self.visitors) >= MOST_AT_A_TABLE:
                raise Full(f"This table is open in {MOST_AT_A_TABLE} browsers, which is the most.")
        self.live.watch(line, Viewpoint(visitor.sees_as, map_id))
        self.visitors[line] = visitor
        self._browsers[visitor.seat] += 1
        self._lines.send([line], "snapshot", self.live.snapshot(line))
        if self._trouble and visitor.seat is None:
            self._lines.send([line], "trouble", self._trouble)
        if self._browsers[visitor.seat] == 1:
            self._peers.tell(Present({self.id: self.seats}))
        if not self.show_who_is_online():
            self._lines.send([line], "online", _in_order(self._online))

    def leave(self, line: Line) -> None:
        seat = self.visitors.pop(line).seat
        self.live.audience.leave(line)
        self.used = time.monotonic()
        self._browsers[seat] -= 1
        if not self._browsers[seat]:
            del self._browsers[seat]
            self._peers.tell(Present({self.id: self.seats}))
            self.show_who_is_online()

    def show_who_is_online(self) -> bool:
        """If that has changed, which it says."""
        were, self._online = self._online, {*self._browsers, *self._peers.seats_at(self.id)}
        if changed := were != self._online:
            self._lines.send(list(self.visitors), "online", _in_order(self._online))
        return changed

    def pass_on(self, news: Signalled) -> None:
        self._lines.send(self.live.audience.on_map(news.map_id), "signal", news.signal)

    def _saved(self, error: sa.exc.DBAPIError | None) -> None:
        trouble = None
        if error:
            trouble = f"The server cannot save this table: {cause(error)}. Tell its host."
        else:
            self._peers.tell(Moved(self.id, self.live.table.seq))
        if trouble != self._trouble:
            self._trouble = trouble
            if error:
                log.error("Table %s could not be saved: %s", self.id, cause(error))
            else:
                log.info("Table %s is being saved again.", self.id)
            gms = [line for line, visitor in self.visitors.items() if visitor.seat is None]
            self._lines.send(gms, "trouble", trouble)


def _in_order(seats: set[str | None]) -> list[str | None]:
    return sorted(seats, key=lambda seat: seat or "")
