"""The events that rules emit, with secrets marked.

The log and the animations are made from them.
"""

from typing import Any, Generic, Literal, TypedDict, Unpack

from typing_extensions import TypeVar

from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.values import Value

V_co = TypeVar("V_co", covariant=True, default=Any)


class Name(Value, frozen=True, tag="name"):
    """A mention of a token, as it was at the time."""

    id: str
    text: str
    visible_only_to: str | None = None
    """If it was hidden, its owner's seat, or an empty string for the GM's own."""
    is_thing: bool = False
    """Whether it names a wall or an object."""


class Secret(Value, Generic[V_co], frozen=True, tag="secret"):
    """A value that reveals something on these tokens' sheets."""

    about: tuple[Name, ...]
    value: V_co
    otherwise: str | None = None


class Private(Value, frozen=True, tag="private"):
    """Words that only the GM and these seats are sent."""

    seats: tuple[str, ...]
    text: str


# Names a token that does not exist, so that only the GM counts as knowing its sheet.
GM_ONLY = (Name("", ""),)

Part = str | Name | Secret | Private
Tone = Literal["plain", "clock", "hit", "miss", "impact", "condition", "gm", "chat", "whisper"]


class Reason(Value, frozen=True):
    """One step of the arithmetic behind a line."""

    parts: tuple[Part, ...]
    faces: tuple[int, ...] = ()
    about: tuple[Name, ...] = ()
    """The tokens whose sheets a seat must know to read this step."""


class LogLine(Value, frozen=True, tag="line"):
    parts: tuple[Part, ...]
    tone: Tone = "plain"
    why: tuple[Reason, ...] = ()


class WalkEvent(Value, frozen=True, tag="walked", omit_defaults=True):
    who: Name
    path: tuple[Hex, ...]
    heights: tuple[float, ...] = ()
    """On a map with storeys, the height of the feet in each hex of the path."""


class StrikeEvent(Value, frozen=True, tag="struck", omit_defaults=True):
    by: Name
    start: Point | None
    target: Name | None
    end: Point
    hit: bool
    caption: tuple[Part, ...]
    area: tuple[Hex, ...] = ()
    height: float | None = None
    """On a map with storeys, the height of the surface where it lands."""


class Impact(Value, frozen=True):
    point: Point
    after: int
    word: str
    caption: tuple[Part, ...]
    obstacles: tuple[str, ...] = ()
    """The walls, the object or the floor that it marks."""
    broke: bool = False
    height: float | None = None
    """On a map with storeys, the height of the body's feet."""


class KnockbackEvent(Value, frozen=True, tag="flew"):
    who: Name | str
    """A token, or the id of a thrown object."""
    path: tuple[Hex, ...]
    impacts: tuple[Impact, ...]
    heights: tuple[float, ...] = ()
    """On a map with storeys, the height of the feet at the start, at the highest and at the end."""


Event = LogLine | WalkEvent | StrikeEvent | KnockbackEvent


def has_private_words(event: Event) -> bool:
    return isinstance(event, LogLine) and any(isinstance(part, Private) for part in event.parts)


class HiddenEvents(Value, frozen=True, omit_defaults=True):
    """The parts of one command's events that one seat did not see."""

    unseen: tuple[str, ...] = ()
    """The tokens and things in the events that were out of the seat's sight."""
    unseen_hexes: tuple[Hex, ...] = ()
    aliases: dict[str, str] = {}
    """Maps each secret door to the wall that the seat believes it to be."""
    missed_all: bool = False
    """Whether the seat saw none of the events."""
    unseen_stops: tuple[tuple[Hex, float], ...] = ()
    """The heights at which a flight was out of sight, in hexes that are seen on another storey."""


class Remedy(TypedDict, total=False):
    """A hint for the GM on what would let a refused command through, shown with the error."""

    can_force: bool
    wants: Value
    """The `DiceWanted` that the fixed dice lack."""


class Refusal(Exception):
    """Raised when a command cannot be carried out. Nothing changes, and the message says why."""

    def __init__(self, *parts: Part, **remedy: Unpack[Remedy]) -> None:
        super().__init__(*parts)
        self.parts = parts
        self.remedy = remedy
