"""The floors and the ground of a map as cells, so that fog can be kept for each storey."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import EPSILON
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.sight.cell_mask import (
    CellGrid,
    CellMask,
    Flags,
    Level,
    Numbers,
    cell_indexes,
)
from hexfall_rules.board.sight.rays import Codes, centres_of, codes_of, opaque_floors
from hexfall_rules.board.surfaces import support_under

# The cells that a hex overlaps, and those with one more around them, from its centre cell.
_TOUCHED = [*((x, y) for x in range(-2, 3) for y in range(-2, 3)), (0, -3), (0, 3)]
_WITH_MARGIN = [(x, y) for x in range(-3, 4) for y in range(-3, 4)]


class Storey(NamedTuple):
    """All of the floors at one elevation."""

    extent: CellGrid
    """It has a margin, since a room's straight walls do not follow its hexes."""
    laid: CellGrid
    """The same with no margin."""
    opaque: CellGrid


def storeys_of(board: Board) -> dict[float, Storey]:
    """Returns the storeys by elevation, lowest first. Use it through `Board.derived`."""
    hexes: dict[float, list[Codes]] = {level: [] for level in board.floor_levels}
    for floor in board.floors.values():
        hexes[floor.level].append(codes_of(floor.hexes))
    opaque = board.derived(opaque_floors)
    storeys = {}
    for level, parts in hexes.items():
        codes = np.concatenate(parts)
        laid = _grid(codes, _TOUCHED)
        solid = laid if len(codes) == len(opaque[level]) else _grid(opaque[level], _TOUCHED)
        storeys[level] = Storey(_grid(codes, _WITH_MARGIN), laid, solid)
    return storeys


def terraces_of(board: Board) -> dict[float, CellGrid]:
    """Returns the ground at each elevation other than 0. Use it through `Board.derived`."""
    hexes: dict[float, list[Hex]] = {}
    for key, ground in board.ground.items():
        if ground.elevation:
            hexes.setdefault(ground.elevation, []).append(Hex.from_key(key))
    return {height: _grid(codes_of(tuple(cells)), _TOUCHED) for height, cells in hexes.items()}


def _grid(codes: Codes, stamp: list[tuple[int, int]]) -> CellGrid:
    if not len(codes):
        return CellGrid.of({})
    columns, rows = cell_indexes(*centres_of(codes))
    left, top = int(columns.min()) - 3, int(rows.min()) - 3
    height, width = rows.max() + 4 - top, columns.max() + 4 - left
    cells = np.zeros(height * width, bool)
    centres = (rows - top) * width + columns - left
    for x, y in stamp:
        cells[centres + (y * width + x)] = True
    return CellGrid(left, top, cells.reshape(height, width))


def level_at(board: Board, cell: Hex, height: float) -> Level:
    """Returns the level of the surface under a spot, whose fog is that spot's fog."""
    if not board.floors:
        return None
    under = support_under(board, cell, height, with_objects=False)
    return under.height if under.floor else None


def by_level(
    board: Board, xs: Numbers, ys: Numbers, lows: Numbers
) -> Iterator[tuple[Level, Flags]]:
    """Yields levels, each with which of many spots have it as the highest at or under them."""
    rest = np.ones(len(xs), bool)
    for level, storey in reversed(board.derived(storeys_of).items()):
        if (on_it := rest & (lows > level - 1e-6)).any():
            on_it &= storey.extent.holds(xs, ys)
            rest &= ~on_it
            yield level, on_it
    yield None, rest


def spread_over_storeys(board: Board, patch: CellGrid, height: float | None) -> CellMask:
    """Returns the surfaces in a patch that show from a height. With none, it is all of them."""
    area: CellMask = {}
    rims = np.zeros_like(patch.cells)
    for level, storey in reversed(board.derived(storeys_of).items()):
        if height is None or level < height + EPSILON:
            extent, opaque = storey.extent.over(patch), storey.opaque.over(patch)
            area |= patch.only(opaque | (extent & ~rims)).area(level)
            if height is not None:
                # The margin around a building belongs to its highest storey alone.
                patch, rims = patch.only(~opaque), rims | (extent & ~storey.laid.over(patch))
    return area | patch.area()
