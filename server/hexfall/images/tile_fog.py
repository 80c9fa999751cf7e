"""Masks the parts of a map's tile that a seat has not explored."""

import io
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hexfall.images import map_tiles
from hexfall.images.map_tiles import TILE_SIZE, TileAddress
from hexfall.images.shown_pixels import SQUARE, SQUARES_ACROSS, Axis, axes_of, shown_pixels
from hexfall_rules.board.decor import Picture
from hexfall_rules.board.sight.cell_mask import BLOCK_SIDE, CellGrid, CellMask, Indexes

CACHE_SIZE = 256
# Two screenfuls, at a megabyte each. Decoding a tile takes longer than all that a move needs of it.
DECODED_TILES = 48

# The fade has few steps, since opacity is stored without loss. The page's fogEdge.ts has the same.
_FADE = bytes(max(0, min(255, 51 * ((value - 115) // 26))) for value in range(256))

Pixels = NDArray[np.uint32]
"""Each number holds the bytes red, green, blue and 255."""


def mask_tile(
    tile: bytes, picture: Picture, place: TileAddress, explored: CellMask
) -> bytes | None:
    """Returns the tile with its unexplored parts cleared, or None if it is all unexplored.

    `explored` is of one level.
    """
    axes = axes_of(picture, place.level)
    near = blocks_near(explored, axes, [place])
    return _mask_tile(tile, axes, place, frozenset(near.items())) if near else None


def blocks_near(explored: CellMask, axes: tuple[Axis, Axis], places: list[TileAddress]) -> CellMask:
    """Returns the blocks of a mask that lie in the box around some tiles."""
    _, lefts, tops = TILE_SIZE * np.array(places).T
    spans = (axis.cells_under(lefts, tops, TILE_SIZE) for axis in axes)
    (left, right), (top, bottom) = (
        (int(first.min() - 1) // BLOCK_SIDE, int(last.max() + 1) // BLOCK_SIDE)
        for first, last in spans
    )
    near = {}
    for key, block in explored.items():
        column, row = map(int, key.split(","))
        if left <= column <= right and top <= row <= bottom:
            near[key] = block
    return near


def corners_of(place: TileAddress, squares: Indexes) -> tuple[Indexes, Indexes]:
    """Returns the left and top, in its level's pixels, of a tile's squares, numbered by rows."""
    rows, columns = np.divmod(squares, SQUARES_ACROSS)
    return place.column * TILE_SIZE + columns * SQUARE, place.row * TILE_SIZE + rows * SQUARE


@lru_cache(DECODED_TILES)
def decoded(tile: bytes) -> Pixels:
    return np.asarray(Image.open(io.BytesIO(tile)).convert("RGBX")).view(np.uint32)[..., 0]


# A party explores together, so its seats usually request the same masked tile.
@lru_cache(CACHE_SIZE)
def _mask_tile(
    tile: bytes, axes: tuple[Axis, Axis], place: TileAddress, near: frozenset[tuple[str, bytes]]
) -> bytes | None:
    colours, explored = decoded(tile), CellGrid.of(dict(near))
    height, width = colours.shape
    shown = shown_pixels(explored, axes, *corners_of(place, np.arange(SQUARES_ACROSS**2)))
    shown = shown.reshape(SQUARES_ACROSS, -1, SQUARE, SQUARE).swapaxes(1, 2).reshape(TILE_SIZE, -1)
    opacity = (_faded(explored, axes, place) * shown)[:height, :width]
    if not opacity.any():
        return None
    if opacity.min() == 255:
        return tile
    # A clear pixel would keep its colour, so that is cleared too.
    masked = (colours * (opacity > 0)).view(np.uint8).reshape(height, width, 4)
    masked[..., 3] = opacity
    return map_tiles.encode_image(Image.fromarray(masked))


def _faded(explored: CellGrid, axes: tuple[Axis, Axis], place: TileAddress) -> NDArray[np.uint8]:
    """Returns an opacity that fades just inside the explored edge, to hide the cells' corners."""
    cells = Image.fromarray(np.pad(explored.cells, 1).view(np.uint8) * 255)
    left, top, matrix = place.column * TILE_SIZE, place.row * TILE_SIZE, list[float]()
    for (origin, across, down), first in zip(axes, (explored.left, explored.top), strict=True):
        matrix += across, down, origin + left * across + top * down - first + 1
    size = TILE_SIZE, TILE_SIZE
    smooth = cells.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
    return np.frombuffer(smooth.tobytes().translate(_FADE), np.uint8).reshape(size)
