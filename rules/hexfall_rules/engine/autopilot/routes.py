"""Finds a character's routes over a surveyed map, around whoever their side knows of."""

import heapq
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.paths import Mover, Place
from hexfall_rules.board.movement.storey_paths import StoreyMover
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.autopilot.survey import Graph, Survey
from hexfall_rules.engine.fight import Token

# A search that has tried this many places settles for the nearest of them.
SEARCH_LIMIT = 4000


class Stop(NamedTuple):
    place: Place
    cost: int
    before: "Stop | None" = None

    def way(self) -> list["Stop"]:
        """Returns each stop from the start to this one."""
        stops = [self]
        while before := stops[-1].before:
            stops.append(before)
        return stops[::-1]


class Routes:
    def __init__(
        self, context: AnyContext, survey: Survey, actor: Token, mover: Mover, climb: int = 0
    ) -> None:
        """`climb` is what a flyer pays for the change of height, on top of any route."""
        self.board, self._survey, self._mover, self._actor = context.board, survey, mover, actor
        self._climb = climb
        height = self.board.elevation(actor.at) if mover.flying_at is None else mover.flying_at
        start = mover.start if isinstance(mover, StoreyMover) else Place(actor.at, height)
        self.start = Stop(start, climb)
        self._others: dict[Hex, list[Token]] = {}
        for other in context.tokens.values():
            if other.id != actor.id:
                for cell in other.figure.hexes if other.size > 1 else (other.at,):
                    self._others.setdefault(cell, []).append(other)

    def can_stop_at(self, place: Place) -> bool:
        if isinstance(self._mover, StoreyMover):
            return self._mover.can_rest_at(place)
        if self._actor.size > 1 or type(self._mover) is not Mover:
            return self._mover.can_stop_at(place.cell)
        return place.cell not in self._others

    def is_beside_obstacle(self, place: Place, toward: Hex) -> bool:
        """Whether something that could give cover is in the next hex in a direction."""
        ahead = min(place.cell.neighbours(), key=lambda cell: math.dist(cell.centre, toward.centre))
        steps = self._graph(self._mover)(place)
        return not any(end.cell == ahead and cost == 1 for end, cost in steps)

    def around(self, budget: int) -> list[Stop]:
        """Returns where a move can end without opening a door, cheapest first."""
        stops = self._search(self._mover, None, 0, budget)
        return [stop for stop in stops if self.can_stop_at(stop.place) and not self.door_on(stop)]

    def to(
        self, goal: Hex, within: int, arrives: Callable[[Place], bool], budget: int
    ) -> Stop | None:
        """Returns the cheapest place in the budget that is near the goal and passes a test."""
        for stop in self._search(self._mover, goal, within, budget):
            if stop.place.cell.steps_to(goal) <= within and arrives(stop.place):
                return stop
        return None

    def toward(self, goal: Hex, within: int, arrives: Callable[[Place], bool]) -> tuple[Stop, bool]:
        """Returns a place that `arrives` accepts and True, or else the nearest and False."""
        nearest, least = self.start, self.start.place.cell.steps_to(goal)
        movers = [self._mover]
        if self._mover.flying_at is None and (self.board.has_storeys or not self.board.is_level):
            movers.append(replace(self._mover, will_drop=True))
        for mover in movers:
            for stop in self._search(mover, goal, within, math.inf):
                left = stop.place.cell.steps_to(goal)
                if left <= within and arrives(stop.place):
                    return stop, True
                if left < least and not mover.will_drop and self.can_stop_at(stop.place):
                    nearest, least = stop, left
        return nearest, False

    def door_on(self, stop: Stop) -> tuple[Stop, str] | None:
        """Returns the first closed door on the way to a stop, with the stop before it."""
        found, near = None, self._survey.hexes_by_doors
        while near and (before := stop.before):
            if before.place.cell in near and stop.place.cell in near:
                cell, height = before.place
                for met in self.board.walls_across(cell, stop.place.cell, height):
                    if met.wall.id in self._survey.doors:
                        found = before, met.wall.id
            stop = before
        return found

    def _graph(self, mover: Mover) -> Graph:
        """Only the GM's tokens know of secret doors."""
        return self._survey.graph(mover, knows_secrets=not self._actor.owner)

    def _is_blocked(self, place: Place) -> bool:
        return any(
            other.side != self._actor.side and other.figure.stands_in_way(self.board, place.height)
            for other in self._others[place.cell]
        )

    def _search(self, mover: Mover, goal: Hex | None, within: int, budget: float) -> Iterator[Stop]:
        """Searches by A*, or by Dijkstra without a goal."""
        steps, others = self._graph(mover), self._others
        best = {self.start.place: self._climb}
        queue, pushed, tried = [(0, 0, 0, self.start)], 0, 0
        while queue and tried < SEARCH_LIMIT:
            stop = heapq.heappop(queue)[3]
            if stop.cost > best[stop.place]:
                continue
            tried += 1
            yield stop
            for place, price in steps(stop.place):
                cost = stop.cost + price
                if cost >= best.get(place, math.inf):
                    continue
                left = max(0, place.cell.steps_to(goal) - within) if goal else 0
                if cost + left <= budget and not (place.cell in others and self._is_blocked(place)):
                    best[place], pushed = cost, pushed + 1
                    heapq.heappush(queue, (cost + left, left, pushed, Stop(place, cost, stop)))
