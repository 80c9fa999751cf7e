"""Masks the parts of a map's tile that a seat has not explored."""

import io
from functools import lru_cache

import numpy as np
from PIL import Image

from hexfall.images import map_tiles
from hexfall.images.map_tiles import TILE_SIZE, TileAddress
from hexfall_rules.board.cell_mask import (
    BLOCK_SIDE,
    CELL_HEIGHT,
    CELL_WIDTH,
    CellGrid,
    CellMask,
    Flags,
    Numbers,
)
from hexfall_rules.board.decor import Picture

# Compression bleeds each pixel into its neighbours, so those must be explored too.
BLEED_PIXELS = 2
CACHE_SIZE = 256

_CELL = np.array([CELL_WIDTH, CELL_HEIGHT])


def mask_tile(
    tile: bytes, picture: Picture, place: TileAddress, explored: CellMask
) -> bytes | None:
    """Returns the tile with its unexplored parts cleared, or None if it is all unexplored."""
    low, high = _cells_under(
        picture, place, np.array([0, TILE_SIZE - 1]), np.array([0, TILE_SIZE - 1])
    )
    left, top = (low.min((0, 1)) - 1) // BLOCK_SIDE
    right, bottom = (high.max((0, 1)) + 1) // BLOCK_SIDE
    near = []
    for key, square in explored.items():
        column, row = map(int, key.split(","))
        if left <= column <= right and top <= row <= bottom:
            near.append((key, square))
    return _mask_tile(tile, picture, place, frozenset(near)) if near else None


# A party explores together, so its seats usually request the same masked tile.
@lru_cache(CACHE_SIZE)
def _mask_tile(
    tile: bytes, picture: Picture, place: TileAddress, near: frozenset[tuple[str, bytes]]
) -> bytes | None:
    image = Image.open(io.BytesIO(tile))
    low, high = _cells_under(picture, place, np.arange(image.width), np.arange(image.height))
    patch = CellGrid.of(dict(near))
    opacity = _all_within(patch, low, high) * _edge_opacity(patch, picture, place, image.size)
    if opacity.min() == 255:
        return tile
    if not opacity.any():
        return None
    pixels = np.dstack([np.asarray(image.convert("RGB")), opacity])
    pixels[opacity == 0] = 0  # a clear pixel would otherwise keep its colour
    return map_tiles.encode_image(Image.fromarray(pixels))


def _in_cells(picture: Picture, place: TileAddress) -> tuple[Numbers, Numbers, Numbers]:
    """Returns a tile's top left and a pixel's steps across and down, in cells.

    Cell n spans n to n + 1.
    """
    origin, size = np.array(picture.top_left), 1 << place.level
    across = (picture.top_right - origin) * size / picture.width / _CELL
    down = (picture.bottom_left - origin) * size / picture.height / _CELL
    return (
        origin / _CELL + 0.5 + TILE_SIZE * (place.column * across + place.row * down),
        across,
        down,
    )


def _cells_under(
    picture: Picture, place: TileAddress, columns: np.ndarray, rows: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Returns the first and last cell that each pixel overlaps, as [row, column, axis]."""
    corner, across, down = _in_cells(picture, place)
    centres = np.outer(columns + 0.5, across) + (np.outer(rows + 0.5, down) + corner)[:, None]
    reach = (0.5 + BLEED_PIXELS) * (abs(across) + abs(down))
    return np.floor(centres - reach).astype(int), np.floor(centres + reach).astype(int)


def _edge_opacity(
    patch: CellGrid, picture: Picture, place: TileAddress, size: map_tiles.Size
) -> np.ndarray:
    """Returns an opacity that fades just inside the explored edge, to hide the cells' corners."""
    (x, y), across, down = _in_cells(picture, place)
    cells = Image.fromarray(np.pad(patch.cells, 1).astype(np.uint8) * 255)
    matrix = (across[0], down[0], x - patch.left + 1, across[1], down[1], y - patch.top + 1)
    smooth = cells.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
    return np.asarray(smooth.point(lambda value: max(0, min(255, (value - 130) * 2.2))))


def _all_within(patch: CellGrid, low: np.ndarray, high: np.ndarray) -> Flags:
    """Returns whether each box of cells is fully explored, using a summed-area table."""
    height, width = patch.cells.shape
    sums = np.pad(patch.cells, (1, 0)).cumsum(0, np.int32).cumsum(1, np.int32)
    left, right = ((x - patch.left).clip(0, width) for x in (low[..., 0], high[..., 0] + 1))
    top, bottom = ((y - patch.top).clip(0, height) for y in (low[..., 1], high[..., 1] + 1))
    found = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    spans = high - low + 1
    whole: Flags = found == spans[..., 0] * spans[..., 1]
    return whole
