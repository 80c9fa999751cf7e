"""Proves that a hex cannot be reached, without trying every hex that can."""

import heapq
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import LEDGE
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.open_ground import OpenGround, Run

MAX_RUNS = 4000
_LAST = attrgetter("last")

Leads = Callable[[Hex, float, Hex, float], object]
"""Whether one step or climb goes from a hex and a height to another hex and height."""
Heights = Callable[[Hex], Iterable[float]]
"""Every height at which the mover could be in a hex."""


def is_sealed(
    board: Board,
    leads: Leads,
    heights_in: Heights,
    start: tuple[Hex, float],
    goal: Hex,
    ends: Iterable[float],
) -> bool:
    """Whether there is certainly no way from the start to one of these heights in the goal.

    It spreads back from the goal a run at a time, those nearest the start first. It takes every
    level step between open hexes to be allowed, so it may miss a barrier, but never makes one up.
    """
    ground, (origin, feet) = board.derived(OpenGround), start
    found = {(run, end) for run in _runs(ground, goal.r, goal.q, goal.q) for end in ends}
    queue = sorted((0, each) for each in found)
    while queue:
        _, (run, height) = heapq.heappop(queue)
        r, first, last, _ = run
        has_start = r == origin.r and first <= origin.q <= last and height == feet
        if has_start or len(found) > MAX_RUNS:
            return False
        beside = (r, first - 1, last + 1), (r - 1, first, last + 1), (r + 1, first - 1, last)
        for row, low, high in beside:
            for other in _runs(ground, row, low, high):
                for level in heights_in(Hex(other.first, row)):
                    source = other, level
                    if source not in found and _leads_into(leads, other, level, run, height):
                        found.add(source)
                        nearest = Hex(min(max(origin.q, other.first), other.last), row)
                        heapq.heappush(queue, (origin.steps_to(nearest), source))
    return origin in board


def _runs(ground: OpenGround, r: int, low: int, high: int) -> Iterator[Run]:
    row = ground.row(r)
    for index in range(bisect_left(row, low, key=_LAST), len(row)):
        if row[index].first > high:
            return
        yield row[index]


def _leads_into(leads: Leads, source: Run, feet: float, target: Run, height: float) -> bool:
    """Whether a step goes from one run into another beside it, or a climb within one run."""
    if source.is_open and target.is_open and abs(feet - height) < LEDGE:
        return True
    # What a step from the source's row to the target's adds to q.
    shifts = (-1, 0, 1) if source.r == target.r else (0, source.r - target.r)
    for shift in shifts:
        first, last = max(source.first, target.first - shift), min(source.last, target.last - shift)
        if first <= last and leads(
            Hex(first, source.r), feet, Hex(first + shift, target.r), height
        ):
            return True
    return False
