"""Masks the parts of a map's tile that a seat has not explored."""

import io
from functools import lru_cache
from typing import NamedTuple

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
    Indexes,
    Numbers,
)
from hexfall_rules.board.decor import Picture

# Compression bleeds each pixel into its neighbours, so those must be explored too.
BLEED_PIXELS = 2
CACHE_SIZE = 256
# About a screenful, at a megabyte each. Decoding a tile takes as long as all the rest.
DECODED_TILES = 32
# A browser asks again for only those squares of a tile in which something has been explored.
SQUARE = 8
SQUARES_BYTES = (TILE_SIZE // SQUARE) ** 2 // 8
# The squares are sent with a rim, so that compression leaves no seam at their edges.
RIM_PIXELS = 2
SQUARES_QUALITY = 75

# The fade has few steps, since opacity is stored without loss.
_FADE = bytes(max(0, min(255, 51 * ((value - 115) // 26))) for value in range(256))
_CELL = np.array([CELL_WIDTH, CELL_HEIGHT])
_BAND_ROWS = 64

_Box = tuple[int, int, int, int]


class TilePart(NamedTuple):
    """An image, and where its top left corner lies in its tile."""

    image: bytes
    left: int = 0
    top: int = 0


def mask_tile(
    tile: bytes,
    picture: Picture,
    place: TileAddress,
    explored: CellMask,
    squares: bytes | None = None,
) -> TilePart | None:
    """Returns the tile with its unexplored parts cleared, or None if it is all unexplored.

    `explored` is of one level. `squares` has a bit for each square, by rows: the rest is left out.
    """
    low, high = _cells_under(
        picture, place, *(TILE_SIZE - 1) * np.array([[0, 0, 1, 1], [0, 1, 0, 1]])
    )
    left, top = (low.min(1) - 1) // BLOCK_SIDE
    right, bottom = (high.max(1) + 1) // BLOCK_SIDE
    near = []
    for key, square in explored.items():
        column, row = map(int, key.split(","))
        if left <= column <= right and top <= row <= bottom:
            near.append((key, square))
    return _mask_tile(tile, picture, place, frozenset(near), squares) if near else None


# A party explores together, so its seats usually request the same masked tile.
@lru_cache(CACHE_SIZE)
def _mask_tile(
    tile: bytes,
    picture: Picture,
    place: TileAddress,
    near: frozenset[tuple[str, bytes]],
    squares: bytes | None,
) -> TilePart | None:
    image, patch = _decoded(tile), CellGrid.of(dict(near))
    if not (asked := _wanted_pixels(squares, image.size)):
        return None
    box, wanted = asked
    left, top = box[:2]
    opacity = _edge_opacity(patch, picture, place, (left, top), wanted)
    # Where cells are much larger than pixels, a wholly opaque pixel is far from the edge.
    is_doubtful = (opacity > 0) & ((opacity < 255) | _is_coarse(picture, place))
    rows, columns = np.divmod(np.flatnonzero(is_doubtful), opacity.shape[1])
    cells = _cells_under(picture, place, columns + left, rows + top)
    opacity[rows, columns] *= _all_within(patch, *cells)
    if not opacity.any():
        return None
    if opacity.min() == 255 and opacity.shape == image.size[::-1]:
        return TilePart(tile)
    # A clear pixel would keep its colour, so only the others are copied.
    part = Image.new("RGB", opacity.shape[::-1])
    part.paste(image.crop(box), mask=Image.fromarray(opacity > 0))
    part.putalpha(Image.fromarray(opacity))
    data = (
        map_tiles.encode_image(part, SQUARES_QUALITY) if squares else map_tiles.encode_image(part)
    )
    return TilePart(data, left, top)


@lru_cache(DECODED_TILES)
def _decoded(tile: bytes) -> Image.Image:
    return Image.open(io.BytesIO(tile)).convert("RGB")


def _wanted_pixels(squares: bytes | None, size: tuple[int, int]) -> tuple[_Box, Flags] | None:
    """Returns the box around the squares and their rims, and which of its pixels are theirs."""
    width, height = size
    if squares is None:
        return (0, 0, width, height), np.ones((height, width), bool)
    chosen = np.unpackbits(np.frombuffer(squares, np.uint8)).reshape(TILE_SIZE // SQUARE, -1)
    # A spot is as wide as the rim, so there are far fewer of them than pixels.
    spots = chosen.view(bool).repeat(SQUARE // RIM_PIXELS, 1).repeat(SQUARE // RIM_PIXELS, 0)
    for lines in (spots, spots.T):
        lines[1:] |= lines[:-1]
        lines[:-1] |= lines[1:]
    spots = spots[: -(-height // RIM_PIXELS), : -(-width // RIM_PIXELS)]
    columns, rows = (np.flatnonzero(spots.any(axis)).tolist() for axis in (0, 1))
    if not rows:
        return None
    left, top = columns[0] * RIM_PIXELS, rows[0] * RIM_PIXELS
    spots = spots[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    pixels = spots.repeat(RIM_PIXELS, 1).repeat(RIM_PIXELS, 0)[: height - top, : width - left]
    return (left, top, left + pixels.shape[1], top + pixels.shape[0]), pixels


@lru_cache(CACHE_SIZE)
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


@lru_cache(CACHE_SIZE)
def _reach(picture: Picture, place: TileAddress) -> Numbers:
    """Returns how many cells to each side of its centre a pixel may take colour from."""
    _, across, down = _in_cells(picture, place)
    return (0.5 + BLEED_PIXELS) * (abs(across) + abs(down))


def _is_coarse(picture: Picture, place: TileAddress) -> bool:
    """Whether a pixel may take colour from beyond the strip in which the edge fades."""
    return bool(_reach(picture, place).max() > 0.25)


def _cells_under(
    picture: Picture, place: TileAddress, columns: Indexes, rows: Indexes
) -> tuple[Indexes, Indexes]:
    """Returns the first and last cell that each of many pixels overlaps, as [axis, pixel]."""
    corner, across, down = _in_cells(picture, place)
    centres = np.outer(across, columns + 0.5) + np.outer(down, rows + 0.5) + corner[:, None]
    reach = _reach(picture, place)[:, None]
    return np.floor(centres - reach).astype(int), np.floor(centres + reach).astype(int)


def _edge_opacity(
    patch: CellGrid, picture: Picture, place: TileAddress, offset: tuple[int, int], wanted: Flags
) -> np.ndarray:
    """Returns an opacity that fades just inside the explored edge, to hide the cells' corners."""
    corner, across, down = (each.tolist() for each in _in_cells(picture, place))
    cells = Image.fromarray(patch.cells.view(np.uint8) * 255)
    cells = cells.crop((-1, -1, cells.width + 1, cells.height + 1))
    opacity = np.zeros(wanted.shape, np.uint8)
    # What a move explores is mostly slanting slivers, which fill little of their box.
    for top in range(0, len(wanted), _BAND_ROWS):
        band = wanted[top : top + _BAND_ROWS]
        if len(columns := np.flatnonzero(band.any(0))):
            left, right = int(columns[0]), int(columns[-1]) + 1
            x, y = (
                corner[axis] + (offset[0] + left) * across[axis] + (offset[1] + top) * down[axis]
                for axis in (0, 1)
            )
            matrix = across[0], down[0], x - patch.left + 1, across[1], down[1], y - patch.top + 1
            size = right - left, len(band)
            part = cells.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
            faded = np.frombuffer(part.tobytes().translate(_FADE), np.uint8).reshape(size[::-1])
            opacity[top : top + _BAND_ROWS, left:right] = faded * band[:, left:right]
    return opacity


def _all_within(patch: CellGrid, low: Indexes, high: Indexes) -> Flags:
    """Returns whether each box of cells is fully explored, using a summed-area table."""
    height, width = patch.cells.shape
    sums = np.zeros((height + 1, width + 1), np.int32)
    sums[1:, 1:] = patch.cells.cumsum(0, np.int32).cumsum(1, np.int32)
    left, right = ((x - patch.left).clip(0, width) for x in (low[0], high[0] + 1))
    top, bottom = ((y - patch.top).clip(0, height) for y in (low[1], high[1] + 1))
    found = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    spans = high - low + 1
    whole: Flags = found == spans[0] * spans[1]
    return whole
