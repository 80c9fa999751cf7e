"""A player's own copy of the floors, which has only the hexes of each that they have seen."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.cell_mask import Numbers
from hexfall_rules.board.features import Floor
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.rays import centres_of, codes_of
from hexfall_rules.board.regions import Region


class _Hexes(NamedTuple):
    cells: tuple[Hex, ...]
    xs: Numbers
    ys: Numbers

    @classmethod
    def of(cls, cells: tuple[Hex, ...]) -> "_Hexes":
        return cls(cells, *centres_of(codes_of(cells)))

    def in_view(
        self, height: float, views: Sequence[Region], is_wanted: Callable[[Hex], bool]
    ) -> set[Hex]:
        if not (views := [view for view in views if view.spans(height)]):
            return set()
        near = reduce(np.logical_or, (view.may_hold(self.xs, self.ys) for view in views))
        if not (rows := [row for row in near.nonzero()[0].tolist() if is_wanted(self.cells[row])]):
            return set()
        xs, ys, heights = self.xs[rows], self.ys[rows], np.full(len(rows), float(height))
        seen = np.zeros(len(rows), bool)
        for view in views:
            seen |= view.holds(xs, ys, heights, heights, ~seen)
        return {self.cells[rows[index]] for index in seen.nonzero()[0].tolist()}


def _hexes_by_floor(board: Board) -> dict[str, _Hexes]:
    return {key: _Hexes.of(floor.hexes) for key, floor in board.floors.items()}


def outdated_floors(known_map: Board, board: Board) -> Iterator[str]:
    """Yields the ids of remembered floors that have since lost hexes, or moved."""
    return (key for key, old in known_map.floors.items() if _missing_hexes(old, board))


def _missing_hexes(old: Floor, board: Board) -> set[Hex]:
    now = board.floors.get(old.id)
    return set(old.hexes).difference(now.hexes if now and now.elevation == old.elevation else ())


def update_known_floors(
    known_map: Board, board: Board, views: Sequence[Region], gone: Collection[str]
) -> Board:
    """Returns the known map with each hex of floor in view as it now is."""
    floors = dict(known_map.floors)
    for old in [old for key, old in floors.items() if key in gone]:
        is_missing = _missing_hexes(old, board).__contains__
        if lost := _Hexes.of(old.hexes).in_view(old.elevation, views, is_missing):
            floors[old.id] = old.with_hexes(cell for cell in old.hexes if cell not in lost)
    for key, hexes in board.derived(_hexes_by_floor).items():
        floor = board.floors[key]
        if seen := hexes.in_view(floor.elevation, views, _news_of(floor, known_map)):
            floors[key] = _known_part(floor, floors.get(key), seen)
    # In the map's own order, which decides between two floors in one place.
    order = (key for key in board.floors | floors if key in floors)
    floors = {key: floors[key] for key in order if floors[key].hexes}
    return known_map if floors == known_map.floors else known_map.with_new_floors(floors)


def _news_of(floor: Floor, known_map: Board) -> Callable[[Hex], bool]:
    """Returns a test of whether a hex of a floor is not remembered as it is."""
    old = known_map.floors.get(floor.id)
    if not old or replace(old, hexes=floor.hexes, worn=floor.worn) != floor:
        return lambda _: True
    changed = {Hex.from_key(key) for key, _ in floor.worn.items() ^ old.worn.items()}
    index, level = known_map.floor_index, round(floor.elevation, 6)
    return lambda cell: cell not in index or index[cell].get(level) != floor.id or cell in changed


def _known_part(floor: Floor, old: Floor | None, seen: set[Hex]) -> Floor:
    if not old or old.elevation != floor.elevation:
        old = replace(floor, hexes=(), worn={})
    worn = {key: left for key, left in old.worn.items() if Hex.from_key(key) not in seen}
    worn |= {key: left for key, left in floor.worn.items() if Hex.from_key(key) in seen}
    return replace(floor, hexes=(*old.hexes, *sorted(seen.difference(old.hexes))), worn=worn)
