"""Finds the cheapest path from hex to hex, on foot or through the air."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from hexfall_rules.board.board import Board, FloorSpot
from hexfall_rules.board.features import LEDGE, LOW_WALL
from hexfall_rules.board.figures import Crowd, Figure
from hexfall_rules.board.heights import round_height
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.sealed_goals import is_sealed
from hexfall_rules.board.movement.straight_paths import straight_path

# More hexes than a 100 by 100 map has. It keeps one hopeless search from stalling a server.
SEARCH_LIMIT = 20_000
# The size of a big room. After this many hexes, a search checks whether its goal is enclosed.
ENCLOSURE_CHECK_HEXES = 300


class Place(NamedTuple):
    cell: Hex
    height: float
    """The height of the feet, measured as the ground's elevation is."""


class Path(NamedTuple):
    hexes: tuple[Hex, ...]
    cost: int
    places: tuple[Place, ...] = ()
    """On a map with storeys, each place on the way. A climb has two in one hex."""


class Drop(NamedTuple):
    """A fall that is part of a move."""

    height: float
    onto: FloorSpot | None = None


@dataclass(frozen=True)
class Mover:
    """Finds paths for one figure, on foot or in the air at the height `flying_at`."""

    board: Board
    crowd: Crowd
    body: Figure
    flying_at: float | None = None
    will_drop: bool = False

    def step_cost(self, start: Hex, end: Hex) -> int | None:
        """Returns the cost of one step, or None if it cannot be taken."""
        board = self.board
        if end not in board:
            return None
        ground = board.ground_at(end)
        if self.flying_at is None:
            feet, cost = board.elevation(start), ground.cost
            if feet - ground.elevation >= LEDGE and not self.will_drop:
                return None
        else:
            feet, cost = self.flying_at, 1
        if ground.elevation - feet >= LEDGE or board.object_at(end, self._height_over(end)):
            return None
        for other in self.crowd(end):
            friend = other.id == self.body.id or other.side == self.body.side
            if not friend and other.stands_in_way(board, self._height_over(end)):
                return None
        if walls := board.walls_across(start, end, feet):
            legs = self.body.changed_height or 1
            low, ledge = LOW_WALL * legs, LEDGE * max(1, legs)
            if any(met.wall.height > low or met.top - feet >= ledge for met in walls):
                return None
            cost += 1
        return cost

    def _height_over(self, cell: Hex) -> float:
        return self.board.elevation(cell) if self.flying_at is None else self.flying_at

    def can_stop_at(self, cell: Hex) -> bool:
        cells = [cell] if self.body.size == 1 else self.body._replace(at=cell).hexes
        return all(other.id == self.body.id for each in cells for other in self.crowd(each))

    def reach(self, budget: int) -> dict[Hex, int]:
        """Returns each hex where a move of this many hexes can end, with its cost."""
        found = self._search(self.body.at, None, budget, {})
        return {cell: cost for cell, cost in found if self.can_stop_at(cell)}

    def path(self, stops: Sequence[Hex]) -> Path | None:
        """Returns the cheapest path through the stops.

        It takes a drop only if there is no other way.
        """
        hexes, total = [self.body.at], 0
        for goal in stops:
            leg = self._leg(hexes[-1], goal)
            if not leg and self.flying_at is None and not self.board.is_level:
                leg = replace(self, will_drop=True)._leg(hexes[-1], goal)
            if not leg:
                return None
            hexes += leg.hexes[1:]
            total += leg.cost
        return Path(tuple(hexes), total)

    def as_far_as_possible(self, planned: Path) -> Path:
        """Returns the part of a planned path that can be followed before something blocks it."""
        walker = replace(self, will_drop=True)
        done, total = Path(planned.hexes[:1], 0), 0
        for count, (start, end) in enumerate(pairwise(planned.hexes), start=2):
            cost = walker.step_cost(start, end)
            if cost is None or total + cost > planned.cost:
                break
            total += cost
            if self.can_stop_at(end):
                done = Path(planned.hexes[:count], total)
        return done

    def drops(self, path: Path) -> list[Drop]:
        """Returns each drop that a walker goes over."""
        if self.flying_at is not None:
            return []
        heights = map(self.board.elevation, path.hexes)
        falls = (high - low for high, low in pairwise(heights))
        return [Drop(round_height(fall)) for fall in falls if fall >= LEDGE]

    def _leg(self, start: Hex, goal: Hex) -> Path | None:
        if straight := straight_path(start, goal, self.step_cost):
            return Path(straight, len(straight) - 1)
        came_from: dict[Hex, Hex] = {}
        for tried, (cell, cost) in enumerate(self._search(start, goal, math.inf, came_from)):
            if tried == ENCLOSURE_CHECK_HEXES and (
                self.is_sealed_from(start, goal) or self._is_enclosed(goal, start)
            ):
                break
            if cell == goal:
                hexes = [goal]
                while hexes[-1] != start:
                    hexes.append(came_from[hexes[-1]])
                return Path(tuple(reversed(hexes)), cost)
        return None

    def is_sealed_from(self, start: Hex, goal: Hex) -> bool:
        """Whether there is certainly no way from one hex to another."""

        def leads(last: Hex, _feet: float, cell: Hex, _height: float) -> int | None:
            return self.step_cost(last, cell)

        return is_sealed(self.board, leads, lambda _: (0,), (start, 0), goal, (0,))

    def _is_enclosed(self, goal: Hex, start: Hex) -> bool:
        """Whether only a few hexes lead to the goal, and the start is not one of them.

        Unlike `is_sealed_from`, it finds a goal that foes surround.
        """
        found, queue = {goal}, [goal]
        for cell in queue:
            if cell == start or len(found) > ENCLOSURE_CHECK_HEXES:
                return False
            ways = [n for n in cell.neighbours() if n not in found and self.step_cost(n, cell)]
            found.update(ways)
            queue += ways
        return True

    def _search(
        self, start: Hex, goal: Hex | None, budget: float, came_from: dict[Hex, Hex]
    ) -> Iterator[tuple[Hex, int]]:
        """Searches by A*, or by Dijkstra without a goal. Of equal paths it takes the straightest.

        A step is queued as if it cost 1, and its real cost is computed only when it is dequeued.
        """
        reached: set[Hex] = set()
        queue = [(0, 0.0, 0, start, start, True)]
        while queue and len(reached) < SEARCH_LIMIT:
            guess, drift, cost, cell, last, is_priced = heapq.heappop(queue)
            if cell in reached or cost > budget:
                continue
            step = 1 if is_priced else self.step_cost(last, cell)
            if step is None:
                continue
            if step > 1:
                heapq.heappush(queue, (guess + step - 1, drift, cost + step - 1, cell, last, True))
                continue
            reached.add(cell)
            came_from[cell] = last
            yield cell, cost
            for ahead in cell.neighbours() if cost < budget else ():
                if ahead not in reached:
                    left, drift = heuristic(start, ahead, goal) if goal else (0, 0.0)
                    heapq.heappush(queue, (cost + 1 + left, drift, cost + 1, ahead, cell, False))


def heuristic(start: Hex, cell: Hex, goal: Hex) -> tuple[int, float]:
    """Returns the steps left, and a tie-break that favours progress and then the straight line."""
    left = cell.steps_to(goal)
    aside = (cell.q - start.q) * (goal.r - start.r) - (cell.r - start.r) * (goal.q - start.q)
    return left, left + abs(aside) * 1e-6
