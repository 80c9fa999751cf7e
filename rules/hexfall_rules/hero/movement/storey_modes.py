"""HERO's other modes of movement, on a map with floors or ladders."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import ClassVar

from msgspec.structs import replace

from hexfall_rules.board.board import Board, Crossing
from hexfall_rules.board.features import LEDGE
from hexfall_rules.board.heights import round_height, whole_hexes
from hexfall_rules.board.hexes import Hex, distance, ray, within
from hexfall_rules.board.movement.paths import Drop, Path, Place
from hexfall_rules.board.movement.storey_paths import StoreyFlyer, StoreyMover
from hexfall_rules.board.movement.storey_search import Step, path_through
from hexfall_rules.board.surfaces import (
    ceiling_over,
    floor_underfoot,
    has_face_beside,
    is_floor_between,
    level_beside,
    level_under,
    levels_in,
    standing_levels,
)
from hexfall_rules.hero.movement.terrain_modes import GROUND_DEF

LEAP_CLEARANCE = 1e-5
"""A leap must be higher than what it clears, and not only as high."""


@dataclass(frozen=True)
class StoreySwimmer(StoreyMover):
    def steps_into(self, start: Place, cell: Hex) -> Sequence[Step]:
        ground = self.board.ground_at(cell)
        steps = super().steps_into(start, cell) if ground.water else ()
        return [(end, 1) for end, _ in steps if end == ground.elevation]


@dataclass(frozen=True)
class StoreyLeaper(StoreyMover):
    """A path finder for a leap or a swing as high as `flying_at`.

    Each place on its path is the surface that the leaper is over.
    """

    keeps_level: ClassVar[bool] = False

    @property
    def apex(self) -> float:
        return self.flying_at or 0

    def steps_into(self, start: Place, cell: Hex) -> Sequence[Step]:
        board = self.board
        if cell not in board or board.elevation(cell) - self.apex >= LEDGE:
            return []
        room = min(self.apex, ceiling_over(board, *start).height - 1)
        steps = []
        for level in levels_in(board, cell):
            high = round_height(min(room, ceiling_over(board, cell, level).height - 1))
            # A leaper scrambles onto ground that is a little too high, but not onto a floor.
            floors = (p.height for p in (start, Place(cell, level)) if floor_underfoot(board, *p))
            grounds = (min(self.apex, board.elevation(each)) for each in (start.cell, cell))
            low = max(*grounds, *floors)
            tries = max(low, min(high, self.apex - LEAP_CLEARANCE)), low
            if low <= high and any(self._clears(start.cell, cell, up) for up in tries):
                steps.append((level, 1))
        return steps

    def _clears(self, start: Hex, cell: Hex, feet: float) -> bool:
        return self.is_open(Place(cell, feet)) and not self.board.walls_across(start, cell, feet)

    def climbs_from(self, start: Place) -> Sequence[Step]:
        return []

    def drops(self, path: Path) -> list[Drop]:
        """A leaper lands safely from as high as they can leap."""
        end = path.places[-1]
        beyond = self.feet - end.height - (self.apex - self.feet)
        return [self.drop_to(end, beyond)] if beyond >= LEDGE else []

    def heights_along(self, path: Path) -> tuple[float, ...]:
        lowest = min(self.feet, path.places[-1].height)
        return tuple(max(lowest, height) for height in super().heights_along(path))


@dataclass(frozen=True)
class IntangibleWalker(StoreyMover):
    """A path finder for a Desolid character, who passes through floors as through walls."""

    keeps_level: ClassVar[bool] = False

    def steps_into(self, start: Place, cell: Hex) -> Sequence[Step]:
        return [(level_beside(self.board, cell, start.height), 1)] if cell in self.board else []

    def climbs_from(self, start: Place) -> Sequence[Step]:
        levels = (level for level in levels_in(self.board, start.cell) if level != start.height)
        return [(level, whole_hexes(abs(level - start.height))) for level in levels]

    def drops(self, path: Path) -> list[Drop]:
        return []


@dataclass(frozen=True)
class IntangibleFlyer(StoreyFlyer):
    def steps_into(self, start: Place, cell: Hex) -> Sequence[Step]:
        return [(start.height, 1)] if cell in self.board else []

    def can_climb(self, start: Place, end: float) -> bool:
        return True


@dataclass(frozen=True)
class Teleporter(StoreyMover):
    """A path finder that goes straight to a surface, whatever lies between."""

    crosses_open_ground_evenly: ClassVar[bool] = False

    def _cost(self, place: Place) -> int:
        return distance(self.body.at, place.cell, place.height - self.feet)

    def places_in_reach(self, budget: int) -> dict[Place, int]:
        cells = (cell for cell in within(self.body.at, budget) if cell in self.board)
        places = (Place(cell, up) for cell in cells for up in standing_levels(self.board, cell))
        return {
            p: cost for p in places if (cost := self._cost(p)) <= budget and self.can_rest_at(p)
        }

    def path(self, stops: Sequence[Hex]) -> Path | None:
        at, to = self.body.at, stops[-1]
        ends = filter(self.can_rest_at, (Place(to, height) for height in self.ends_in(to)))
        if not (end := min(ends, key=lambda end: abs(end.height - self.feet), default=None)):
            return None
        line = islice(ray(at, to.minus(at)), at.steps_to(to) - 1) if to != at else ()
        way = (Place(cell, self.feet) for cell in (at, *(cells[0] for cells in line)))
        return path_through([*way, end], self._cost(end))

    def as_far_as_possible(self, planned: Path) -> Path:
        return (
            planned if self.can_rest_at(planned.places[-1]) else path_through(planned.places[:1], 0)
        )

    def drops(self, path: Path) -> list[Drop]:
        return []


@dataclass(frozen=True)
class StoreyClimber(StoreyMover):
    """A path finder for Clinging, to which every wall and cliff is a ladder."""

    keeps_level: ClassVar[bool] = False
    crosses_open_ground_evenly: ClassVar[bool] = False

    @property
    def start(self) -> Place:
        on_the_wall = Place(self.body.at, self.feet)
        return on_the_wall if self.has_hold(on_the_wall) else super().start

    def has_hold(self, place: Place) -> bool:
        cell, height = place
        # The foot of a wall is a hold too, though no face reaches as low as the ground.
        return super().has_hold(place) or has_face_beside(
            self.board, cell, max(height, self.board.elevation(cell) + 0.01)
        )

    def _ends(self, start: Place, cell: Hex) -> list[float]:
        ends, level = super()._ends(start, cell), Place(cell, start.height)
        is_along_the_face = start.height > self.board.elevation(cell) and self.has_hold(level)
        return [*ends, start.height] if is_along_the_face and start.height not in ends else ends

    def rungs(self, cell: Hex) -> set[float]:
        board = self.board
        steps = (board.walls_across(cell, other, self.start.height) for other in cell.neighbours())
        tops = {round_height(met.top) for walls in steps for met in walls}
        nearby = map(board.walls.__getitem__, board.wall_index.around(cell))
        tops.update(round_height(board.wall_top(wall, cell.centre)) for wall in nearby)
        return {*super().rungs(cell), *tops, self.preferred_height}

    def heights_in(self, cell: Hex) -> Iterable[float] | None:
        return None

    def is_supported(self, place: Place) -> bool:
        return super().is_supported(place) or has_face_beside(self.board, *place)

    def ends_in(self, cell: Hex) -> list[float]:
        """Somebody who is on a wall stays at that height if they can."""
        is_on_a_wall = not super().is_supported(Place(self.body.at, self.feet))
        if self.ends_at is None and is_on_a_wall and has_face_beside(self.board, cell, self.feet):
            return [self.feet]
        return super().ends_in(cell)

    def drops(self, path: Path) -> list[Drop]:
        steps = ((a.height - b.height, b) for a, b in pairwise(path.places) if a.cell != b.cell)
        return [self.drop_to(end, fall) for fall, end in steps if fall >= LEDGE]


@dataclass(frozen=True)
class StoreyTunneler(StoreyMover):
    """A path finder that digs through walls, raised ground, floors and ceilings."""

    keeps_level: ClassVar[bool] = False

    defense: int = 0

    def walls_across(self, start: Hex, end: Hex, feet: float) -> list[Crossing]:
        walls = super().walls_across(start, end, feet)
        return [met for met in walls if met.wall.defense > self.defense]

    def _is_buried(self, place: Place) -> bool:
        return self.board.elevation(place.cell) - place.height >= LEDGE

    def steps_into(self, start: Place, cell: Hex) -> Sequence[Step]:
        board, feet = self.board, start.height
        if cell in board and self._is_buried(Place(cell, feet)):
            is_free = not (
                self.crowd(cell)
                or board.object_at(cell)
                or self.walls_across(start.cell, cell, feet)
            )
            return [(feet, 1)] if is_free and self.defense >= GROUND_DEF else []
        steps = [(end, 1) for end, _ in super().steps_into(start, cell) if feet - end < LEDGE]
        ceiling = ceiling_over(board, *start)
        if ceiling.floor and ceiling.floor.floor.defense <= self.defense:
            # Up through the ceiling, and out of the hole onto the floor beside it.
            above = Place(start.cell, ceiling.height)
            outs = super().steps_into(above, cell) if self.is_open(above) else ()
            steps += ((end, 1 + whole_hexes(end - feet)) for end, _ in outs if end == above.height)
        return steps

    def climbs_from(self, start: Place) -> Sequence[Step]:
        spot = floor_underfoot(self.board, *start)
        if not spot or spot.floor.defense > self.defense:
            return []
        below = Place(start.cell, level_under(self.board, start.cell, start.height - 1e-5))
        is_open = self.is_open(below)
        return [(below.height, whole_hexes(start.height - below.height))] if is_open else []

    def heights_in(self, cell: Hex) -> Iterable[float] | None:
        return None

    def is_supported(self, place: Place) -> bool:
        return super().is_supported(place) or self._is_buried(place)

    def ends_in(self, cell: Hex) -> list[float]:
        is_buried = self._is_buried(Place(cell, self.start.height))
        return [self.start.height] if is_buried and self.ends_at is None else super().ends_in(cell)

    def dug(self, board: Board, path: Path) -> Board:
        """Returns the board with a hole in each wall, floor and raised hex on the path."""
        for start, end in pairwise(path.places):
            top = max(start.height, end.height)
            is_through = is_floor_between(
                board, start.cell, start.height, top if start.cell != end.cell else end.height
            )
            if is_through and (spot := floor_underfoot(board, start.cell, top)):
                board = board.with_damage_at(spot, 0)
            for met in (
                board.walls_across(start.cell, end.cell, top) if start.cell != end.cell else ()
            ):
                board = board.with_damage_at(met, 0) if met.wall.defense <= self.defense else board
        cut = {
            cell: replace(board.ground_at(cell), elevation=height)
            for cell, height in filter(self._is_buried, path.places)
        }
        return board.with_ground(cut) if cut else board
