"""Finds what limits a viewer's sight apart from light, and caches that for the dark."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from weakref import WeakKeyDictionary

import numpy as np

from hexfall_rules.board.board import Board
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.light.lit_cells import LitCells
from hexfall_rules.board.sight.cell_mask import CellGrid, CellMask
from hexfall_rules.board.sight.field_of_view import FieldOfView, Screen
from hexfall_rules.board.sight.storey_cells import storeys_of

RECENT_VIEWERS = 64


class Sightlines:
    """What limits one viewer's sight, apart from light."""

    def __init__(self, board: Board, figure: Figure, screens: tuple[Screen, ...]) -> None:
        self.field = FieldOfView.of(board, figure, screens)
        self._patch = patch = self.field.patch(board)
        self.floor, self.ceiling = -math.inf, math.inf
        """The elevations of the nearest floors that hide all beyond them."""
        for level, storey in board.derived(storeys_of).items():
            if level < self.ceiling and storey.opaque.covers(patch):
                if level < figure.eye_height(board):
                    self.floor = level
                else:
                    self.ceiling = level

    @cached_property
    def lit_areas(self) -> WeakKeyDictionary[LitCells, CellMask]:
        """The cells that each light shows the viewer, as far as they have been worked out."""
        return WeakKeyDictionary()

    def patch(self) -> CellGrid:
        """Returns the field of view as cells."""
        return self._patch


class _PackedSightlines(Sightlines):
    """Keeps its cells in an eighth of the memory, since many are cached."""

    def __init__(self, board: Board, figure: Figure, screens: tuple[Screen, ...]) -> None:
        super().__init__(board, figure, screens)
        self._rectangle, self._bits = self._patch.rectangle, np.packbits(self._patch.cells)
        del self._patch

    def patch(self) -> CellGrid:
        left, top, width, height = self._rectangle
        cells = np.unpackbits(self._bits, count=width * height).view(bool)
        return CellGrid(left, top, cells.reshape(height, width))


def recent_sightlines(board: Board) -> Callable[[Figure, tuple[Screen, ...]], Sightlines]:
    """Returns a cache for the dark, where a viewer looks again whenever a light moves."""
    return lru_cache(RECENT_VIEWERS)(partial(_PackedSightlines, board))
