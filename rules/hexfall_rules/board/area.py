"""Any part of the plane, as small cells: what is in sight, or has been explored."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexfall_rules.board.hexes import ROW, Point

Flags = NDArray[np.bool_]
Numbers = NDArray[np.floating]

# Cells are a quarter of a hex each way, so that every hex's centre is a cell's centre.
CELL_WIDTH, CELL_HEIGHT = 1 / 4, ROW / 4
SIDE = 32
_BLANK = bytes(SIDE * SIDE // 8)

Area = dict[str, bytes]
"""Squares of SIDE by SIDE cells, one bit each, by "column,row". A change touches few of them."""


def cell_of(point: Point) -> tuple[int, int]:
    return math.floor(point.x / CELL_WIDTH + 0.5), math.floor(point.y / CELL_HEIGHT + 0.5)


def holds(area: Area, point: Point) -> bool:
    """
    >>> dot = Patch(4, 0, np.ones((1, 1), bool)).area()
    >>> holds(dot, Point(1, 0)), holds(dot, Point(1.25, 0))
    (True, False)
    """
    (column, x), (row, y) = (divmod(index, SIDE) for index in cell_of(point))
    square = area.get(f"{column},{row}")
    return bool(square and square[(y * SIDE + x) // 8] & 0x80 >> x % 8)


def box_round(area: Area) -> tuple[Point, Point]:
    """The corners of a box that holds it, with a hex to spare."""
    columns, rows = zip(*(map(int, key.split(",")) for key in area or ["0,0"]), strict=True)
    width, height = SIDE * CELL_WIDTH, SIDE * CELL_HEIGHT
    low = Point(min(columns) * width - 1, min(rows) * height - 1)
    return low, Point((max(columns) + 1) * width + 1, (max(rows) + 1) * height + 1)


def comes_near(area: Area, point: Point) -> bool:
    """Whether it holds the point's cell, or one of the eight round that."""
    x, y = cell_of(point)
    for row in (y - 1, y, y + 1):
        for column in (x - 1, x, x + 1):
            if square := area.get(f"{column // SIDE},{row // SIDE}"):
                if square[(row % SIDE * SIDE + column % SIDE) // 8] & 0x80 >> column % 8:
                    return True
            elif 0 < x % SIDE < SIDE - 1 and 0 < y % SIDE < SIDE - 1:
                return False  # all nine are in a square that it lacks
    return False


def union(area: Area, *more: Area) -> Area:
    """The first, itself, if the others add nothing."""
    grown: Area = {}
    for key, square in (item for other in more for item in other.items()):
        old = grown.get(key) or area.get(key, b"")
        if (new := _square(int.from_bytes(old) | int.from_bytes(square))) != old:
            grown[key] = new
    return area | grown if grown else area


def without(area: Area, other: Area) -> Area:
    left = (
        (key, int.from_bytes(square) & ~int.from_bytes(other.get(key, b"")))
        for key, square in area.items()
    )
    return {key: _square(bits) for key, bits in left if bits}


def _square(bits: int) -> bytes:
    return bits.to_bytes(SIDE * SIDE // 8)


class Patch(NamedTuple):
    """A rectangle of cells, laid out to compute with."""

    left: int
    top: int
    cells: Flags
    """By row, then column."""

    @classmethod
    def of(cls, area: Area) -> "Patch":
        places = np.array([key.split(",") for key in area] or [["0", "0"]], int)
        first, (columns, rows) = places.min(0), np.ptp(places, 0) + 1
        squares = np.zeros((rows, SIDE, columns, SIDE // 8), np.uint8)
        for (column, row), square in zip(places - first, area.values(), strict=False):
            squares[row, :, column] = np.frombuffer(square, np.uint8).reshape(SIDE, -1)
        cells = np.unpackbits(squares).reshape(rows * SIDE, -1).view(bool)
        return cls(int(first[0]) * SIDE, int(first[1]) * SIDE, cells)

    @classmethod
    def between(cls, low: Point, high: Point) -> "Patch":
        """An empty one, from corner to corner."""
        (left, top), (right, bottom) = cell_of(low), cell_of(high)
        return cls(left, top, np.zeros((bottom - top + 1, right - left + 1), bool))

    def centres(self) -> tuple[Numbers, Numbers]:
        """Each cell's x and y, in shapes that broadcast to the whole."""
        rows, columns = self.cells.shape
        xs, ys = self.left + np.arange(columns), self.top + np.arange(rows)
        return xs[np.newaxis] * CELL_WIDTH, ys[:, np.newaxis] * CELL_HEIGHT

    def holds(self, xs: Numbers, ys: Numbers) -> Flags:
        """For each of many points of the plane."""
        height, width = self.cells.shape
        columns = np.floor(xs / CELL_WIDTH + 0.5).astype(int) - self.left
        rows = np.floor(ys / CELL_HEIGHT + 0.5).astype(int) - self.top
        inside = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
        found: Flags = inside & self.cells[rows.clip(0, height - 1), columns.clip(0, width - 1)]
        return found

    def touches(self, low: Point, high: Point) -> bool:
        """Whether any of it lies in the box between two corners."""
        left, top = cell_of(low)
        right, bottom = cell_of(high)
        rows = slice(max(0, top - self.top), max(0, bottom + 1 - self.top))
        columns = slice(max(0, left - self.left), max(0, right + 1 - self.left))
        return bool(self.cells[rows, columns].any())

    def area(self) -> Area:
        (column, x), (row, y) = divmod(self.left, SIDE), divmod(self.top, SIDE)
        height, width = self.cells.shape
        rows, columns = -(-(y + height) // SIDE), -(-(x + width) // SIDE)
        padded = np.zeros((rows * SIDE, columns * SIDE), bool)
        padded[y : y + height, x : x + width] = self.cells
        squares = np.packbits(padded).reshape(rows, SIDE, columns, -1).swapaxes(1, 2)
        data, size = squares.tobytes(), len(_BLANK)
        return {
            f"{column + place % columns},{row + place // columns}": square
            for place in range(rows * columns)
            if (square := data[place * size : (place + 1) * size]) != _BLANK
        }
