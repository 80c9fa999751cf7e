"""Bounds the heights that a walker can get to, so that a map with no way up is not searched."""

import math

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import LEDGE

# Heights are rounded, and a ladder's ends have a tolerance.
_SLACK = 0.01
_WIDEST_STEP = LEDGE + _SLACK


def walkable_heights(board: Board, feet: float) -> tuple[float, float]:
    """Returns heights below and above which no series of steps and ladders leads from `feet`."""
    low, high = feet - _WIDEST_STEP, feet + _WIDEST_STEP
    joined = [(a, b) for a, b in board.derived(_joined_spans) if a <= high and b >= low]
    return min([low, *(a for a, _ in joined)]), max([high, *(b for _, b in joined)])


def _joined_spans(board: Board) -> list[tuple[float, float]]:
    """Returns the ranges of height in which each surface or ladder is a step from the next."""
    levels = {0, *board.floor_levels, *(ground.elevation for ground in board.ground.values())}
    spans = [(level, level) for level in levels]
    for cell, keys in board.ladders.items():
        ladders = map(board.objects.__getitem__, keys)
        spans += ((board.base_of(each, cell), board.top_of(each, cell)) for each in ladders)
    joined: list[tuple[float, float]] = []
    top = -math.inf
    for low, high in sorted(spans):
        bottom = joined.pop()[0] if low - top <= _WIDEST_STEP else low - _SLACK
        top = max(top, high)
        joined.append((bottom, top + _SLACK))
    return joined
