"""Packs squares of several tiles into one image, so that a move in fog brings only what changed.

The image is a stack of strips as wide as a tile. Each runs from the row of squares above a tile's
first wanted square to the row below its last. Squares keep their neighbours, since compression
bleeds each into the next. There is no opacity: the page fades the explored edge itself.
"""

import io
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from hexfall.images.map_tiles import TILE_SIZE, TileAddress
from hexfall.images.shown_pixels import SQUARE, SQUARES_ACROSS, axes_of, shown_pixels
from hexfall.images.tile_fog import Pixels, blocks_near, corners_of, decoded
from hexfall_rules.board.decor import Picture
from hexfall_rules.board.sight.cell_mask import CellGrid, CellMask, Flags, Indexes

# The stored tiles' method, 1, is a little quicker, but a drawn map takes a quarter more bytes.
QUALITY, METHOD = 82, 2


class TileSquares(NamedTuple):
    place: TileAddress
    tile: bytes
    squares: Indexes
    """Their numbers, counted by rows, in ascending order."""


def squares_from_runs(runs: bytes) -> Indexes:
    """Returns the numbers of some squares, given how many to skip and to take in turn.

    >>> squares_from_runs(bytes([1, 2, 255, 0, 2, 1])).tolist()
    [1, 2, 260]
    """
    return np.flatnonzero((np.arange(len(runs)) % 2).repeat(np.frombuffer(runs, np.uint8)))


def pack_squares(
    wanted: Sequence[TileSquares], picture: Picture, explored: CellMask | None
) -> bytes:
    """Returns the squares as one WebP image. The tiles are all of one level."""
    colours = np.concatenate([_cut(decoded(each.tile), each.squares) for each in wanted])
    shown = colours != 0
    if explored is not None:
        axes = axes_of(picture, wanted[0].place.level)
        near = CellGrid.of(blocks_near(explored, axes, [each.place for each in wanted]))
        lefts, tops = np.hstack([corners_of(each.place, each.squares) for each in wanted])
        shown &= shown_pixels(near, axes, lefts, tops)
    rows, columns, height = _layout(wanted)
    filler = _filler(colours, shown, rows, columns, height)
    stack = filler.repeat(SQUARE, 1).repeat(SQUARE, 0)
    _as_squares(stack)[rows, columns] = np.where(shown, colours, filler[rows, columns, None, None])
    made = io.BytesIO()
    image = Image.frombuffer("RGBX", stack.shape[::-1], stack, "raw", "RGBX", 0, 1)
    image.save(made, "WEBP", quality=QUALITY, method=METHOD)
    return made.getvalue()


def _as_squares(pixels: Pixels) -> Pixels:
    """Returns a view that is indexed by a square's row and column, and then by a pixel's."""
    return pixels.reshape(len(pixels) // SQUARE, SQUARE, -1, SQUARE).swapaxes(1, 2)


def _cut(tile: Pixels, squares: Indexes) -> Pixels:
    """Returns some of a tile's squares. A pixel beyond the picture's edge is 0."""
    if tile.shape != (TILE_SIZE, TILE_SIZE):
        tile = np.pad(tile, [(0, TILE_SIZE - side) for side in tile.shape])
    return _as_squares(tile)[np.divmod(squares, SQUARES_ACROSS)]


def _layout(wanted: Sequence[TileSquares]) -> tuple[Indexes, Indexes, int]:
    """Returns each square's row and column in the stack, and the number of rows."""
    places, height = [], 0
    for each in wanted:
        rows, columns = np.divmod(each.squares, SQUARES_ACROSS)
        places.append((rows - rows[0] + height + 1, columns))
        height += int(rows[-1] - rows[0]) + 3
    rows, columns = np.hstack(places)
    return rows, columns, height


def _filler(colours: Pixels, shown: Flags, rows: Indexes, columns: Indexes, height: int) -> Pixels:
    """Returns a colour for what is not sent of each square of the stack.

    It is the mean of the nearest pixels that are sent, so that it does not tint them.
    """
    weights = shown.reshape(len(shown), 1, -1).astype(np.float32)
    channels = colours.view(np.uint8).reshape(len(colours), -1, 4).astype(np.float32)
    # The fourth channel is always 255, so its sum counts the pixels.
    own = np.zeros((height + 2, SQUARES_ACROSS + 2, 4), np.float32)
    own[rows + 1, columns + 1] = (weights @ channels)[:, 0]
    beside = own[1:-1, :-2] + own[1:-1, 2:] + own[:-2, 1:-1] + own[2:, 1:-1]
    sums = own.sum((0, 1))
    for nearer in (beside, own[1:-1, 1:-1]):
        sums = np.where(nearer[..., 3:] > 0, nearer, sums)
    means = (255 * sums / sums[..., 3:].clip(min=1)).astype(np.uint8)
    filler: Pixels = means.view(np.uint32)[..., 0]
    return filler
