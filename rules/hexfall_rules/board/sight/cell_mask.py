"""A region of the plane as a mask of small cells, such as what is in sight or explored."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexfall_rules.board.hexes import ROW, Point

Flags = NDArray[np.bool_]
Numbers = NDArray[np.floating]
Indexes = NDArray[np.int_]

# Cells are a quarter of a hex each way, so that every hex's centre is a cell's centre.
CELL_WIDTH, CELL_HEIGHT = 1 / 4, ROW / 4
BLOCK_SIDE = 32
BLOCK_BYTES = BLOCK_SIDE * BLOCK_SIDE // 8
_BLANK = bytes(BLOCK_BYTES)

CellMask = dict[str, bytes]
"""Blocks of BLOCK_SIDE by BLOCK_SIDE cells, one bit each.

A block of the ground has the key "column,row", and one of a floor "column,row,elevation".
"""
KEY_PATTERN = r"^-?\d\d?,-?\d\d?(,-?\d{1,4}(\.\d{1,6})?)?\Z"
Level = float | None
"""The elevation of a floor, or None for the ground."""


def _suffix(level: Level) -> str:
    return "" if level is None else f",{level + 0.0:.6f}".rstrip("0").rstrip(".")


def layer(area: CellMask, level: Level) -> CellMask:
    """Returns the blocks of one level, with keys like the ground's.

    >>> layer({"0,2": b"a", "1,0,2": b"b", "1,0,2.5": b"c"}, 2.0)
    {'1,0': b'b'}
    """
    if level is None:
        return {key: block for key, block in area.items() if key.count(",") == 1}
    suffix = _suffix(level)
    return {
        key.removesuffix(suffix): block
        for key, block in area.items()
        if key.endswith(suffix) and key.count(",") == 2
    }


def cell_indexes(xs: Numbers, ys: Numbers) -> tuple[Indexes, Indexes]:
    """Returns the column of each x, and the row of each y."""
    return np.floor(xs / CELL_WIDTH + 0.5).astype(int), np.floor(ys / CELL_HEIGHT + 0.5).astype(int)


def cell_of(point: Point) -> tuple[int, int]:
    return math.floor(point.x / CELL_WIDTH + 0.5), math.floor(point.y / CELL_HEIGHT + 0.5)


def contains(area: CellMask, point: Point, level: Level = None) -> bool:
    """
    >>> dot = CellGrid(4, 0, np.ones((1, 1), bool)).area()
    >>> contains(dot, Point(1, 0)), contains(dot, Point(1.25, 0))
    (True, False)
    """
    (column, x), (row, y) = (divmod(index, BLOCK_SIDE) for index in cell_of(point))
    square = area.get(f"{column},{row}{_suffix(level)}")
    return bool(square and square[(y * BLOCK_SIDE + x) // 8] & 0x80 >> x % 8)


def bounding_box(area: CellMask) -> tuple[Point, Point]:
    """Returns the corners of a box around a mask, with a margin of one hex."""
    columns, rows = zip(*(map(int, key.split(",")[:2]) for key in area or ["0,0"]), strict=True)
    width, height = BLOCK_SIDE * CELL_WIDTH, BLOCK_SIDE * CELL_HEIGHT
    low = Point(min(columns) * width - 1, min(rows) * height - 1)
    return low, Point((max(columns) + 1) * width + 1, (max(rows) + 1) * height + 1)


def is_near(area: CellMask, point: Point, level: Level = None) -> bool:
    """Whether a mask contains a point's cell, or one of the eight cells around it."""
    (x, y), suffix = cell_of(point), _suffix(level)
    for row in (y - 1, y, y + 1):
        for column in (x - 1, x, x + 1):
            if square := area.get(f"{column // BLOCK_SIDE},{row // BLOCK_SIDE}{suffix}"):
                bit = row % BLOCK_SIDE * BLOCK_SIDE + column % BLOCK_SIDE
                if square[bit // 8] & (0x80 >> bit % 8):
                    return True
            elif 0 < x % BLOCK_SIDE < BLOCK_SIDE - 1 and 0 < y % BLOCK_SIDE < BLOCK_SIDE - 1:
                return False  # all nine cells are in a block that the mask lacks
    return False


def in_order(area: CellMask) -> CellMask:
    """Returns a mask with its blocks sorted by level, from the ground up, and then by rows."""
    return {key: area[key] for key in sorted(area, key=_place_of)}


@lru_cache(maxsize=4096)
def _place_of(key: str) -> tuple[list[float], float, float]:
    column, row, *level = map(float, key.split(","))
    return level, row, column


def union(area: CellMask, *more: CellMask) -> CellMask:
    """Returns the union of masks. If the others add nothing, it returns the first object itself."""
    grown: CellMask = {}
    for key, square in (item for other in more for item in other.items()):
        old = grown.get(key) or area.get(key, b"")
        if (new := _block(int.from_bytes(old) | int.from_bytes(square))) != old:
            grown[key] = new
    return area | grown if grown else area


def subtract(area: CellMask, other: CellMask) -> CellMask:
    left = (
        (key, int.from_bytes(square) & ~int.from_bytes(other.get(key, b"")))
        for key, square in area.items()
    )
    return {key: _block(bits) for key, bits in left if bits}


def intersect(area: CellMask, other: CellMask) -> CellMask:
    shared = (
        (key, int.from_bytes(area[key]) & int.from_bytes(square))
        for key, square in other.items()
        if key in area
    )
    return {key: _block(bits) for key, bits in shared if bits}


def _block(bits: int) -> bytes:
    return bits.to_bytes(BLOCK_BYTES)


class CellGrid(NamedTuple):
    """A rectangle of cells, held as an array for fast computation."""

    left: int
    top: int
    cells: Flags
    """By row, then column."""

    @classmethod
    def of(cls, area: CellMask, level: Level = None) -> "CellGrid":
        area = layer(area, level)
        places = np.array([key.split(",") for key in area] or [["0", "0"]], int)
        first, (columns, rows) = places.min(0), np.ptp(places, 0) + 1
        squares = np.zeros((rows, BLOCK_SIDE, columns, BLOCK_SIDE // 8), np.uint8)
        if area:
            blocks = np.frombuffer(b"".join(area.values()), np.uint8)
            across, down = (places - first).T
            squares[down, :, across] = blocks.reshape(len(area), BLOCK_SIDE, -1)
        cells = np.unpackbits(squares).reshape(rows * BLOCK_SIDE, -1).view(bool)
        return cls(int(first[0]) * BLOCK_SIDE, int(first[1]) * BLOCK_SIDE, cells)

    @classmethod
    def between(cls, low: Point, high: Point) -> "CellGrid":
        """Returns an empty grid that spans two corners."""
        (left, top), (right, bottom) = cell_of(low), cell_of(high)
        return cls(left, top, np.zeros((bottom - top + 1, right - left + 1), bool))

    def centres(self) -> tuple[Numbers, Numbers]:
        """Returns the x and y of each cell's centre, as arrays that broadcast to the whole grid."""
        rows, columns = self.cells.shape
        xs, ys = self.left + np.arange(columns), self.top + np.arange(rows)
        return xs[np.newaxis] * CELL_WIDTH, ys[:, np.newaxis] * CELL_HEIGHT

    def holds(self, xs: Numbers, ys: Numbers) -> Flags:
        """Returns, for each of many points, whether its cell is set."""
        height, width = self.cells.shape
        columns, rows = cell_indexes(xs, ys)
        columns, rows = columns - self.left, rows - self.top
        inside = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
        found: Flags = inside & self.cells.take(rows * width + columns, mode="clip")
        return found

    def at(self, columns: Indexes, rows: Indexes) -> Flags:
        """Returns the cells where these columns and rows cross."""
        height, width = self.cells.shape
        columns, rows = columns - self.left, rows - self.top
        # Taking columns is slow, so it is done before any row is repeated.
        first, last = (min(max(0, int(row)), height - 1) for row in (rows.min(), rows.max()))
        part = self.cells[first : last + 1].take(columns, 1, mode="clip")
        found: Flags = part.take(rows - first, 0, mode="clip")
        found[(rows < 0) | (rows >= height)] = False
        found[:, (columns < 0) | (columns >= width)] = False
        return found

    def over(self, other: "CellGrid") -> Flags:
        """Returns this grid's cells in another's rectangle. The caller must not change them."""
        (height, width), x, y = other.cells.shape, other.left - self.left, other.top - self.top
        part = self.cells[y : y + height, x : x + width]
        if min(x, y) >= 0 and part.shape == (height, width):
            return part
        part = self.cells[max(0, y) : max(0, y + height), max(0, x) : max(0, x + width)]
        cells = np.zeros((height, width), bool)
        cells[max(0, -y) :, max(0, -x) :][: part.shape[0], : part.shape[1]] = part
        return cells

    def covers(self, other: "CellGrid") -> bool:
        return not (other.cells > self.over(other)).any()

    def cropped(self, left: int, top: int, width: int, height: int) -> "CellGrid":
        """Returns the part that lies in a rectangle of cells, which may be empty."""
        x, y = left - self.left, top - self.top
        cells = self.cells[max(0, y) : max(0, y + height), max(0, x) : max(0, x + width)]
        return CellGrid(max(left, self.left), max(top, self.top), cells)

    @property
    def rectangle(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.cells.shape[1], self.cells.shape[0]

    def only(self, cells: Flags) -> "CellGrid":
        return self._replace(cells=self.cells & cells)

    def touches(self, low: Point, high: Point) -> bool:
        """Whether any set cell lies in the box between two corners."""
        return bool(self.within(low, high).cells.any())

    def within(self, low: Point, high: Point) -> "CellGrid":
        (left, top), (right, bottom) = cell_of(low), cell_of(high)
        return self.cropped(left, top, right + 1 - left, bottom + 1 - top)

    def area(self, level: Level = None) -> CellMask:
        (column, x), (row, y) = divmod(self.left, BLOCK_SIDE), divmod(self.top, BLOCK_SIDE)
        height, width = self.cells.shape
        rows, columns = -(-(y + height) // BLOCK_SIDE), -(-(x + width) // BLOCK_SIDE)
        padded = np.zeros((rows * BLOCK_SIDE, columns * BLOCK_SIDE), bool)
        padded[y : y + height, x : x + width] = self.cells
        squares = np.packbits(padded).reshape(rows, BLOCK_SIDE, columns, -1).swapaxes(1, 2)
        data, size, suffix = squares.tobytes(), BLOCK_BYTES, _suffix(level)
        return {
            f"{column + place % columns},{row + place // columns}{suffix}": square
            for place in range(rows * columns)
            if (square := data[place * size : (place + 1) * size]) != _BLANK
        }
