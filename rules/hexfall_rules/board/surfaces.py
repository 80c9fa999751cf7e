"""Finds the surfaces that a character can stand on or cling to, and the floors in the way."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

from hexfall_rules.board.board import Board, FloorSpot
from hexfall_rules.board.features import EPSILON, LEDGE, MapObject
from hexfall_rules.board.hexes import Hex, Point, ray, touching

# How far a named altitude may be from a surface's, since files and forms round their numbers.
NAMING_TOLERANCE = 0.001


class Surface(NamedTuple):
    height: float
    on: FloorSpot | MapObject | None = None
    """The floor, or the object whose top it is. With neither, it is the ground."""

    @property
    def floor(self) -> FloorSpot | None:
        return self.on if isinstance(self.on, FloorSpot) else None

    @property
    def id(self) -> str | None:
        if isinstance(self.on, FloorSpot):
            return self.on.floor.id
        return self.on.id if self.on else None


def support_under(
    board: Board, cell: Hex, height: float, skip: Collection[str] = (), with_objects: bool = True
) -> Surface:
    """Returns the highest floor or object's top at or below a height, or else the ground."""
    found = Surface(board.elevation(cell))
    for level in reversed(board.floor_index.get(cell, ())):
        spot = board.floor_at(cell, level) if level < height + EPSILON else None
        if spot and spot.floor.id not in skip:
            found = Surface(level, spot)
            break
    for thing in board.objects_at(cell) if with_objects else ():
        top = board.top_of(thing, cell)
        if found.height + EPSILON < top < height + EPSILON and thing.id not in skip:
            found = Surface(top, thing)
    return found


def level_under(board: Board, cell: Hex, height: float) -> float:
    """Returns the height of the highest floor at or below a height, or else of the ground."""
    if cell not in board.floor_index:
        return board.elevation(cell)
    return support_under(board, cell, height, with_objects=False).height


def level_beside(board: Board, cell: Hex, feet: float) -> float:
    """Returns where a body that enters a hex comes to rest: less than 1 higher, or else below."""
    return level_under(board, cell, feet + LEDGE - EPSILON)


def floor_underfoot(board: Board, cell: Hex, feet: float) -> FloorSpot | None:
    return board.floor_at(cell, round(feet, 6))


def levels_in(board: Board, cell: Hex) -> list[float]:
    """Returns the heights of a hex's ground and unbroken floors, lowest first."""
    if not (floors := board.floor_index.get(cell)):
        return [board.elevation(cell)]
    return [board.elevation(cell), *(level for level in floors if board.floor_at(cell, level))]


def standing_levels(board: Board, cell: Hex) -> list[float]:
    """Returns those of a hex's levels that have 1 of room above them."""
    return [level for level in levels_in(board, cell) if has_headroom(board, cell, level)]


def named_level(board: Board, cell: Hex, altitude: float) -> float | None:
    """Returns the height of the ground or the floor that an altitude names, if there is one."""
    height = board.elevation(cell) + altitude
    near = (level for level in levels_in(board, cell) if abs(level - height) <= NAMING_TOLERANCE)
    return next(near, None)


def ceiling_over(board: Board, cell: Hex, height: float, skip: Collection[str] = ()) -> Surface:
    """Returns the lowest floor above a height. The open sky is infinitely high."""
    level = board.level_above(cell, height, skip)
    return Surface(level, board.floor_at(cell, level))


def obstacle_over(board: Board, cell: Hex, height: float, skip: Collection[str] = ()) -> Surface:
    """Returns the lowest floor or underside of an object above a height."""
    found = ceiling_over(board, cell, height, skip)
    for thing in board.objects_at(cell):
        base = board.base_of(thing, cell)
        if height + EPSILON < base < found.height - EPSILON and thing.id not in skip:
            found = Surface(base, thing)
    return found


def has_headroom(board: Board, cell: Hex, feet: float) -> bool:
    return board.level_above(cell, feet) - feet >= LEDGE


def is_floor_between(board: Board, cell: Hex, one: float, other: float) -> bool:
    """Whether feet would pass through a floor in going from one height to another in a hex."""
    return board.level_above(cell, min(one, other)) < max(one, other) + EPSILON


def levels_between(board: Board, one: float, other: float) -> list[float]:
    """Returns the elevations of the map's floors that lie strictly between two heights."""
    levels, (low, high) = board.floor_levels, sorted((one, other))
    return levels[bisect_right(levels, low + EPSILON) : bisect_left(levels, high - EPSILON)]


def floors_across(
    board: Board, a: Point, a_height: float, b: Point, b_height: float
) -> list[FloorSpot]:
    """Returns the floors that a line passes through, nearest first. Touching an edge counts."""
    found = []
    for level in levels_between(board, a_height, b_height):
        fraction = (level - a_height) / (b_height - a_height)
        cells = touching(a.toward(b, fraction), 1e-6)
        spots = [spot for each in cells if (spot := board.floor_at(each, level))]
        if spots:
            toughest = max(spots, key=lambda spot: (not spot.floor.see_through, spot.toughness))
            found.append(toughest._replace(fraction=fraction))
    return sorted(found, key=lambda spot: spot.fraction)


def is_cut_off_by_earth(board: Board, a: Hex, a_height: float, b: Hex, b_height: float) -> bool:
    """Whether a line to or from a cellar passes through the ground that rises to its ceiling."""
    if board.is_level or a == b:
        return False
    ceiling = min(board.level_above(a, a_height), board.level_above(b, b_height))
    if ceiling == math.inf:
        return False
    if a_height > b_height:
        a, a_height, b, b_height = b, b_height, a, a_height
    steps = a.steps_to(b)
    for step, cells in enumerate(islice(ray(a, b.minus(a)), steps), start=1):
        enters_at = a_height + (b_height - a_height) * (step - 0.5) / steps
        if enters_at < ceiling < min(map(board.elevation, cells)) + EPSILON:
            return True
    return False


def has_face_beside(board: Board, cell: Hex, height: float) -> bool:
    """Whether a wall or a cliff at the edge of a hex reaches this height."""
    return any(
        board.elevation(other) >= height - EPSILON
        or board.walls_across(cell, other, height - 2 * EPSILON)
        for other in cell.neighbours()
    )
