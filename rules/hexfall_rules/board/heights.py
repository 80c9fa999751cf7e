"""Rounds heights, so that equal ones compare as equal. 2.3 - 1.3 is not quite 1 as a float."""

import math

from hexfall_rules.board.board import Board
from hexfall_rules.board.hexes import Hex


def round_height(height: float) -> float:
    return round(height, 6)


def whole_hexes(height: float) -> int:
    """Returns a height in hexes, rounded up.

    >>> whole_hexes(4.4 - 2.4), whole_hexes(2.1)
    (2, 3)
    """
    return math.ceil(round_height(height))


def storey_height(board: Board, height: float) -> float | None:
    """Returns a height for an event, which gives one only on a map with storeys."""
    return round_height(height) if board.has_storeys else None


def storey_heights(board: Board, *heights: float) -> tuple[float, ...]:
    """Returns the heights along a path for an event, which gives them only among storeys."""
    return tuple(map(round_height, heights)) if board.has_storeys else ()


def altitude_over(board: Board, cell: Hex, height: float) -> float:
    """Returns how far a height is above the ground of a hex, or 0 if it is not above it."""
    return max(0.0, round_height(height - board.elevation(cell)))
