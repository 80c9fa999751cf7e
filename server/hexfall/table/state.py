"""A table's state, and the journal entry that leads from one state to the next."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any, Generic, Literal

import msgspec
from msgspec import Meta

from hexfall.games import GAMES, AnyGame
from hexfall.table.journal.apply_changes import apply_changes
from hexfall.table.journal.changes import Change
from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.action_context import F, Rulings
from hexfall_rules.engine.autopilot.plans import Temperament
from hexfall_rules.engine.events import Event, HiddenEvents, Refusal
from hexfall_rules.engine.fight import Size
from hexfall_rules.values import Value

RandomId = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]


class Seat(Value, frozen=True):
    name: str
    watches: bool = False
    """Whether this is the spectators' seat."""
    since: int = 0
    """When the seat was taken. Its player cannot read earlier whispers to it."""


class Alias(Value, frozen=True):
    """The id that players are sent for a renamed character, wall or object."""

    id: str
    seq: int
    """The entry that renamed it."""
    known_to: tuple[str, ...] = ()
    """The seats that could see it then, and go on using its own id."""


ReportLines = Annotated[tuple[Annotated[str, Meta(max_length=2000)], ...], Meta(max_length=600)]


class FileReport(Value, frozen=True):
    """What the import of a character's file made of it."""

    automated: ReportLines = ()
    as_text: ReportLines = ()
    notes: ReportLines = ()


class RosterEntry(Value, frozen=True):
    """A character in the roster.

    It is kept outside the fight, so undoing the fight cannot lose it.
    """

    token: dict[str, Any]
    """Its name, looks and sheet, as a scenario file has them."""
    owner: str | None = None
    revision: int = 0
    size: Size = 1
    """The size of its token when it was last on the map."""
    has_copies: bool = False
    """Copies of it have been placed, so giving a player a token does not give them the sheet."""
    original: dict[str, Any] | None = None
    """`token` before any edit by hand: as it was made, or as its latest file had it.

    None if that is not known. It is never sent, since it may hold notes that the GM has erased.
    """
    edited_at: dict[str, int] = {}
    """The revision that last changed each field of `token`."""
    report: FileReport | None = None
    """The report on its latest file."""
    imported_by: str | None = None
    """The seat that imported that file."""
    folder: str = ""
    """Where the GM has filed it. Players are not sent this."""
    is_offered: bool = False
    """It is free to take while nobody has its owner's seat, even if it is not on the map."""


class Award(Value, frozen=True):
    """Experience that the GM has awarded."""

    seq: int
    points: int
    reason: str
    characters: dict[str, str]
    """The name that each had then, by id."""


Pins = Annotated[tuple[Annotated[str, Meta(max_length=300)], ...], Meta(max_length=200)]


class DockLayout(Value, frozen=True):
    """How a dock differs from the usual one. Each button is named by its key, or its label."""

    pinned: Pins = ()
    """The buttons that were pinned or moved, in order."""
    unpinned: Pins = ()


Pace = Literal["slow", "steady", "quick"]
StopReason = Literal["by_gm", "undo", "over", "unattended", "stuck"]


class StandingOrders(Value, frozen=True):
    """How the autopilot plays one token, in suggestions and rehearsals too."""

    on: bool = False
    """Whether the token plays itself."""
    temperament: Temperament = "bold"
    target: str | None = None
    since: int = 0
    """For a player's character that is handed over, the entry that did so."""


class Autopilot(Value, frozen=True):
    orders: dict[str, dict[str, StandingOrders]] = {}
    """By the map, or by the player for a player's character, and then by token."""
    pace: Pace = "steady"
    stopped: StopReason | None = None
    """Why it waits for the GM to start it again."""


class UndoHeads(Value, frozen=True):
    """The journal entries that undo and redo would reverse next.

    Each entry stores the heads from before it, so these start two linked lists. Undo therefore has
    no depth limit, and nothing to rebuild after a restart.
    """

    done: int | None = None
    undone: int | None = None


class InactiveMap(Value, Generic[F], frozen=True):
    """A map that is not in play."""

    title: str
    fight: F
    history: UndoHeads = UndoHeads()
    places: dict[str, Hex] = {}
    """Where the players' characters stood when they left it."""
    stand_ins: dict[str, str] = {}
    """The owner that each of the encounter's own heroes came with. The party replaces them."""
    altitudes: dict[str, float] = {}
    """The altitude at each of the `places`, where that was not the ground."""


class DiscardedMap(Value, frozen=True):
    title: str
    seq: int
    """The entry that discarded it, and holds it."""


class Scene(Value, frozen=True):
    """What is shown in place of a map."""

    picture: RandomId | None = None
    """One of the notebook's pictures."""


class Table(Value, Generic[F], frozen=True, kw_only=True):
    title: str
    ruleset: str
    fight: F
    map_id: str = "map-1"
    map_title: str = ""
    maps: dict[str, InactiveMap[F]] = {}
    discarded_maps: dict[str, DiscardedMap] = {}
    erased_maps: dict[str, int] = {}
    """The maps that cannot be brought back, each with the entry that discarded it."""
    scenes: dict[str, Scene] = {}
    """By the id of the blank map that each covers."""
    save_points: dict[str, str] = {}
    """The save points' names, by the number of the entry that holds each."""
    prepared_saves: dict[str, str] = {}
    """For each save point that was made while preparing a map, that map's id."""
    seq: int = 0
    seats: dict[str, Seat] = {}
    """The seats that are taken. A token whose owner is not among them is a free hero."""
    arrivals: dict[str, int | None] = {}
    """For seats that were made with the table: the first entry that each was there for, if any."""
    aliases: dict[str, Alias] = {}
    """By the character's own id."""
    roster: dict[str, RosterEntry] = {}
    awards: dict[str, Award] = {}
    """By the number of the entry that made each. One that is taken back is removed."""
    docks: dict[str, dict[str, DockLayout]] = {}
    """By seat, and then by character."""
    autopilot: Autopilot = Autopilot()
    limits: dict[str, int] = {}
    paused: bool = False
    rulings: Rulings = "collisions"
    history: UndoHeads = UndoHeads()
    fight_changed_at: int = 0
    asked_at: int | None = None
    """The `seq` at which several tokens were asked at once. It is None until one has answered."""
    may_take_back: str | None = None
    """The seat whose move is the last thing that happened."""

    @property
    def game(self) -> AnyGame:
        return GAMES[self.ruleset]

    @property
    def shown_title(self) -> str:
        """The title of the active map."""
        return self.map_title or self.title

    @property
    def spectators(self) -> list[str]:
        return [key for key, seat in self.seats.items() if seat.watches]

    def require_seat(self, seat: str) -> None:
        if seat not in self.seats:
            raise Refusal(f'Nobody has the seat "{seat}".')

    def require_player(self, seat: str) -> None:
        self.require_seat(seat)
        if self.seats[seat].watches:
            raise Refusal("Spectators can only watch.")


AnyTable = Table[Any]


class RosterEdit(Value, frozen=True):
    """The changes that a journal entry made to one character of the roster."""

    character: str
    changes: tuple[Change, ...]


class Speaker(Value, frozen=True):
    """The character who said a line of chat, as it looked then."""

    id: str
    name: str
    icon: str
    colour: str | None
    portrait: str
    seen_by: tuple[str, ...] | None = None
    """The only seats that could see it then, or None if every seat could."""


class JournalEntry(Value, frozen=True, kw_only=True, omit_defaults=True):
    """The result of one command.

    Storing results means that fixing a rule never rewrites a fight.
    """

    seq: int
    seat: str | None
    author: str
    changes: tuple[Change, ...]
    events: tuple[Event, ...]
    history: UndoHeads
    answers: bool = False
    """Whether it continued a waiting action, and so is undone with that action."""
    reverses: tuple[int, ...] = ()
    manual_dice: bool = False
    mixed_dice: bool = False
    """The GM supplied some of the dice, and the server rolled others."""
    edit: RosterEdit | None = None
    map: str | None = None
    """The inactive map that it changed, or None for the active map."""
    changes_map: bool = False
    """Whether it moved the players to another map."""
    audience: tuple[str, ...] | None = None
    """The only players who may read it."""
    hidden_events: dict[str, HiddenEvents] = {}
    saved: dict[str, Any] | None = None
    """If it is a save point, what was saved."""
    rewinds_to: int | None = None
    """If it is a rewind, the entry that holds the save point, or itself if that is unknown."""
    speaker: Speaker | None = None
    deletes: int | None = None
    """The entry whose line of chat it deletes. That entry is stored again, without its words."""
    is_setup: bool = False
    """Whether the GM was only setting up the map or its tokens, outside combat."""
    is_automatic: bool = False
    """Whether the autopilot sent the command."""


@cache
def table_type(ruleset: str) -> Any:
    return Table.__class_getitem__(GAMES[ruleset].fight_type)  # type: ignore[attr-defined]


def rebuild_table(document: dict[str, Any], since: Iterable[JournalEntry] = ()) -> AnyTable:
    """Returns a table built from its plain JSON data and the stored entries that follow it."""
    for entry in since:
        document = apply_changes(document, entry.changes)
    table: AnyTable = msgspec.convert(document, table_type(document["ruleset"]))
    return table


def apply_to_table(table: AnyTable, changes: Iterable[Change]) -> AnyTable:
    return apply_changes(table, changes, table_type(table.ruleset))
