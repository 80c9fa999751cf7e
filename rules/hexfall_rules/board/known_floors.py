"""A player's own copy of the floors, which has only the hexes of each that they have seen."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hexfall_rules.board.board import Board, Figure
from hexfall_rules.board.cell_mask import Numbers
from hexfall_rules.board.features import LEDGE, Floor
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.rays import Codes, centres_of, codes_of, is_among
from hexfall_rules.board.regions import Region, held_by_any


class _Hexes(NamedTuple):
    """A floor's hexes as arrays."""

    cells: tuple[Hex, ...]
    codes: Codes
    xs: Numbers
    ys: Numbers

    @classmethod
    def of(cls, cells: tuple[Hex, ...], earlier: "_Hexes | None") -> "_Hexes":
        """A known floor gains a few hexes at each step, so only those are converted."""
        if earlier and earlier.cells is cells:
            return earlier
        if earlier and cells[: len(earlier.cells)] == earlier.cells:
            codes = np.concatenate([earlier.codes, codes_of(cells[len(earlier.cells) :])])
        else:
            codes = codes_of(cells)
        return cls(cells, codes, *centres_of(codes))

    def rows_not_in(self, codes: Codes) -> Codes:
        return np.flatnonzero(~is_among(self.codes, np.sort(codes)))


def _in_view(
    views: Sequence[Region], asked: Sequence[tuple[Floor, _Hexes, Codes]]
) -> Iterator[tuple[Floor, set[Hex]]]:
    """Yields each floor of which some of the chosen rows are in view. All are tested at once."""
    if not asked:
        return
    xs = np.concatenate([hexes.xs[rows] for _, hexes, rows in asked])
    ys = np.concatenate([hexes.ys[rows] for _, hexes, rows in asked])
    counts = np.array([len(rows) for _, _, rows in asked])
    heights = np.array([floor.elevation for floor, _, _ in asked], float).repeat(counts)
    seen = held_by_any(views, xs, ys, heights, heights)
    for (floor, hexes, rows), end in zip(asked, counts.cumsum().tolist(), strict=True):
        if found := rows[seen[end - len(rows) : end]].tolist():
            yield floor, {hexes.cells[row] for row in found}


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


def update_known_floors(
    known_map: Board, board: Board, views: Sequence[Region], gone: Collection[str]
) -> Board:
    """Returns the known map with each hex of floor in view as it now is."""
    floors, known = dict(known_map.floors), known_map.derived_from_earlier(_hexes_by_floor)
    missing = [
        (old, known[key], known[key].rows_not_in(_still_there(old, board)))
        for key, old in floors.items()
        if key in gone
    ]
    for old, lost in _in_view(views, missing):
        floors[old.id] = old.with_hexes(cell for cell in old.hexes if cell not in lost)
    unknown = []
    for key, hexes in board.derived_from_earlier(_hexes_by_floor).items():
        floor = board.floors[key]
        if any(view.spans(floor.elevation) for view in views):
            remembered = _remembered(floor, known_map.floors.get(key), known.get(key))
            unknown.append((floor, hexes, hexes.rows_not_in(remembered)))
    for floor, seen in _in_view(views, unknown):
        floors[floor.id] = _known_part(floor, floors.get(floor.id), seen)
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
