"""The plan of a battle map: what a file reader returns, before it is laid out on hexes."""

import base64
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from msgspec import Meta

from hexfall.images import map_tiles
from hexfall_rules.board.features import DoorState
from hexfall_rules.board.hexes import ROW
from hexfall_rules.board.lights import Daylight
from hexfall_rules.engine.editor.edit_session import MAX_THINGS
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.parsing import normalise_keyword, read
from hexfall_rules.values import Value

MAX_WALLS = MAX_THINGS
MAX_STOREYS = 20
STOREY_HEIGHT = 2

V = TypeVar("V")
Coordinate = Annotated[float, Meta(ge=-1e8, le=1e8)]
Extent = Annotated[float, Meta(ge=1e-3, le=1e8)]
Pair = tuple[Coordinate, Coordinate]
Kind = Literal["wall", "object", "door", "window"]


class Segment(NamedTuple):
    start: Pair
    end: Pair
    kind: Kind = "wall"
    state: DoorState = "closed"
    secret: bool = False
    transparent: bool = False
    """For a door."""
    passable: bool = False
    foot: float = 0
    """How far above its storey's floor it starts, in hexes."""
    height: float = STOREY_HEIGHT


class Lamp(NamedTuple):
    at: Pair
    radius: float
    colour: str | None = None


class Grid(Value, frozen=True):
    """The hex grid on a plan: the centre of one hex, and the steps to two of its neighbours."""

    origin: Pair
    q: Pair
    r: Pair
    flat_topped: bool = False

    @classmethod
    def regular(cls, size: float, flat_topped: bool = False, origin: Pair | None = None) -> "Grid":
        """Returns a regular grid.

        By default it is offset so that no centre is on a vertical grid line.
        """
        if flat_topped:
            return cls(origin or (size / 2, size / 4), (size * ROW, size / 2), (0, size), True)
        return cls(origin or (size / 4, size / 2), (size, 0), (size / 2, size * ROW))


@dataclass
class Plan:
    """A battle map. Lengths are in squares from the top left, or in pixels for a plain picture."""

    source: Literal["uvtt", "foundry", "picture"]
    size: Pair
    title: str = ""
    segments: list[Segment] = field(default_factory=list)
    art: "map_tiles.DecodedImage | None" = None
    picture_name: str = ""
    """The name of a picture that the file refers to but does not contain. It is never opened."""
    grid: Grid = field(default_factory=lambda: Grid.regular(1))
    has_hexes: bool = False
    """Whether the map has its own hex grid, and not one that is laid over it."""
    levels: list[str] = field(default_factory=list)
    inert: list[Segment] = field(default_factory=list)
    """The walls that block neither movement nor sight."""
    notes: list[str] = field(default_factory=list)
    lamps: list[Lamp] = field(default_factory=list)
    light: Daylight = "day"
    origin: Pair = (0, 0)
    """Where the top left is in the drawing that the file was cropped from."""
    picture_box: tuple[Pair, Pair] | None = None
    """The picture's top left and size, if it covers only a part of the plan."""
    storeys: list["Storey"] = field(default_factory=list)
    """A building's storeys, lowest first. Each has its own walls, lamps and picture."""

    @property
    def layers(self) -> list["Storey"]:
        """The storeys, of which a flat map has one."""
        return self.storeys or [Storey(self.title, self)]

    def readable(self, items: Iterable[Any] | None, kind: type[V], noun: str) -> Iterator[V]:
        """Yields the items that can be read, so that one malformed wall does not lose the rest."""
        faults = []
        for number, item in enumerate(items or (), 1):
            try:
                yield read(item, kind, f"Number {number}")
            except Refusal as refusal:
                faults.append(str(refusal))
        if faults:
            self.notes.append(
                f"Unreadable, and so left out: {count_text(len(faults), noun)}. {faults[0]}"
            )

    def leave_out(self, noun: str, things: Any) -> None:
        if isinstance(things, list) and things:
            self.notes.append(f"Left out: {count_text(len(things), noun)}.")


@dataclass
class Storey:
    name: str
    plan: Plan
    base: float = 0
    """Its height above the lowest, in hexes."""
    offset: Pair = (0, 0)
    """Where its top left is on the building's plan."""
    is_whole: bool = True
    """Whether its floor covers its whole picture, as the ground over a cellar does."""

    @property
    def picture_box(self) -> tuple[Pair, Pair]:
        (x, y), size = self.plan.picture_box or ((0, 0), self.plan.size)
        return (x + self.offset[0], y + self.offset[1]), size


def require_storey_limit(storeys: int) -> None:
    if storeys > MAX_STOREYS:
        raise Refusal(f"An imported map has at most {MAX_STOREYS} storeys.")


def count_text(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def require_wall_limit(walls: int) -> None:
    if walls > MAX_WALLS:
        raise Refusal(f"A map has at most {MAX_WALLS:,} wall segments, and this has {walls:,}.")


def decode_embedded_picture(text: str) -> bytes | None:
    """Decodes a picture in standard or URL-safe base64.

    Returns None for other text, such as a path.
    """
    if text.lstrip().startswith("data:"):
        text = text.partition(",")[2]
    try:
        data = base64.b64decode(text.replace("-", "+").replace("_", "/") + "==")
    except ValueError:
        return None
    return data if map_tiles.is_picture(data) else None


def file_name(path: str) -> str:
    return path.strip().replace("\\", "/").rpartition("/")[2][:100]


def dig(value: Any, *keys: str) -> Any:
    """Returns what is under some keys, in any spelling, or None. A file may hold anything."""
    for key in keys:
        items = value.items() if isinstance(value, dict) else ()
        value = next((inner for name, inner in items if normalise_keyword(name) == key), None)
    return value


def listed(value: Any) -> Iterable[Any]:
    return value if isinstance(value, list) else ()
