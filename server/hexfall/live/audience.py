"""Tracks the browsers that watch a table, and what each of them has been sent."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import Any, Generic, NamedTuple, TypeVar

from hexfall.table.messages import LogEntry, Snapshot, Update
from hexfall.table.state import AnyTable, JournalEntry
from hexfall.table.token_view_cache import TokenViewCache
from hexfall.table.views import SeatView, TableChange

B = TypeVar("B", bound=Hashable)

Send = Callable[[list[B], str, Any], None]
"""Sends an event to these browsers. It may call `leave` for one that has disconnected."""


class Viewpoint(NamedTuple):
    seat: str | None
    map_id: str | None = None
    """None for the map in play."""


@dataclass(eq=False)
class _Group(Generic[B]):
    """The browsers that share a viewpoint. Their view is computed once for all of them."""

    watcher: SeatView
    browsers: dict[B, None] = field(default_factory=dict)


class _LogCache(NamedTuple):
    reading: object
    seq: int
    shown: tuple[LogEntry, ...]


PreparedUpdates = dict[_Group[B], tuple[SeatView, Update]]


class Audience(Generic[B]):
    def __init__(self, send: Send[B]) -> None:
        self._send = send
        self._tokens = TokenViewCache()
        self._groups: dict[Viewpoint, _Group[B]] = {}
        self._viewpoints: dict[B, Viewpoint] = {}
        self._last_read: dict[str | None, _LogCache] = {}

    def admit(self, browser: B, viewpoint: Viewpoint, table: AnyTable) -> None:
        group = self._groups.get(viewpoint) or _Group(SeatView.of(table, *viewpoint, self._tokens))
        self._groups.setdefault(viewpoint, group).browsers[browser] = None
        self._viewpoints[browser] = viewpoint
        self._regroup()

    def leave(self, browser: B) -> None:
        viewpoint = self._viewpoints.pop(browser)
        del self._groups[viewpoint].browsers[browser]
        if not self._groups[viewpoint].browsers:
            del self._groups[viewpoint]

    def watcher(self, browser: B) -> SeatView:
        return self._groups[self._viewpoints[browser]].watcher

    def on_map(self, map_id: str) -> list[B]:
        groups = (each for each in self._groups.values() if each.watcher.view.map_id == map_id)
        return [browser for group in groups for browser in group.browsers]

    def snapshot(self, browser: B, log: Collection[JournalEntry]) -> Snapshot:
        """Returns a browser's snapshot. Only log entries that are not yet cached are filtered."""
        watcher = self.watcher(browser)
        seat, reading = watcher.view.seat, watcher.reading
        last = self._last_read.get(seat)
        seq, shown = (last.seq, last.shown) if last and last.reading == reading else (0, ())
        if seq != watcher.seq:
            kept = dropwhile(lambda entry: entry.seq <= watcher.seq - len(log), shown)
            shown = (*kept, *self._shared(watcher.read(each for each in log if each.seq > seq)))
            self._last_read[seat] = _LogCache(reading, watcher.seq, shown)
        return Snapshot(watcher.seq, watcher.shown, shown)

    def resend_snapshots(self, table: AnyTable, log: Collection[JournalEntry]) -> None:
        self._last_read.clear()  # a line may have been deleted
        for viewpoint, group in self._groups.items():
            group.watcher = SeatView.of(table, *viewpoint)
        for group in list(self._groups.values()):
            self._send(list(group.browsers), "snapshot", group.watcher.snapshot(log))
        self._regroup()

    def prepare(self, step: TableChange, log: Iterable[JournalEntry]) -> PreparedUpdates[B]:
        """Computes each group's update without applying it, since the save may still fail."""
        return {group: group.watcher.after(step, log) for group in self._groups.values()}

    def show(
        self, step: TableChange, log: Collection[JournalEntry], prepared: PreparedUpdates[B]
    ) -> None:
        if step.entry.deletes:
            self._last_read.clear()
        told: list[tuple[Update, list[B]]] = []
        for group in self._groups.values():
            # Some may have connected while the step was being saved.
            group.watcher, update = prepared.get(group) or group.watcher.after(step, log)
            # Most players get the same update, which is then encoded only once.
            for same, browsers in told:
                if same == update:
                    browsers += group.browsers
                    break
            else:
                told.append((update, list(group.browsers)))
        self._regroup()
        for update, browsers in told:
            self._send(browsers, "update", update)

    def _shared(self, entries: tuple[LogEntry, ...]) -> Iterator[LogEntry]:
        """Yields the entries, reusing equal ones across seats so that memory does not double."""
        reads = self._last_read.values() if entries else ()
        known = {entry.seq: entry for read in reads for entry in read.shown[-len(entries) :]}
        return (known[each.seq] if known.get(each.seq) == each else each for each in entries)

    def _regroup(self) -> None:
        """Moves browsers to the active map if their own map was discarded or became active."""
        for viewpoint, group in list(self._groups.items()):
            if viewpoint.map_id and not group.watcher.view.backstage:
                del self._groups[viewpoint]
                in_play = Viewpoint(viewpoint.seat)
                self._groups.setdefault(in_play, group).browsers.update(group.browsers)
                self._viewpoints.update(dict.fromkeys(group.browsers, in_play))
