"""Axial hexes and the plane under them. Every length is in hexes, with y pointing down."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from hexfall_rules.values import Number, Position

ROW = math.sqrt(3) / 2


class Point(NamedTuple):
    x: Position
    y: Position

    def toward(self, other: "Point", fraction: float) -> "Point":
        return Point(self.x + (other.x - self.x) * fraction, self.y + (other.y - self.y) * fraction)


class Hex(NamedTuple):
    q: Number
    r: Number

    @property
    def centre(self) -> Point:
        return Point(self.q + self.r / 2, self.r * ROW)

    @property
    def key(self) -> str:
        """This hex as a key in JSON."""
        return f"{self.q},{self.r}"

    @classmethod
    def from_key(cls, key: str) -> "Hex":
        return cls(*map(int, key.split(",")))

    @classmethod
    def containing(cls, point: Point) -> "Hex":
        """
        >>> Hex.containing(Point(1.4, 0.9))
        Hex(q=1, r=1)
        """
        r = point.y / ROW
        q = point.x - r / 2
        s = -q - r
        near_q, near_r, near_s = round(q), round(r), round(s)
        off_q, off_r, off_s = abs(near_q - q), abs(near_r - r), abs(near_s - s)
        if off_q > off_r and off_q > off_s:
            return cls(-near_r - near_s, near_r)
        return cls(near_q, -near_q - near_s if off_r > off_s else near_r)

    def plus(self, other: "Hex") -> "Hex":
        return Hex(self.q + other.q, self.r + other.r)

    def minus(self, other: "Hex") -> "Hex":
        return Hex(self.q - other.q, self.r - other.r)

    def steps_to(self, other: "Hex") -> int:
        q, r = other.q - self.q, other.r - self.r
        return max(abs(q), abs(r), abs(q + r))

    def neighbours(self) -> list["Hex"]:
        q, r = self
        return [Hex(q + dq, r + dr) for dq, dr in DIRECTIONS]

    def dot(self, other: "Hex") -> int:
        """Returns twice the dot product of two directions, which is exactly 0 at a right angle."""
        return 2 * (self.q * other.q + self.r * other.r) + self.q * other.r + self.r * other.q


ORIGIN = Hex(0, 0)
DIRECTIONS = (Hex(1, 0), Hex(0, 1), Hex(-1, 1), Hex(-1, 0), Hex(0, -1), Hex(1, -1))


def distance(a: Hex, b: Hex, height: float = 0) -> int:
    """Returns the distance in hexes. The ruler, the previews and the rules all use this.

    >>> distance(Hex(0, 0), Hex(4, 0), height=3)
    5
    """
    return math.floor(math.hypot(a.steps_to(b), height) + 0.5)


def within(centre: Hex, steps: int) -> tuple[Hex, ...]:
    """
    >>> [len(within(ORIGIN, steps)) for steps in range(3)]
    [1, 7, 19]
    """
    span = range(-steps, steps + 1)
    return tuple(Hex(centre.q + q, centre.r + r) for q in span for r in span if abs(q + r) <= steps)


def touching(point: Point, tolerance: float) -> Iterator[Hex]:
    """Yields the hex of a point, and any other on whose edge it lies.

    >>> sorted(touching(Point(0.5, 0), 1e-6))
    [Hex(q=0, r=0), Hex(q=1, r=0)]
    """
    cell = Hex.containing(point)
    limit = math.dist(point, cell.centre) + tolerance
    return (each for each in (cell, *cell.neighbours()) if math.dist(point, each.centre) <= limit)


def around_line(a: Point, b: Point, steps: int) -> set[Hex]:
    """Returns the hexes within some steps of points that are at most 1 apart along a line."""
    count = math.ceil(math.dist(a, b)) or 1
    line = {Hex.containing(a.toward(b, n / count)) for n in range(count + 1)}
    return line.union(*(within(cell, steps) for cell in line))


def nearest_facing(direction: Hex) -> int:
    if direction in DIRECTIONS:
        return DIRECTIONS.index(direction)
    return max(range(6), key=lambda facing: DIRECTIONS[facing].dot(direction))


def ray(start: Hex, direction: Hex, after: int = 0) -> Iterator[tuple[Hex, ...]]:
    """Yields the hexes along an endless line at any angle, using exact arithmetic.

    Where the line runs exactly between two hexes it yields both, the clockwise one first.

    >>> line = ray(Hex(0, 0), Hex(1, 1))
    >>> next(line), next(line)
    ((Hex(q=0, r=1), Hex(q=1, r=0)), (Hex(q=1, r=1),))
    """
    for facing, first in enumerate(DIRECTIONS):
        second = DIRECTIONS[(facing + 1) % 6]
        firsts = direction.q * second.r - direction.r * second.q
        seconds = first.q * direction.r - first.r * direction.q
        if firsts > 0 and seconds >= 0:
            break
    else:
        raise ValueError("a ray needs a direction")
    length = firsts + seconds
    step = after
    while True:
        step += 1
        turns, remainder = divmod(2 * step * seconds + length, 2 * length)
        yield tuple(
            Hex(
                start.q + first.q * (step - n) + second.q * n,
                start.r + first.r * (step - n) + second.r * n,
            )
            for n in ((turns,) if remainder else (turns, turns - 1))
        )
