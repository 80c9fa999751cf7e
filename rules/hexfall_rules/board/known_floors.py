"""A player's own copy of the floors, which has only the hexes of each that they have seen."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.cell_mask import Flags, Numbers
from hexfall_rules.board.features import Floor
from hexfall_rules.board.hexes import Hex

Sees = Callable[[Numbers, Numbers, Numbers], Flags]
"""Returns whether each of many points, given by x, y and height, is in view."""


class _Tiles(NamedTuple):
    """Every hex of every floor."""

    ids: list[str]
    cells: list[Hex]
    points: Numbers

    def in_view(self, sees: Sees) -> dict[str, set[Hex]]:
        found: dict[str, set[Hex]] = {}
        xs, ys, heights = self.points
        for row in np.flatnonzero(sees(xs, ys, heights)).tolist():
            found.setdefault(self.ids[row], set()).add(self.cells[row])
        return found


def _tiles(floors: list[Floor]) -> _Tiles:
    tiles = [(floor, cell) for floor in floors for cell in floor.hexes]
    points = np.array([(*cell.centre, floor.elevation) for floor, cell in tiles], float)
    return _Tiles(
        [floor.id for floor, _ in tiles],
        [cell for _, cell in tiles],
        points.reshape(-1, 3).T.copy(),
    )


def _all_tiles(board: Board) -> tuple[_Tiles, dict[str, set[Hex]]]:
    floors = list(board.floors.values())
    return _tiles(floors), {floor.id: set(floor.hexes) for floor in floors}


def update_known_floors(known_map: Board, board: Board, sees: Sees) -> Board:
    """Returns the known map with each hex of floor in view as it now is."""
    tiles, hexes = board.derived(_all_tiles)
    floors = dict(known_map.floors)
    gone = [
        part
        for old in floors.values()
        if (part := _missing_part(old, board.floors.get(old.id), hexes.get(old.id, set()))).hexes
    ]
    for key, cells in _tiles(gone).in_view(sees).items() if gone else ():
        floors[key] = floors[key].with_hexes(
            cell for cell in floors[key].hexes if cell not in cells
        )
    for key, cells in tiles.in_view(sees).items():
        floors[key] = _known_part(board.floors[key], floors.get(key), cells)
    # In the map's own order, which decides between two floors in one place.
    floors = {
        key: floors[key] for key in board.floors | floors if key in floors and floors[key].hexes
    }
    return known_map if floors == known_map.floors else known_map.with_new_floors(floors)


def _missing_part(old: Floor, now: Floor | None, hexes: set[Hex]) -> Floor:
    """Returns the part of a remembered floor that is no longer there."""
    if not now or now.elevation != old.elevation:
        return old
    return replace(
        old,
        hexes=() if hexes.issuperset(old.hexes) else tuple(c for c in old.hexes if c not in hexes),
    )


def _known_part(floor: Floor, old: Floor | None, seen: set[Hex]) -> Floor:
    if not old or old.elevation != floor.elevation:
        old = replace(floor, hexes=(), worn={})
    worn = {key: left for key, left in old.worn.items() if Hex.from_key(key) not in seen}
    worn |= {key: left for key, left in floor.worn.items() if Hex.from_key(key) in seen}
    return replace(floor, hexes=(*old.hexes, *sorted(seen.difference(old.hexes))), worn=worn)
