"""The map's features: walls, objects, floors and ground, and the scenery painted under them."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, field
from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.values import (
    MAX_NUMBER,
    Colour,
    Count,
    Facing,
    Id,
    Label,
    Length,
    Position,
    Value,
)

# DEF and BODY, for a wall or object that names its material and gives neither.
MATERIALS = {
    "cloth": (0, 1),
    "glass": (1, 1),
    "inside_door": (2, 3),
    "inside_wall": (3, 3),
    "furniture": (3, 3),
    "wood": (4, 3),
    "outside_door": (4, 3),
    "brick": (5, 3),
    "lamp_post": (5, 3),
    "metal_door": (5, 5),
    "tree": (5, 8),
    "boulder": (5, 13),
    "concrete": (6, 5),
    "reinforced_concrete": (8, 5),
    "armoured_wall": (13, 7),
    "vault_door": (16, 9),
}

EPSILON = 1e-7
LOW_WALL = 0.5
# The least height difference that counts as 1, since 2.3 - 1.3 is slightly less in floating point.
LEDGE = 1 - EPSILON

DoorState = Literal["open", "closed", "locked"]


class Stretch(NamedTuple):
    """A damaged part of a wall, measured along it. With no BODY left it is a hole."""

    start: float
    end: float
    body: Count


class Wall(Value, frozen=True):
    id: Id
    start: Point = field(name="from")
    end: Point = field(name="to")
    defense: Count = field(name="def")
    body: Count
    height: Length = 2
    kind: Literal["wall", "door", "window"] = "wall"
    state: DoorState = "closed"
    name: Label = ""
    material: Label = ""
    worn: tuple[Stretch, ...] = ()
    secret: bool = False
    """Whether it is a door that players see as wall until it is opened."""
    transparent: bool = False
    """Whether it is a door that can be seen through when shut, such as one of glass or bars."""
    passable: bool = False
    """Whether movement, knockback and attacks pass the wall. It may still stop sight."""
    hardened: Count = 0
    """The levels with which it stops what usually passes walls, in a game that has that."""

    base: Position | None = None
    """The elevation of its foot. With none, it stands on the ground."""
    ed: Count | None = None
    """A HERO Barrier's DEF against energy. Only a Barrier has one."""

    def __post_init__(self) -> None:
        if self.length < 0.001:
            raise ValueError("its two ends are the same point")

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    @property
    def is_open(self) -> bool:
        return self.kind == "door" and self.state == "open"

    @property
    def is_concealed(self) -> bool:
        return self.secret and self.kind == "door" and not self.is_open

    @property
    def see_through(self) -> bool:
        return self.kind == "window" or self.transparent

    def point(self, along: float) -> Point:
        return self.start.toward(self.end, along / self.length)

    def project(self, point: Point) -> tuple[float, float]:
        """Returns how far along the wall's line a point is, and how far to its side."""
        (x, y), length = self.start, self.length
        dx, dy = (self.end.x - x) / length, (self.end.y - y) / length
        return (point.x - x) * dx + (point.y - y) * dy, (point.y - y) * dx - (point.x - x) * dy

    def body_at(self, along: float) -> int | None:
        """Returns the BODY left at one spot, or None inside a hole.

        A hole's rim counts as standing.
        """
        body = self.body
        for start, end, left in self.worn:
            if start - EPSILON <= along <= end + EPSILON:
                on_rim = (start > EPSILON and along <= start + EPSILON) or (
                    end < self.length - EPSILON and along >= end - EPSILON
                )
                if left:
                    body = min(body, left)
                elif not on_rim:
                    return None
        return body

    def standing(self) -> Iterator[tuple[float, float]]:
        """Yields the stretches between the holes."""
        along = 0.0
        for start, end, left in self.worn:
            if not left:
                if start > along + EPSILON:
                    yield along, start
                along = end
        if along < self.length - EPSILON:
            yield along, self.length

    def with_body_left(self, body: int, start: float, end: float) -> "Wall":
        """Returns this wall with at most `body` left in one stretch. A door is a single stretch."""
        start, end = max(start, 0.0), min(end, self.length)
        if self.kind == "door":
            start, end = 0.0, self.length
        damage = [*self.worn, Stretch(start, end, body)]
        cuts = sorted({cut for stretch in damage for cut in stretch[:2]})
        worn: list[Stretch] = []
        for low, high in pairwise(cuts):
            left = min((s.body for s in damage if s.start <= low and high <= s.end), default=None)
            if left is None:
                continue
            if worn and worn[-1].body == left and low - worn[-1].end < EPSILON:
                low = worn.pop().start
            worn.append(Stretch(low, high, left))
        return replace(self, worn=tuple(worn))


Kilograms = Annotated[int, Meta(ge=0, le=1_000_000_000)]


class MapObject(Value, frozen=True):
    id: Id
    at: Hex
    defense: Count = field(name="def")
    body: Count
    width: Annotated[float, Meta(gt=0, le=20)] = 1
    height: Length = 1
    sharp: bool = False
    broken: bool = False
    lost: Count = 0
    """The BODY that it has lost."""
    also: Annotated[tuple[Hex, ...], Meta(max_length=100)] = ()
    name: Label = ""
    material: Label = ""
    look: Label = ""
    colour: Colour | None = None
    facing: Facing = 0
    mass: Kilograms = 0
    """With 0, the game goes by its look."""
    base: Position | None = None
    """The elevation of its foot. With none, it stands on the ground."""
    ladder: bool = False
    """Whether a walker can climb it. A ladder is no obstacle and no cover."""
    light: Count = 0
    """The radius that it lights until it is broken. With 0, it does not shine."""

    def __post_init__(self) -> None:
        if self.full_body > MAX_NUMBER:
            raise ValueError(f'its "body" is more than {MAX_NUMBER}')

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return (self.at, *self.also)

    @property
    def full_body(self) -> int:
        return self.body + self.lost

    def with_body_left(self, body: int) -> "MapObject":
        return replace(self, body=body, broken=not body, lost=self.full_body - body)

    def moved_to(self, at: Hex) -> "MapObject":
        shift = at.minus(self.at)
        return replace(self, at=at, also=tuple(other.plus(shift) for other in self.also))


MAX_FLOOR_HEXES = 50_000
FloorHexes = Annotated[tuple[Hex, ...], Meta(min_length=1, max_length=MAX_FLOOR_HEXES)]


class Floor(Value, frozen=True):
    """A level sheet with no thickness: a storey, a roof, a bridge or a stair tread."""

    id: Id
    hexes: FloorHexes
    elevation: Position
    defense: Count = field(name="def")
    body: Count
    name: Label = ""
    material: Label = ""
    room_below: Label = ""
    """The name of what is under it, such as "vault"."""
    look: Label = ""
    colour: Colour | None = None
    worn: dict[str, Count] = {}
    """The BODY left in each damaged hex, by its key. With none left it is a hole."""

    @property
    def level(self) -> float:
        """Its elevation, rounded as the board's `floor_levels` are."""
        return round(self.elevation, 6)

    @property
    def see_through(self) -> bool:
        return self.material == "glass"

    @property
    def holes(self) -> list[Hex]:
        return sorted(Hex.from_key(key) for key, left in self.worn.items() if not left)

    def body_at(self, cell: Hex) -> int | None:
        """Returns the BODY left in one of its hexes, or None if that is a hole."""
        left = self.worn.get(cell.key) if self.worn else None
        return self.body if left is None else left or None

    def with_body_left(self, body: int, cell: Hex) -> "Floor":
        return replace(self, worn=self.worn | {cell.key: min(body, self.body_at(cell) or 0)})

    def with_hexes(self, hexes: Iterable[Hex]) -> "Floor":
        """Returns the floor over other hexes, keeping the damage in those that remain."""
        cells = tuple(dict.fromkeys(hexes))
        keys = {cell.key for cell in cells} if self.worn else set()
        worn = {key: left for key, left in self.worn.items() if key in keys}
        return replace(self, hexes=cells, worn=worn)


Thing = Wall | MapObject | Floor


class Ground(Value, frozen=True):
    elevation: Position = 0
    cost: Annotated[int, Meta(ge=1, le=MAX_NUMBER)] = 1
    water: bool = False


FLAT = Ground()


class Scenery(Value, frozen=True):
    """Paint on the ground, such as asphalt or a crossing. No rule reads it."""

    look: Label
    points: Annotated[tuple[Point, ...], Meta(min_length=1, max_length=200)]
    colour: Colour | None = None
    text: Label = ""
    base: Position | None = None
    """The elevation of the floor that it is painted on. With none, it is on the ground."""


def display_name(thing: Thing) -> str:
    """Returns the name that the log uses for a wall, an object or a floor."""
    return thing.name or thing.id.replace("_", " ")
