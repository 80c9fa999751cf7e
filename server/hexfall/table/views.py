"""A table as one seat sees it: whole in a snapshot, and as changes after that."""

from collections.abc import Callable, Collection, Iterable
from copy import copy
from itertools import islice
from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict, replace

from hexfall.table import changes
from hexfall.table.decide import knowledge_of
from hexfall.table.roster import Listing, listings
from hexfall.table.state import AnyTable, Entry, Seat
from hexfall_rules.board.hexes import Point
from hexfall_rules.board.things import Ground, MapObject, Scenery, Wall
from hexfall_rules.play.game import About
from hexfall_rules.play.knowledge import Knowledge, Shown
from hexfall_rules.play.scene import Rulings
from hexfall_rules.play.views import ClockView, TokenView, Waiting
from hexfall_rules.values import Value

NEXT_SHOWN = 3


class MapView(Value, frozen=True):
    radius: int
    corners: tuple[Point, Point] | None
    walls: dict[str, Wall]
    ground: dict[str, Ground]
    scenery: tuple[Scenery, ...]


class TableView(Value, frozen=True, kw_only=True):
    title: str
    ruleset: str
    game: About
    seat: str | None
    """None for the GM."""
    seats: dict[str, Seat]
    roster: dict[str, Listing]
    """The characters that this seat may edit."""
    limits: dict[str, int]
    paused: bool
    rulings: Rulings
    options: dict[str, Any]
    map: MapView
    objects: dict[str, MapObject]
    tokens: dict[str, TokenView]
    clock: ClockView | None
    up_next: tuple[str, ...]
    waiting: Waiting | None
    can_undo: bool
    """For a player: can take back their move."""
    can_redo: bool


class LogEntry(Value, frozen=True):
    seq: int
    author: str
    by_gm: bool
    events: tuple[Shown, ...]
    reverses: tuple[int, ...]
    desk_dice: bool
    character: str | None
    """If it is an edit that this seat can undo, whose."""


class Snapshot(Value, frozen=True):
    seq: int
    state: TableView
    log: tuple[LogEntry, ...]


class Patch(Value, frozen=True):
    """With no value, the key is gone."""

    path: tuple[str, ...]
    value: Any = UNSET


class Update(Value, frozen=True):
    seq: int
    patches: tuple[Patch, ...]
    entry: LogEntry | None
    log: tuple[LogEntry, ...] | None = None
    """The log afresh, when what this seat may read of it has changed."""


ShowToken = Callable[[str, bool], TokenView]


def token_views(table: AnyTable) -> ShowToken:
    """A token's view, with its sheet or without, made once for all the seats that need it."""
    made: dict[tuple[str, bool], TokenView] = {}

    def show(key: str, with_sheet: bool) -> TokenView:
        if (key, with_sheet) not in made:
            token = table.fight.tokens[key]
            made[key, with_sheet] = table.game.show_token(table.fight, token, with_sheet)
        return made[key, with_sheet]

    return show


class Watcher:
    """One seat's view of a table, kept so that the next can be sent as a difference."""

    def __init__(self, table: AnyTable, seat: str | None) -> None:
        self.seat = seat
        self.table = table
        self.knowledge = knowledge_of(table, seat)
        self.about = replace(table.game.about, stock={}) if seat else table.game.about
        self.view = self._view(table, self.knowledge, {}, token_views(table))

    def snapshot(self, log: Iterable[Entry]) -> Snapshot:
        return Snapshot(self.table.seq, self.view, self.read(log))

    def read(self, log: Iterable[Entry]) -> tuple[LogEntry, ...]:
        return tuple(shown for entry in log if (shown := self._entry(entry)))

    def after(
        self, table: AnyTable, entry: Entry, log: Collection[Entry], show: ShowToken
    ) -> tuple["Watcher", Update]:
        """The next watcher, and what to send. This one stays good, in case the save fails."""
        knowledge = knowledge_of(table, self.seat)
        as_before = knowledge == self.knowledge
        reusable = as_before and table.fight.options is self.table.fight.options
        view = self._view(table, knowledge, self.view.tokens if reusable else {}, show)
        patches = tuple(Patch(each.path, each.new) for each in changes.between(self.view, view))
        later = copy(self)
        later.table, later.knowledge, later.view = table, knowledge, view
        afresh = None if as_before else later.read(log)
        if afresh is not None and not patches and afresh == self.read(log):
            afresh = None  # sending it would say that a hidden token has come or gone
        return later, Update(table.seq, patches, later._entry(entry), afresh)

    def _entry(self, entry: Entry) -> LogEntry | None:
        if not (events := self.knowledge.events(entry.events)):
            return None
        by_gm = entry.seat is None
        character = entry.edit.character if entry.edit and self.seat in (None, entry.seat) else None
        return LogEntry(
            entry.seq, entry.author, by_gm, events, entry.reverses, entry.desk_dice, character
        )

    def _view(
        self, table: AnyTable, knowledge: Knowledge, old: dict[str, TokenView], show: ShowToken
    ) -> TableView:
        game, fight, board = table.game, table.fight, table.fight.board
        were = self.table.fight.tokens
        tokens = {
            key: old[key]
            if key in old and were[key] is token
            else show(key, knowledge.knows_sheet(key))
            for key, token in fight.tokens.items()
            if key not in knowledge.unseen
        }
        upcoming = (token.id for token in game.up_next(fight) if token.id in tokens)
        return TableView(
            title=table.title,
            ruleset=table.ruleset,
            game=self.about,
            seat=self.seat,
            seats=table.seats,
            roster=listings(table, self.seat),
            limits=table.limits,
            paused=table.paused,
            rulings=table.rulings,
            options=self.view.options if old else asdict(fight.options),
            map=MapView(board.radius, board.corners, board.walls, board.ground, board.scenery),
            objects=board.objects,
            tokens=tokens,
            clock=game.show_clock(fight, knowledge),
            up_next=tuple(islice(upcoming, NEXT_SHOWN)),
            waiting=game.show_waiting(fight, knowledge),
            can_undo=table.may_take_back == self.seat if self.seat else bool(table.history.done),
            can_redo=not self.seat and bool(table.history.undone),
        )
