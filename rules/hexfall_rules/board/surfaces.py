"""Finds the upright surfaces that a character can cling to."""

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import EPSILON
from hexfall_rules.board.hexes import Hex


def has_face_beside(board: Board, cell: Hex, height: float) -> bool:
    """Whether a wall or a cliff at the edge of a hex reaches this height."""
    return any(
        board.elevation(other) >= height - EPSILON
        or board.walls_across(cell, other, height - 2 * EPSILON)
        for other in cell.neighbours()
    )
