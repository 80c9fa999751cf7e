"""Cuts from a tile of a map's picture whatever a seat has not explored."""

import io
from functools import lru_cache

import numpy as np
from PIL import Image

from hexfall import art
from hexfall.art import TILE, Place
from hexfall_rules.board.area import CELL_HEIGHT, CELL_WIDTH, SIDE, Area, Flags, Numbers, Patch
from hexfall_rules.board.decor import Picture

# Compression smears a little of each pixel over its neighbours, so these must be explored too.
SMEAR = 2
TILES_KEPT = 256

_CELL = np.array([CELL_WIDTH, CELL_HEIGHT])


def masked(tile: bytes, picture: Picture, place: Place, explored: Area) -> bytes | None:
    """None if nothing is left of it."""
    low, high = _cells_under(picture, place, np.array([0, TILE - 1]), np.array([0, TILE - 1]))
    (left, top), (right, bottom) = low.min((0, 1)) // SIDE, high.max((0, 1)) // SIDE
    near = []
    for key, square in explored.items():
        column, row = map(int, key.split(","))
        if left <= column <= right and top <= row <= bottom:
            near.append((key, square))
    return _masked(tile, picture, place, frozenset(near)) if near else None


# A party explores together, so each of its seats asks for the same.
@lru_cache(TILES_KEPT)
def _masked(
    tile: bytes, picture: Picture, place: Place, near: frozenset[tuple[str, bytes]]
) -> bytes | None:
    image = Image.open(io.BytesIO(tile))
    low, high = _cells_under(picture, place, np.arange(image.width), np.arange(image.height))
    shown = _all_within(Patch.of(dict(near)), low, high)
    if shown.all():
        return tile
    if not shown.any():
        return None
    pixels = np.array(image.convert("RGBA"))
    pixels[~shown] = 0  # a clear pixel would otherwise keep its colour
    return art.encoded(Image.fromarray(pixels))


def _cells_under(
    picture: Picture, place: Place, columns: np.ndarray, rows: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The first and last cell that each pixel draws on, as [row, column, axis]."""
    origin, size = np.array(picture.top_left), 1 << place.level
    across = (picture.top_right - origin) * size / picture.width / _CELL
    down = (picture.bottom_left - origin) * size / picture.height / _CELL
    xs, ys = columns + place.column * TILE + 0.5, rows + place.row * TILE + 0.5
    centres: Numbers = np.outer(xs, across) + (np.outer(ys, down) + origin / _CELL + 0.5)[:, None]
    reach = (0.5 + SMEAR) * (abs(across) + abs(down))
    return np.floor(centres - reach).astype(int), np.floor(centres + reach).astype(int)


def _all_within(patch: Patch, low: np.ndarray, high: np.ndarray) -> Flags:
    """Whether each box of cells is wholly explored, by a table of running sums."""
    height, width = patch.cells.shape
    sums = np.pad(patch.cells, (1, 0)).cumsum(0, np.int32).cumsum(1, np.int32)
    left, right = ((x - patch.left).clip(0, width) for x in (low[..., 0], high[..., 0] + 1))
    top, bottom = ((y - patch.top).clip(0, height) for y in (low[..., 1], high[..., 1] + 1))
    found = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    spans = high - low + 1
    whole: Flags = found == spans[..., 0] * spans[..., 1]
    return whole
