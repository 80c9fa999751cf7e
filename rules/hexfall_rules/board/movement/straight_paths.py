"""Finds a path across open ground without a search. Most moves are of this kind."""

from collections.abc import Callable
from functools import lru_cache

from hexfall_rules.board.hexes import DIRECTIONS, Hex


def straight_path(
    start: Hex, goal: Hex, step_cost: Callable[[Hex, Hex], int | None]
) -> tuple[Hex, ...] | None:
    """Returns the path that a search tries first, or None unless each of its steps costs 1."""
    (q, r), hexes = start, [start]
    for dq, dr in _offsets(goal.q - q, goal.r - r):
        cell = Hex(q + dq, r + dr)
        if step_cost(hexes[-1], cell) != 1:
            return None
        hexes.append(cell)
    return tuple(hexes)


@lru_cache(maxsize=256)
def _offsets(across: int, down: int) -> tuple[tuple[int, int], ...]:
    """Returns the hexes nearest to the line from the origin to a hex, without the origin."""
    steps = (abs(across) + abs(down) + abs(across + down)) // 2
    nearer = [
        (dq, dr)
        for dq, dr in DIRECTIONS
        if abs(across - dq) + abs(down - dr) + abs(across + down - dq - dr) < 2 * steps
    ]
    q, r, offsets = 0, 0, []
    for _ in range(steps):
        _, q, r = min(
            [(abs((q + dq) * down - (r + dr) * across), q + dq, r + dr) for dq, dr in nearer]
        )
        offsets.append((q, r))
    return tuple(offsets)
