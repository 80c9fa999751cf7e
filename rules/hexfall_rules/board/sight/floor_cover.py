"""Finds which heights of a target the floors hide from an eye."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from hexfall_rules.board.board import Board, FloorSpot
from hexfall_rules.board.geometry import corner, distance_to_line, through_hex
from hexfall_rules.board.hexes import Hex, Point, around_line
from hexfall_rules.board.surfaces import levels_between

# A little more than the distance from a hex's centre to its corners.
HEX_RADIUS = 0.58


class Shadow(NamedTuple):
    """A range of heights on a target, and what hides it."""

    low: float
    high: float
    giver: str


def shadow_height(eye_height: float, edge: float, fraction: float) -> float:
    """Returns the height on a target that lies behind an edge this far along the line to it."""
    return eye_height + (edge - eye_height) / max(fraction, 1e-9)


def divide_among(shadows: list[Shadow], feet: float, head: float) -> tuple[dict[str, float], float]:
    """Returns the height that each obstacle hides, and the middle of the largest visible part.

    Where shadows overlap, the first in the list counts.

    >>> divide_among([Shadow(0, 0.25, "a"), Shadow(-1, 0.5, "b")], 0, 1)
    ({'a': 0.25, 'b': 0.25}, 0.75)
    """
    visible, hidden = [(feet, head)], dict[str, float]()
    for low, high, giver in shadows:
        parts = []
        for start, end in visible:
            if (overlap := min(end, high) - max(start, low)) <= 0:
                parts.append((start, end))
                continue
            hidden[giver] = hidden.get(giver, 0) + overlap
            parts += [(a, b) for a, b in ((start, low), (high, end)) if b - a > 1e-9]
        visible = parts
    start, end = max(visible, key=lambda part: part[1] - part[0], default=(head, head))
    return hidden, (start + end) / 2


class FloorShadows:
    """The hexes of floor that could lie between an eye and an upright target."""

    def __init__(
        self,
        board: Board,
        eye: Point,
        eye_height: float,
        middle: Point,
        heights: tuple[float, float],
        half_width: float,
        ignoring: str,
    ) -> None:
        self.board, self.eye, self.eye_height = board, eye, eye_height
        self.spots: list[FloorSpot] = []
        self.hides_all: str | None = None
        """A floor that is known to hide the whole target, so that nothing need be measured."""
        feet, head = heights
        for level in levels_between(board, min(eye_height, feet), max(eye_height, head)):
            if not (rise := level - eye_height):
                continue
            near, far = (head, feet) if rise > 0 else (feet, head)
            first, last = rise / (near - eye_height), rise / ((far - eye_height) or 1e-12)
            is_all_beyond = 0 < last <= 1 + 1e-9
            ends = eye.toward(middle, first), eye.toward(middle, last if is_all_beyond else 1)
            spots = [board.floor_at(cell, level) for cell in _hexes_near(*ends, half_width)]
            found = [spot for spot in spots if spot and spot.floor.id != ignoring]
            is_unbroken = len(found) == len(spots) and len({spot.floor.id for spot in found}) == 1
            if is_all_beyond and is_unbroken and not found[0].floor.see_through:
                self.hides_all = found[0].floor.id
                return
            self.spots += found

    def corners(self) -> Iterator[Point]:
        """Yields the corners on the floors' outlines and around their holes."""
        for spot in self.spots:
            level = spot.floor.level
            around = (self.board.floor_at(other, level) for other in spot.cell.neighbours())
            is_edge = [not other or other.floor.id != spot.floor.id for other in around]
            yield from (corner(spot.cell, n) for n in range(6) if is_edge[n] or is_edge[n - 5])

    def on_line(self, foot: Point) -> Iterator[tuple[Shadow, FloorSpot]]:
        """Yields what each hex of floor covers of the vertical line over a point."""
        for spot in self.spots:
            if through := through_hex(spot.cell, self.eye, foot):
                low, high = sorted(
                    shadow_height(self.eye_height, spot.floor.elevation, f) for f in through
                )
                yield Shadow(low, high, spot.floor.id), spot


def _hexes_near(a: Point, b: Point, margin: float) -> list[Hex]:
    """Returns at least every hex that comes within a margin of the line between two points."""
    reach = margin + HEX_RADIUS
    near = sorted(around_line(a, b, math.ceil(reach + 0.1)))
    return [cell for cell in near if distance_to_line(cell.centre, a, b) < reach]
