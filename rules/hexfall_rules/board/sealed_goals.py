"""Proves that a hex cannot be reached, without trying every hex that can."""

import heapq
from bisect import bisect_left
from collections.abc import Callable, Iterator
from operator import attrgetter

from hexfall_rules.board.board import Board
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.open_ground import OpenGround, Run

MAX_RUNS = 4000
_LAST = attrgetter("last")

StepCost = Callable[[Hex, Hex], int | None]


def is_sealed(board: Board, step_cost: StepCost, start: Hex, goal: Hex) -> bool:
    """Whether there is certainly no way from the start to the goal.

    It spreads back from the goal a run at a time, those nearest the start first. It takes every
    step between open hexes to be allowed, so it may miss a barrier, but never makes one up.
    """
    ground = board.derived(OpenGround)
    found = set(_runs(ground, goal.r, goal.q, goal.q))
    queue = [(0, run) for run in found]
    while queue:
        _, run = heapq.heappop(queue)
        if (run.r == start.r and run.first <= start.q <= run.last) or len(found) > MAX_RUNS:
            return False
        r, first, last, _ = run
        beside = (r, first - 1, last + 1), (r - 1, first, last + 1), (r + 1, first - 1, last)
        for row, low, high in beside:
            for other in _runs(ground, row, low, high):
                if other not in found and _leads_into(step_cost, other, run):
                    found.add(other)
                    nearest = Hex(min(max(start.q, other.first), other.last), row)
                    heapq.heappush(queue, (start.steps_to(nearest), other))
    return start in board


def _runs(ground: OpenGround, r: int, low: int, high: int) -> Iterator[Run]:
    row = ground.row(r)
    for index in range(bisect_left(row, low, key=_LAST), len(row)):
        if row[index].first > high:
            return
        yield row[index]


def _leads_into(step_cost: StepCost, source: Run, target: Run) -> bool:
    """Whether a step can be taken from one run into another beside it."""
    if source.is_open and target.is_open:
        return True
    # What a step from the source's row to the target's adds to q.
    shifts = (-1, 1) if source.r == target.r else (0, source.r - target.r)
    for shift in shifts:
        first, last = max(source.first, target.first - shift), min(source.last, target.last - shift)
        if first <= last and step_cost(Hex(first, source.r), Hex(first + shift, target.r)):
            return True
    return False
