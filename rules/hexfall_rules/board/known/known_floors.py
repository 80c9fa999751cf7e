"""A player's own copy of the floors, which has only the hexes of each that they have seen."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import LEDGE, Floor
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.sight.cell_mask import Flags
from hexfall_rules.board.sight.rays import Codes, centres_of, codes_of, is_among
from hexfall_rules.board.sight.regions import Region, held_by_any
from hexfall_rules.board.sight.spots import Spots


class _Hexes(NamedTuple):
    """A floor's hexes as arrays."""

    cells: tuple[Hex, ...]
    codes: Codes

    @classmethod
    def of(cls, cells: tuple[Hex, ...], earlier: "_Hexes | None") -> "_Hexes":
        """A known floor gains a few hexes at each step, so only those are converted."""
        if earlier and earlier.cells is cells:
            return earlier
        if earlier and cells[: len(earlier.cells)] == earlier.cells:
            codes = np.concatenate([earlier.codes, codes_of(cells[len(earlier.cells) :])])
        else:
            codes = codes_of(cells)
        return cls(cells, codes)

    def not_in(self, codes: Codes) -> Flags:
        return ~is_among(self.codes, np.sort(codes))

    def spots(self, elevation: float) -> Spots:
        heights = np.full(len(self.codes), elevation, float)
        return Spots(*centres_of(self.codes), heights, heights)

    def chosen(self, flags: Flags) -> set[Hex]:
        return {self.cells[row] for row in np.flatnonzero(flags).tolist()}


def _hexes_by_floor(board: Board, earlier: dict[str, _Hexes] | None) -> dict[str, _Hexes]:
    were = earlier or {}
    return {key: _Hexes.of(floor.hexes, were.get(key)) for key, floor in board.floors.items()}


def outdated_floors(known_map: Board, board: Board) -> Iterator[str]:
    """Yields the ids of remembered floors that have since lost hexes, or moved."""
    known = known_map.derived_from_earlier(_hexes_by_floor)
    for key, old in known_map.floors.items():
        if not is_among(known[key].codes, np.sort(_still_there(old, board))).all():
            yield key


def _still_there(old: Floor, board: Board) -> Codes:
    if (now := board.floors.get(old.id)) and now.elevation == old.elevation:
        return board.derived_from_earlier(_hexes_by_floor)[old.id].codes
    return codes_of(())


def floor_spots(board: Board) -> list[Spots]:
    """Returns the hexes of each floor."""
    by_floor = board.derived_from_earlier(_hexes_by_floor)
    return [by_floor[key].spots(floor.elevation) for key, floor in board.floors.items()]


def unknown_hexes(known_map: Board, board: Board) -> Iterator[Flags]:
    """Yields, for each floor, which of its hexes are not remembered as they are."""
    for key, floor in board.floors.items():
        known = known_map.derived_from_earlier(_hexes_by_floor).get(key)
        remembered = _remembered(floor, known_map.floors.get(key), known)
        yield board.derived_from_earlier(_hexes_by_floor)[key].not_in(remembered)


def update_known_floors(
    known_map: Board,
    board: Board,
    views: Sequence[Region],
    gone: Collection[str],
    seen: Sequence[Flags],
) -> Board:
    """Returns the known map less the lost hexes in view, with each floor's `seen` ones added."""
    floors = dict(known_map.floors)
    for key, old in known_map.floors.items():
        if key in gone:
            hexes = known_map.derived_from_earlier(_hexes_by_floor)[key]
            missing = hexes.not_in(_still_there(old, board))
            if lost := hexes.chosen(held_by_any(views, hexes.spots(old.elevation), missing)):
                floors[key] = old.with_hexes(cell for cell in old.hexes if cell not in lost)
    for (key, floor), flags in zip(board.floors.items(), seen, strict=True):
        if found := board.derived_from_earlier(_hexes_by_floor)[key].chosen(flags):
            floors[key] = _known_part(floor, floors.get(key), found)
    floors = _in_order(floors, board)
    return known_map if floors == known_map.floors else known_map.with_new_floors(floors)


def with_floors_underfoot(known_map: Board, board: Board, figures: Iterable[Figure]) -> Board:
    """Returns the known map with the floor that each figure stands on, or could step onto.

    Those are felt, and need no light.
    """
    felt: dict[str, set[Hex]] = {}
    for figure in figures:
        feet = figure.feet(board)
        for cell in (figure.at, *figure.at.neighbours()):
            for level, key in board.floor_index.get(cell, {}).items():
                is_new = abs(level - feet) < LEDGE and level not in known_map.floor_index.get(
                    cell, ()
                )
                if is_new and (cell == figure.at or not board.walls_across(figure.at, cell, feet)):
                    felt.setdefault(key, set()).add(cell)
    if not felt:
        return known_map
    floors = known_map.floors | {
        key: _known_part(board.floors[key], known_map.floors.get(key), cells)
        for key, cells in felt.items()
    }
    return known_map.with_new_floors(_in_order(floors, board))


def _in_order(floors: dict[str, Floor], board: Board) -> dict[str, Floor]:
    """Returns floors in the map's own order, which decides between two in one place."""
    return {
        key: floors[key] for key in board.floors | floors if key in floors and floors[key].hexes
    }


def _remembered(floor: Floor, old: Floor | None, hexes: _Hexes | None) -> Codes:
    """Returns the hexes of a floor that are remembered as they are."""
    if not (old and hexes) or replace(old, hexes=floor.hexes, worn=floor.worn) != floor:
        return codes_of(())
    changed = tuple(Hex.from_key(key) for key, _ in floor.worn.items() ^ old.worn.items())
    return np.setdiff1d(hexes.codes, codes_of(changed)) if changed else hexes.codes


def _known_part(floor: Floor, old: Floor | None, seen: set[Hex]) -> Floor:
    if not old or old.elevation != floor.elevation:
        old = replace(floor, hexes=(), worn={})
    worn = {key: left for key, left in old.worn.items() if Hex.from_key(key) not in seen}
    worn |= {key: left for key, left in floor.worn.items() if Hex.from_key(key) in seen}
    return replace(floor, hexes=(*old.hexes, *sorted(seen.difference(old.hexes))), worn=worn)
