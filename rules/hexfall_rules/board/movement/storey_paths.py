"""Finds paths on a map with floors or ladders, on foot or through the air."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import ClassVar

from hexfall_rules.board.board import Board, Crossing
from hexfall_rules.board.features import EPSILON, LEDGE, LOW_WALL
from hexfall_rules.board.figures import Crowd, Figure
from hexfall_rules.board.heights import round_height, whole_hexes
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.height_reach import walkable_heights
from hexfall_rules.board.movement.paths import Drop, Mover, Path, Place
from hexfall_rules.board.movement.sealed_goals import is_sealed
from hexfall_rules.board.movement.storey_search import Step, cheapest_path, path_through, reachable
from hexfall_rules.board.surfaces import (
    ceiling_over,
    floor_underfoot,
    has_headroom,
    is_floor_between,
    level_beside,
    level_under,
    levels_in,
    standing_levels,
)


class _NoWayAtAll(Exception):
    """Ends a search whose goal cannot be reached even by a drop, so that no second one is made."""


@dataclass(frozen=True)
class StoreyMover(Mover):
    """A path finder for a walker. Other modes of movement extend it."""

    keeps_level: ClassVar[bool] = True
    crosses_open_ground_evenly: ClassVar[bool] = True
    """Whether it goes step by step, and alike in all open hexes that have the same floors."""

    ends_at: float | None = None
    """The height at which the move must end. With none, it ends on the cheapest surface."""

    @property
    def start(self) -> Place:
        """Where the path begins. A walker who is on top of an object comes down first."""
        return Place(self.body.at, level_under(self.board, self.body.at, self.feet))

    @property
    def feet(self) -> float:
        return round_height(self.body.feet(self.board))

    @property
    def preferred_height(self) -> float:
        return self.feet if self.ends_at is None else self.ends_at

    def steps_into(self, start: Place, cell: Hex) -> Sequence[Step]:
        board = self.board
        if cell not in board:
            return []
        is_in_the_open = not start.height and board.is_bare(start.cell) and board.is_bare(cell)
        if is_in_the_open and not (self.crowd(cell) or self.walls_across(start.cell, cell, 0)):
            return [(board.elevation(cell), 1)]  # most steps, and much quicker than what follows
        ends = self._ends(start, cell)
        return [(end, cost) for end in ends if (cost := self._price(start, Place(cell, end)))]

    def _ends(self, start: Place, cell: Hex) -> list[float]:
        """Returns the heights at which a step into a hex could end, obstacles aside."""
        board, feet = self.board, start.height
        levels = levels_in(board, cell)
        if levels == [feet] and start.cell not in board.floor_index:  # level ground in the open
            return levels
        if near := [level for level in levels if abs(level - feet) < LEDGE]:
            return [
                level
                for level in near
                if not is_floor_between(board, start.cell, feet, max(feet, level))
            ]
        if self.has_hold(Place(cell, feet)):
            return [feet]
        return [level for level in levels if level < feet][-1:] if self.will_drop else []

    def _price(self, start: Place, end: Place) -> int | None:
        board = self.board
        if not self.is_open(end):
            return None
        ground = board.ground_at(end.cell)
        is_on_ground = end.height == ground.elevation
        cost = ground.cost if is_on_ground else 1
        # A step up onto a floor passes over the wall that the floor rests on.
        feet = start.height if is_on_ground else max(start.height, end.height)
        if walls := self.walls_across(start.cell, end.cell, feet):
            return cost + 1 if all(self._is_low(met, start.cell, feet) for met in walls) else None
        return cost

    def walls_across(self, start: Hex, end: Hex, feet: float) -> list[Crossing]:
        return self.board.walls_across(start, end, feet)

    def _is_low(self, met: Crossing, cell: Hex, feet: float) -> bool:
        """Whether a wall can be climbed over. On a floor, only the part above it counts."""
        legs, height = self.body.changed_height or 1, met.wall.height
        if floor_underfoot(self.board, cell, feet):
            height = min(height, round_height(met.top - feet))
        return height <= LOW_WALL * legs and met.top - feet < LEDGE * max(1, legs)

    def is_open(self, place: Place) -> bool:
        """Whether a place has headroom, and no object or foe in the way."""
        board, (cell, feet) = self.board, place
        if not has_headroom(board, cell, feet) or board.object_at(cell, feet):
            return False
        for other in self.crowd(cell):
            is_foe = other.id != self.body.id and other.side != self.body.side
            if is_foe and other.stands_in_way(board, feet):
                return False
        return True

    def has_hold(self, place: Place) -> bool:
        """Whether the mover can climb at this place."""
        return any(
            low - EPSILON <= place.height <= high + EPSILON
            for low, high in self._ladders(place.cell)
        )

    def _ladders(self, cell: Hex) -> list[tuple[float, float]]:
        board = self.board
        ladders = map(board.objects.__getitem__, board.ladders.get(cell, ()))
        return [
            (board.base_of(each, cell), round_height(board.top_of(each, cell)))
            for each in ladders
            if not each.broken
        ]

    def rungs(self, cell: Hex) -> set[float]:
        """Returns the heights at which it is worth leaving a climb in this hex."""
        around = (
            level for each in (cell, *cell.neighbours()) for level in levels_in(self.board, each)
        )
        return {*around, *(top for _, top in self._ladders(cell))}

    def climbs_from(self, start: Place) -> Sequence[Step]:
        cell, feet = start
        if not self.has_hold(start):
            return []
        return [
            (end, whole_hexes(abs(end - feet)))
            for end in self.rungs(cell) - {feet}
            if self._has_holds(cell, feet, end) and self.can_climb(start, end)
        ]

    def _has_holds(self, cell: Hex, one: float, other: float) -> bool:
        low, high = sorted((one, other))
        heights = (min(high, low + step) for step in range(whole_hexes(high - low), -1, -1))
        return all(self.has_hold(Place(cell, height)) for height in heights)

    def can_climb(self, start: Place, end: float) -> bool:
        """Whether nothing is in the way of going straight up or down."""
        cell, board = start.cell, self.board
        is_buried = end < board.elevation(cell) - EPSILON
        return not (is_buried or is_floor_between(board, cell, start.height, end)) and self.is_open(
            Place(cell, end)
        )

    def heights_in(self, cell: Hex) -> Iterable[float] | None:
        ladders = self.board.ladders
        if cell not in ladders:
            return levels_in(self.board, cell)
        # A climber can cross from one ladder to the next, at the height of any of their rungs.
        is_one_of_several = any(each in ladders for each in cell.neighbours())
        return set().union(*map(self.rungs, ladders if is_one_of_several else [cell]))

    def is_supported(self, place: Place) -> bool:
        """Whether the mover could stay at a place's height."""
        return place.height == level_under(self.board, *place)

    def can_rest_at(self, place: Place) -> bool:
        board, body, (cell, feet) = self.board, self.body, place
        if not feet and board.is_bare(cell):
            return not self.is_taken(place, body)
        if not self.is_supported(place) or not has_headroom(board, cell, feet):
            return False
        return not board.object_at(cell, feet) and not self.is_taken(place, body)

    def is_taken(self, place: Place, body: Figure) -> bool:
        """Whether another character is too near a place for the body to end there."""
        for cell in [place.cell] if body.size == 1 else body._replace(at=place.cell).hexes:
            for other in self.crowd(cell):
                if other.id != body.id and other.crowds(self.board, place.height, body.size):
                    return True
        return False

    def level_with(self, cell: Hex) -> Place:
        """Returns the place in a hex to which the mover would come from their own height."""
        return Place(cell, level_beside(self.board, cell, self.feet))

    def can_stop_at(self, cell: Hex) -> bool:
        return self.can_rest_at(self.level_with(cell))

    def step_cost(self, start: Hex, end: Hex) -> int | None:
        steps = self.steps_into(self.level_with(start), end)
        return min((cost for _, cost in steps), default=None)

    def places_in_reach(self, budget: int) -> dict[Place, int]:
        """Returns each place where a move of this many hexes can end, with its cost."""
        found = reachable(self, self.start, budget)
        return {place: cost for place, cost in found.items() if self.can_rest_at(place)}

    def reach(self, budget: int) -> dict[Hex, int]:
        return cheapest_by_hex(self.places_in_reach(budget))

    def ends_in(self, cell: Hex) -> list[float]:
        """Returns the heights at which a move to this hex could end, if nobody were there."""
        return standing_levels(self.board, cell) if self.ends_at is None else [self.ends_at]

    def path(self, stops: Sequence[Hex]) -> Path | None:
        ends = [end for end in self.ends_in(stops[-1]) if self.can_rest_at(Place(stops[-1], end))]
        if not ends:
            return None
        try:
            path = self._cheapest(stops, ends)
            if path or self.will_drop or self.flying_at is not None:
                return path
            return replace(self, will_drop=True)._cheapest(stops, ends)
        except _NoWayAtAll:
            return None

    def _cheapest(self, stops: Sequence[Hex], ends: Sequence[float]) -> Path | None:
        start = self.start
        # The other modes of movement have their own ways up and down.
        if start.height not in ends and type(self) is StoreyMover:
            low, high = walkable_heights(self.board, start.height)
            if not any(end <= high and (end >= low or self.will_drop) for end in ends):
                return None
        return cheapest_path(self, start, stops, ends)

    def should_give_up(self, stops: Sequence[Hex], ends: Sequence[float]) -> bool:
        if replace(self, will_drop=True).is_cut_off(stops, ends):
            raise _NoWayAtAll
        return not self.will_drop and self.is_cut_off(stops, ends)

    def is_cut_off(self, stops: Sequence[Hex], ends: Sequence[float]) -> bool:
        """Whether there is certainly no way to one of the stops."""
        if self.heights_in(stops[-1]) is None:
            return False

        @cache
        def heights(cell: Hex) -> Iterable[float]:
            return self.heights_in(cell) or ()

        def leads(start: Hex, feet: float, cell: Hex, height: float) -> bool:
            if start != cell and height - feet >= LEDGE and self.keeps_level:
                return False
            return self.cost_between(Place(start, feet), Place(cell, height)) is not None

        goals = [*((cell, heights(cell)) for cell in stops[:-1]), (stops[-1], ends)]
        return any(is_sealed(self.board, leads, heights, self.start, *goal) for goal in goals)

    def as_far_as_possible(self, planned: Path) -> Path:
        mover, places = replace(self, will_drop=True), planned.places
        done, total, hexes = (1, 0), 0, 1
        for count, (start, end) in enumerate(pairwise(places), start=2):
            hexes += start.cell != end.cell
            cost = mover.cost_between(start, end)
            if cost is None or (total := total + cost) > planned.cost or hexes > len(planned.hexes):
                break
            if self.can_rest_at(end):
                done = count, total
        return path_through(places[: done[0]], done[1])

    def cost_between(self, start: Place, end: Place) -> int | None:
        is_climb = start.cell == end.cell
        steps = self.climbs_from(start) if is_climb else self.steps_into(start, end.cell)
        return dict(steps).get(end.height)

    def drops(self, path: Path) -> list[Drop]:
        steps = [(self.feet, path.places[0])]
        steps += [(a.height, b) for a, b in pairwise(path.places) if a.cell != b.cell]
        return [
            self.drop_to(end, high - end.height)
            for high, end in steps
            if high - end.height >= LEDGE
        ]

    def drop_to(self, place: Place, height: float) -> Drop:
        return Drop(round_height(height), floor_underfoot(self.board, *place))

    def heights_along(self, path: Path) -> tuple[float, ...]:
        """Returns the height at which the mover leaves each hex of a path."""
        leaving = [a.height for a, b in pairwise(path.places) if a.cell != b.cell]
        return (*leaving, path.places[-1].height)


@dataclass(frozen=True)
class StoreyFlyer(StoreyMover):
    """A path finder for a flyer, who changes height toward `ends_at` wherever there is room.

    The route charges for the height, so climbs cost nothing here.
    """

    @property
    def start(self) -> Place:
        return Place(self.body.at, self.feet)

    @property
    def preferred_height(self) -> float:
        """A flyer climbs first and descends last."""
        return max(self.feet, super().preferred_height)

    def steps_into(self, start: Place, cell: Hex) -> Sequence[Step]:
        board, feet = self.board, start.height
        if cell not in board or board.elevation(cell) - feet >= LEDGE:
            return []
        if not self.is_open(Place(cell, feet)):
            return []
        walls = board.walls_across(start.cell, cell, feet)
        if all(self._is_low(met, start.cell, feet) for met in walls):
            return [(feet, 2 if walls else 1)]
        return []

    def climbs_from(self, start: Place) -> Sequence[Step]:
        cell, feet = start
        if self.ends_at is None or self.ends_at == feet:
            return []
        low, high = sorted((feet, self.ends_at))
        under_ceiling = round_height(ceiling_over(self.board, cell, feet).height - 1)
        ends = {self.ends_at, under_ceiling, *self.rungs(cell)} - {feet}
        return [(end, 0) for end in ends if low <= end <= high and self.can_climb(start, end)]

    def cost_between(self, start: Place, end: Place) -> int | None:
        if start.cell == end.cell:
            return 0 if self.can_climb(start, end.height) else None
        return super().cost_between(start, end)

    def heights_in(self, cell: Hex) -> Iterable[float] | None:
        return [self.feet] if self.ends_at in (None, self.feet) else None

    def is_supported(self, place: Place) -> bool:
        return True

    def level_with(self, cell: Hex) -> Place:
        return Place(cell, max(self.feet, level_beside(self.board, cell, self.feet)))

    def ends_in(self, cell: Hex) -> list[float]:
        return [self.feet if self.ends_at is None else self.ends_at]

    def drops(self, path: Path) -> list[Drop]:
        return []


def cheapest_by_hex(costs: dict[Place, int]) -> dict[Hex, int]:
    found: dict[Hex, int] = {}
    for (cell, _), cost in costs.items():
        found[cell] = min(cost, found.get(cell, cost))
    return found


def path_finder(
    board: Board,
    crowd: Crowd,
    body: Figure,
    flying_at: float | None = None,
    has_storeys: bool = False,
) -> Mover:
    """Returns the path finder for a walker or a flyer.

    `has_storeys` is for a seat's own copy of a map, which may lack floors that are really there.
    """
    if not (has_storeys or board.has_storeys):
        return Mover(board, crowd, body, flying_at)
    return (StoreyMover if flying_at is None else StoreyFlyer)(board, crowd, body, flying_at)
