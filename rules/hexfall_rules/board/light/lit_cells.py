"""Answers which cells and spots some lights reach."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import LEDGE
from hexfall_rules.board.hexes import Point
from hexfall_rules.board.light.lit_ground import GROUND, LitGround, level_key, merged
from hexfall_rules.board.sight.cell_mask import CellGrid, Flags, Indexes, Numbers, bounding_box
from hexfall_rules.board.sight.spots import Spots
from hexfall_rules.board.sight.storey_cells import by_level

# How far above a floor the foot of a thing on it may be given.
FOOTING = 0.1


class _LitSpots(NamedTuple):
    """The spots that are lit from some side. A ceiling is lit by the room under it."""

    rows: Indexes
    ceilings: Numbers
    """The height of each that is flat, and so a ceiling to an eye below it."""
    from_above: Flags
    from_below: Flags


class LitCells:
    """What one carried light reaches, or all of a map's own lights."""

    def __init__(self, board: Board, masks: LitGround) -> None:
        self._board, self.masks = board, masks
        self._lit_spots = WeakKeyDictionary[Spots, _LitSpots]()

    @cached_property
    def _grids(self) -> dict[str, CellGrid]:
        return {key: CellGrid.of(mask) for key, mask in self.masks.items()}

    @cached_property
    def box(self) -> tuple[Point, Point]:
        return bounding_box({key: b"" for mask in self.masks.values() for key in mask})

    def grids_at(self, height: float) -> list[CellGrid]:
        """Returns the lit cells of the surfaces at one height."""
        keys = self._board.derived(_surface_finder)(height)
        return [self._grids[key] for key in keys if key in self.masks]

    def rows_lit(self, spots: Spots, eye_height: float) -> Indexes:
        """Returns the spots that are lit on the side that an eye at this height sees."""
        if (lit := self._lit_spots.get(spots)) is None:
            lit = self._lit_spots[spots] = self._test(spots)
        return lit.rows[np.where(lit.ceilings > eye_height, lit.from_below, lit.from_above)]

    def _test(self, spots: Spots) -> _LitSpots:
        (left, top), (right, bottom) = self.box
        xs, ys = spots.xs, spots.ys
        rows = np.flatnonzero((xs > left) & (xs < right) & (ys > top) & (ys < bottom))
        xs, ys, lows = xs[rows], ys[rows], spots.lows[rows]
        is_flat, under = lows == spots.highs[rows], np.zeros(len(rows))
        for level, is_over in by_level(
            self._board, xs, ys, np.where(is_flat, lows - LEDGE, -np.inf)
        ):
            under[is_over] = level or 0
        above, below = self.on_surfaces(xs, ys, np.array([lows, under]))
        kept = np.flatnonzero(above | (below & is_flat))
        ceilings = np.where(is_flat, lows, -np.inf)
        return _LitSpots(rows[kept], ceilings[kept], above[kept], below[kept])

    def on_surfaces(self, xs: Numbers, ys: Numbers, heights: Numbers) -> Flags:
        """Returns whether each place is lit on the surface at a height, for each row of heights."""
        board, lit = self._board, np.zeros(heights.shape, bool)
        on_ground = ~lit
        for level in board.floor_levels:
            grid = self._grids.get(level_key(level))
            if grid or GROUND in self._grids:
                on_it = abs(heights - level) < FOOTING
                if grid:
                    lit |= on_it & grid.holds(xs, ys)
                if level not in board.derived(_ground_levels):
                    on_ground &= ~on_it
        if grid := self._grids.get(GROUND):
            lit |= on_ground & grid.holds(xs, ys)
        return lit


def _ground_levels(board: Board) -> set[float]:
    return {0, *(round(ground.elevation, 6) for ground in board.ground.values())}


def _surface_finder(board: Board) -> Callable[[float], list[str]]:
    """Returns a cached function that gives the keys of the surfaces at a height."""

    @cache
    def keys_at(height: float) -> list[str]:
        levels = [level for level in board.floor_levels if abs(height - level) < FOOTING]
        is_on_ground = board.derived(_ground_levels).issuperset(levels)
        return [*map(level_key, levels), *([GROUND] if is_on_ground else [])]

    return keys_at


class Lighting:
    """What some lights reach together. The same lights on one board give the same object."""

    def __init__(self, *parts: LitCells) -> None:
        self.parts = parts

    @cached_property
    def masks(self) -> LitGround:
        # The first is usually the map's own light, which is too large to merge more than once.
        first, *rest = [part.masks for part in self.parts] or [{}]
        return merged(first, merged({}, *rest)) if rest else first

    def without(self, other: "Lighting") -> "Lighting":
        return Lighting(*(part for part in self.parts if part not in other.parts))

    def holds(self, spots: Spots, eye_height: float) -> Flags:
        lit = np.zeros(len(spots), bool)
        for part in self.parts:
            lit[part.rows_lit(spots, eye_height)] = True
        return lit

    def on_surfaces(self, xs: Numbers, ys: Numbers, heights: Numbers) -> Flags:
        lit: Flags = np.any([part.on_surfaces(xs, ys, heights) for part in self.parts], axis=0)
        return lit

    def reaches(self, height: float) -> bool:
        """Whether anything is lit on the surface at one height."""
        return any(part.grids_at(height) for part in self.parts)

    def over(self, patch: CellGrid, height: float) -> Flags:
        """Returns the lit cells in a patch's rectangle, on the surface at one height."""
        lit = np.zeros(patch.cells.shape, bool)
        for part in self.parts:
            for grid in part.grids_at(height):
                lit |= grid.over(patch)
        return lit
