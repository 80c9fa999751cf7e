"""Finds a path across open ground without a search. Most moves are of this kind."""

from collections.abc import Callable

from hexfall_rules.board.hexes import DIRECTIONS, Hex


def straight_path(
    start: Hex, goal: Hex, step_cost: Callable[[Hex, Hex], int | None]
) -> tuple[Hex, ...] | None:
    """Returns the path that a search tries first, or None unless each of its steps costs 1."""
    across, down = goal.q - start.q, goal.r - start.r
    hexes, left = [start], start.steps_to(goal)
    nearer = [
        (dq, dr)
        for dq, dr in DIRECTIONS
        if abs(across - dq) + abs(down - dr) + abs(across + down - dq - dr) < 2 * left
    ]
    q = r = 0
    for _ in range(left):
        _, q, r = min(
            [(abs((q + dq) * down - (r + dr) * across), q + dq, r + dr) for dq, dr in nearer]
        )
        cell = Hex(start.q + q, start.r + r)
        if step_cost(hexes[-1], cell) != 1:
            return None
        hexes.append(cell)
    return tuple(hexes)
