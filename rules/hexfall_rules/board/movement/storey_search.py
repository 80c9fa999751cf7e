"""Searches for the cheapest way among places, where a hex can be entered at several heights."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import ClassVar, Protocol

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.paths import (
    ENCLOSURE_CHECK_HEXES,
    SEARCH_LIMIT,
    Path,
    Place,
    heuristic,
)
from hexfall_rules.board.movement.straight_paths import straight_path

Step = tuple[float, int]
"""The height at which a step ends, and its cost."""

_Node = tuple[Hex, float, int]
"""A hex, a height, and the index of the stop that comes next."""


class Steps(Protocol):
    """How one mode of movement gets from place to place."""

    keeps_level: ClassVar[bool]
    """Whether a step that can end at the height where it began can end nowhere else."""

    @property
    def preferred_height(self) -> float: ...

    def steps_into(self, start: Place, cell: Hex) -> Sequence[Step]: ...

    def climbs_from(self, start: Place) -> Sequence[Step]: ...

    def heights_in(self, cell: Hex) -> Iterable[float] | None:
        """Returns every height at which the mover could be in a hex, or None if it could be any."""

    def should_give_up(self, stops: Sequence[Hex], ends: Sequence[float]) -> bool:
        """Whether a search that has grown long certainly has no way to its stops."""


def path_through(places: Sequence[Place], cost: int) -> Path:
    return Path(tuple(cell for cell, _ in groupby(p.cell for p in places)), cost, tuple(places))


def reachable(steps: Steps, start: Place, budget: int) -> dict[Place, int]:
    found = _search(steps, start, (), budget, {})
    return {Place(cell, height): cost for (cell, height, _), cost in found}


def cheapest_path(
    steps: Steps, start: Place, stops: Sequence[Hex], ends: Sequence[float]
) -> Path | None:
    """Returns the cheapest path through the stops that ends at one of these heights in the last."""
    if len(stops) == 1 and start.height in ends and (path := _level_path(steps, start, stops[0])):
        return path
    came_from: dict[_Node, _Node] = {}
    goals = {(stops[-1], height, len(stops) - 1) for height in ends}
    for tried, (node, cost) in enumerate(_search(steps, start, stops, math.inf, came_from)):
        if node in goals:
            nodes = [node]
            while came_from[nodes[-1]] != nodes[-1]:
                nodes.append(came_from[nodes[-1]])
            return path_through([Place(cell, height) for cell, height, _ in reversed(nodes)], cost)
        if tried == ENCLOSURE_CHECK_HEXES and (
            steps.should_give_up(stops, ends) or _is_enclosed(steps, stops[-1], ends, start)
        ):
            break
    return None


def _level_path(steps: Steps, start: Place, goal: Hex) -> Path | None:
    """Returns the path that a search tries first, if it is open and stays at one height."""
    height = start.height
    if height != steps.preferred_height:
        return None

    def step_cost(last: Hex, cell: Hex) -> int | None:
        return 1 if steps.steps_into(Place(last, height), cell) == [(height, 1)] else None

    hexes = straight_path(start.cell, goal, step_cost)
    return Path(hexes, len(hexes) - 1, tuple([Place(c, height) for c in hexes])) if hexes else None


def _is_enclosed(steps: Steps, goal: Hex, ends: Sequence[float], start: Place) -> bool:
    """Whether only a few places lead to the goal, and the start is not one of them.

    Unlike `should_give_up`, it finds a goal that foes surround.
    """
    queue = [Place(goal, height) for height in ends]
    found = set(queue)
    for place in queue:
        if place == start or len(found) > ENCLOSURE_CHECK_HEXES:
            return False
        for cell in (place.cell, *place.cell.neighbours()):
            if (heights := steps.heights_in(cell)) is None:
                return False
            for last in {Place(cell, height) for height in heights} - found:
                is_climb = cell == place.cell
                ways = steps.climbs_from(last) if is_climb else steps.steps_into(last, place.cell)
                if any(height == place.height for height, _ in ways):
                    found.add(last)
                    queue.append(last)
    return True


def _search(
    steps: Steps, start: Place, stops: Sequence[Hex], budget: float, came_from: dict[_Node, _Node]
) -> Iterator[tuple[_Node, int]]:
    """Searches by A*, or by Dijkstra without stops.

    Of equal paths it takes the one nearest the preferred height, and then the straightest. A step
    is queued as if it were level and cost 1, and is worked out only when it is dequeued.
    """
    origins, preferred = (start.cell, *stops), steps.preferred_height
    legs = [a.steps_to(b) for a, b in pairwise(stops)]
    beyond = [sum(legs[leg:]) for leg in range(len(stops))]
    queue: list[tuple[int, float, float, int, _Node, _Node, bool]] = []

    def node_at(cell: Hex, height: float, leg: int) -> _Node:
        while leg < len(legs) and cell == stops[leg]:
            leg += 1
        return cell, height, leg

    def push(node: _Node, cost: int, last: _Node, is_priced: bool) -> None:
        cell, height, leg = node
        left, drift = heuristic(origins[leg], cell, stops[leg]) if stops else (0, 0.0)
        guess = cost + left + (beyond[leg] if stops else 0)
        heapq.heappush(queue, (guess, abs(height - preferred), drift, cost, node, last, is_priced))

    first = node_at(*start, 0)
    push(first, 0, first, is_priced=True)
    while queue and len(came_from) < SEARCH_LIMIT:
        *_, cost, node, last, is_priced = heapq.heappop(queue)
        if cost > budget or (node in came_from and (is_priced or steps.keeps_level)):
            continue
        cell, height, leg = node
        if not is_priced:
            ways = steps.steps_into(Place(last[0], last[1]), cell)
            if node in came_from or ways != [(height, 1)]:
                for end, price in ways:
                    push((cell, end, leg), cost - 1 + price, last, is_priced=True)
                continue
        came_from[node] = last
        yield node, cost
        for end, price in steps.climbs_from(Place(cell, height)):
            push((cell, end, leg), cost + price, node, is_priced=True)
        for other in cell.neighbours() if cost < budget else ():
            ahead = node_at(other, height, leg)
            if not (steps.keeps_level and ahead in came_from):
                push(ahead, cost + 1, node, is_priced=False)
