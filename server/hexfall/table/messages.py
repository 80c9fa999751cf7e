"""The messages about a table that are sent to a browser."""

from typing import Any, Literal

from msgspec import UNSET, UnsetType

from hexfall.table.characters.roster import RosterListing
from hexfall.table.state import DiscardedMap, DockLayout, Pace, Scene, Seat, StopReason
from hexfall_rules.board.board import Fog
from hexfall_rules.board.decor import Drawing, Picture, StoreyPicture
from hexfall_rules.board.features import Floor, Ground, MapObject, Scenery, Wall
from hexfall_rules.board.hexes import Point
from hexfall_rules.board.lights import Daylight, Light
from hexfall_rules.board.sight.cell_mask import CellMask
from hexfall_rules.engine.action_context import Rulings
from hexfall_rules.engine.autopilot.plans import Temperament
from hexfall_rules.engine.game import GameInfo
from hexfall_rules.engine.views import ClockView, TokenView, Waiting, ZoneView
from hexfall_rules.engine.visibility.knowledge import ShownEvent
from hexfall_rules.values import Value


class MapView(Value, frozen=True):
    radius: int
    corners: tuple[Point, Point] | None
    walls: dict[str, Wall]
    ground: dict[str, Ground]
    scenery: tuple[Scenery, ...]
    drawings: dict[str, Drawing]
    picture: Picture | None
    storey_pictures: tuple[StoreyPicture, ...]
    flat_topped: bool
    fog: Fog
    floors: dict[str, Floor]
    light: Daylight
    lights: dict[str, Light]


class LiveStatus(Value, frozen=True):
    """What is happening on the map in play, for a GM who is preparing another."""

    in_combat: bool
    text: str
    """Whose turn it is, or what the table waits for. Empty if neither."""
    needs_gm: Literal["ruling", "answer", "turn"] | None


class ShownOrders(Value, frozen=True):
    token: str
    on: bool
    temperament: Temperament
    target: str | None


class AutopilotView(Value, frozen=True):
    orders: tuple[ShownOrders, ...]
    """For the tokens that this seat controls, and that have any."""
    pace: Pace
    stopped: StopReason | None


class TableView(Value, frozen=True, kw_only=True):
    title: str
    ruleset: str
    game: GameInfo
    seat: str | None
    """None for the GM."""
    seats: dict[str, Seat]
    roster: dict[str, RosterListing]
    """The characters that this seat may edit."""
    docks: dict[str, DockLayout]
    """How this seat has arranged its tokens' buttons."""
    autopilot: AutopilotView
    limits: dict[str, int]
    paused: bool
    rulings: Rulings
    options: dict[str, Any]
    map_id: str
    map_title: str
    backstage: bool
    """Whether this is a view of an inactive map."""
    maps: dict[str, str]
    """For the GM: each map's title."""
    discarded_maps: dict[str, DiscardedMap]
    """For the GM: those that can be brought back."""
    scenes: dict[str, Scene]
    """By the id of the map that each covers. A player has only the one in play."""
    map_in_play: str
    live_status: LiveStatus | None
    """Only while `backstage`."""
    save_points: dict[str, str]
    prepared_saves: dict[str, str]
    """For the GM: the map of each save point that was made while preparing."""
    map: MapView
    explored: CellMask | None
    """None where there is no fog for this seat."""
    in_sight: CellMask
    explored_by: dict[str, CellMask]
    """For the GM: what the players have been shown, by seat."""
    lit: dict[str, CellMask]
    """In the dark, the lit ground that this seat can see: "ground", and floors by elevation."""
    objects: dict[str, MapObject]
    tokens: dict[str, TokenView]
    zones: tuple[ZoneView, ...]
    clock: ClockView | None
    up_next: tuple[str, ...]
    waiting: Waiting | None
    can_undo: bool
    """For a player, whether they can take back their move."""
    can_redo: bool


class ShownSpeaker(Value, frozen=True):
    name: str
    icon: str
    colour: str | None
    portrait: str


class ShownChat(Value, frozen=True):
    speaker: ShownSpeaker | None
    may_delete: bool


class LogEntry(Value, frozen=True):
    seq: int
    author: str
    by_gm: bool
    events: tuple[ShownEvent, ...]
    reverses: tuple[int, ...]
    manual_dice: bool
    mixed_dice: bool
    character: str | None
    """The character that was edited, if this seat can undo the edit."""
    changes_map: bool
    chat: ShownChat | UnsetType = UNSET
    is_setup: bool | UnsetType = UNSET
    is_automatic: bool | UnsetType = UNSET


class Snapshot(Value, frozen=True):
    seq: int
    state: TableView
    log: tuple[LogEntry, ...]


class Patch(Value, frozen=True):
    """A change to one path of a browser's view. With no value, the key is removed."""

    path: tuple[str, ...]
    value: Any = UNSET
    append: bool | UnsetType = UNSET
    """Set if `value` is only the items to add to the end of the list that is there."""


class Update(Value, frozen=True):
    seq: int
    patches: tuple[Patch, ...]
    entry: LogEntry | None
    log: tuple[LogEntry, ...] | None = None
    """The whole log again, if what this seat may read of it has changed."""
