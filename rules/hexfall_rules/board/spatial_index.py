"""Finds the walls or objects near a place without looking at all of them."""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain

import numpy as np
import shapely
from numpy.typing import NDArray

from hexfall_rules.board.hexes import Hex, Point

STEP = 1.001


class SpatialIndex:
    """A spatial index of ids and outlines. It stays valid when walls are damaged or doors open."""

    def __init__(self, segments: Iterable[tuple[str, Point, Point]]) -> None:
        rows = list(segments)
        self._ids = [row[0] for row in rows]
        numbers = chain.from_iterable([a + b for _, a, b in rows])
        self._ends = np.fromiter(numbers, float, 4 * len(rows)).reshape(-1, 2, 2)
        self._around: dict[Hex, list[str]] = {}

    @cached_property
    def _tree(self) -> shapely.STRtree:
        """The search tree.

        It is built lazily: walking does not need it, and known maps change often.
        """
        return shapely.STRtree(np.asarray(shapely.linestrings(self._ends)))

    @cached_property
    def _boxes(self) -> NDArray[np.floating]:
        """Each box as left, top, -right and -bottom, so that one comparison tests every side."""
        starts, ends = self._ends[:, 0].T, self._ends[:, 1].T
        sides = np.vstack([np.minimum(starts, ends), -np.maximum(starts, ends)])
        return np.ascontiguousarray(sides - STEP)

    def near(self, a: Point, b: Point, within: float) -> list[str]:
        """Returns the ids of everything at most `within` from the line between two points."""
        if not self._ids:
            return []
        line = shapely.points(a) if a == b else shapely.linestrings([a, b])
        found = self._tree.query(line, predicate="dwithin", distance=within)
        return list(dict.fromkeys(self._ids[row] for row in sorted(found.tolist())))

    def around(self, cell: Hex) -> list[str]:
        """Returns the ids of at least everything that a step out of this hex could touch."""
        if not self._ids:
            return []
        if cell not in self._around:
            x, y = cell.centre
            rows = np.flatnonzero((self._boxes <= ((x,), (y,), (-x,), (-y,))).all(axis=0))
            self._around[cell] = list(dict.fromkeys(self._ids[row] for row in rows.tolist()))
        return self._around[cell]
