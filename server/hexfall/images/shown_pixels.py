"""Decides which pixels of a map's picture may be sent to a seat that has explored some cells."""

from typing import NamedTuple

import numpy as np

from hexfall.images.map_tiles import TILE_SIZE
from hexfall_rules.board.decor import Picture
from hexfall_rules.board.sight.cell_mask import (
    CELL_HEIGHT,
    CELL_WIDTH,
    CellGrid,
    Flags,
    Indexes,
    Numbers,
)

# Compression bleeds each pixel into its neighbours, so those must be explored too.
BLEED_PIXELS = 2
SQUARE = 8
"""The side of the squares into which a tile is divided, in pixels."""
SQUARES_ACROSS = TILE_SIZE // SQUARE


class Axis(NamedTuple):
    """Converts a place in a picture to a column of cells, or to a row. Cell n spans n to n + 1."""

    origin: float
    across: float
    down: float

    def at(self, xs: Numbers, ys: Numbers) -> Numbers:
        # An upright picture needs only one term, which keeps the arrays from broadcasting.
        if not self.down:
            return self.origin + xs * self.across
        return self.origin + ys * self.down + (xs * self.across if self.across else 0)

    def cells_under(self, lefts: Indexes, tops: Indexes, side: int) -> tuple[Indexes, Indexes]:
        """Returns the first and last cell from which each square of pixels may take colour."""
        middles = self.at(lefts + side / 2, tops + side / 2)
        reach = (side / 2 + BLEED_PIXELS) * (abs(self.across) + abs(self.down))
        return np.floor(middles - reach).astype(int), np.floor(middles + reach).astype(int)


def axes_of(picture: Picture, level: int) -> tuple[Axis, Axis]:
    """Returns the conversions to columns and to rows, for the pixels of one level of tiles."""
    origin, cell = np.array(picture.top_left), np.array([CELL_WIDTH, CELL_HEIGHT])
    across = (picture.top_right - origin) * (1 << level) / picture.width / cell
    down = (picture.bottom_left - origin) * (1 << level) / picture.height / cell
    columns, rows = map(Axis, (origin / cell + 0.5).tolist(), across.tolist(), down.tolist())
    return columns, rows


def shown_pixels(
    explored: CellGrid, axes: tuple[Axis, Axis], lefts: Indexes, tops: Indexes
) -> Flags:
    """Returns which pixels of some squares take colour only from explored cells.

    The result is indexed by square, row and column.
    """
    height, width = explored.cells.shape
    sums = np.zeros((height + 1, width + 1), np.int32)
    sums[1:, 1:] = explored.cells.cumsum(0, np.int32).cumsum(1, np.int32)

    def count(xs: Indexes, ys: Indexes, side: int) -> tuple[Indexes, Indexes]:
        """Returns how many cells under each square are explored, and how many there are."""
        (x1, x2), (y1, y2) = (axis.cells_under(xs, ys, side) for axis in axes)
        left, right = ((x - explored.left).clip(0, width) for x in (x1, x2 + 1))
        top, bottom = ((y - explored.top).clip(0, height) * (width + 1) for y in (y1, y2 + 1))
        found = sums.take(bottom + right) - sums.take(top + right)
        found -= sums.take(bottom + left) - sums.take(top + left)
        return found, (x2 + 1 - x1) * (y2 + 1 - y1)

    found, cells = count(lefts, tops, SQUARE)
    shown: Flags = (found == cells).repeat(SQUARE * SQUARE).reshape(-1, SQUARE, SQUARE)
    edge, steps = np.flatnonzero((found > 0) & (found < cells)), np.arange(SQUARE)
    found, cells = count(
        lefts[edge, None, None] + steps, tops[edge, None, None] + steps[:, None], 1
    )
    shown[edge] = found == cells
    return shown
