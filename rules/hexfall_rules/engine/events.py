"""What happened and why, with each secret marked. The log and the animations come from these."""

from typing import Any, Literal

from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.values import Value


class Name(Value, frozen=True, tag="name"):
    """A mention of a token, as it was at the time."""

    id: str
    text: str
    hidden_from_all_but: str | None = None
    """If it was hidden, its owner's seat, or an empty string for the GM's own."""
    is_thing: bool = False
    """It is a wall or an object."""


class Secret(Value, frozen=True, tag="secret"):
    """A value that gives away something on these tokens' sheets."""

    about: tuple[Name, ...]
    value: Any
    otherwise: str | None = None


# No seat but the GM's knows the sheet of a token that does not exist.
GM_ONLY = (Name("", ""),)

Part = str | Name | Secret
Tone = Literal["plain", "clock", "hit", "miss", "impact", "condition", "gm", "chat", "whisper"]


class Reason(Value, frozen=True):
    """One step of the arithmetic behind a line."""

    parts: tuple[Part, ...]
    faces: tuple[int, ...] = ()
    about: tuple[Name, ...] = ()
    """It is left out for a seat that does not know these sheets."""


class LogLine(Value, frozen=True, tag="line"):
    parts: tuple[Part, ...]
    tone: Tone = "plain"
    why: tuple[Reason, ...] = ()


class WalkEvent(Value, frozen=True, tag="walked"):
    who: Name
    path: tuple[Hex, ...]


class StrikeEvent(Value, frozen=True, tag="struck"):
    by: Name
    start: Point | None
    target: Name | None
    end: Point
    hit: bool
    caption: tuple[Part, ...]
    area: tuple[Hex, ...] = ()


class Impact(Value, frozen=True):
    point: Point
    after: int
    word: str
    caption: tuple[Part, ...]
    obstacles: tuple[str, ...] = ()
    """The walls or the object that it marks."""
    broke: bool = False


class KnockbackEvent(Value, frozen=True, tag="flew"):
    who: Name | str
    """A token, or the id of a thrown object."""
    path: tuple[Hex, ...]
    impacts: tuple[Impact, ...]


Event = LogLine | WalkEvent | StrikeEvent | KnockbackEvent


class HiddenEvents(Value, frozen=True, omit_defaults=True):
    """What one seat missed of one command's events."""

    unseen: tuple[str, ...] = ()
    """The tokens and things in them that were out of its sight."""
    dark: tuple[Hex, ...] = ()
    aliases: dict[str, str] = {}
    """The wall that it takes each secret door for."""
    missed: bool = False
    """It saw none of it."""


class Refusal(Exception):
    """A command that cannot be carried out. It changes nothing, and says why in a sentence."""

    def __init__(self, *parts: Part, **remedy: Any) -> None:
        super().__init__(*parts)
        self.parts = parts
        self.remedy = remedy
        """For the GM: what would let the command through, to go with the error."""
