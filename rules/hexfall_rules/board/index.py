"""Finds the walls or objects near a place without looking at all of them."""

from collections.abc import Iterable

import numpy as np
import shapely

from hexfall_rules.board.hexes import Hex, Point


class Index:
    """It holds only ids and outlines, so damage and opened doors leave it good."""

    def __init__(self, segments: Iterable[tuple[str, Point, Point]]) -> None:
        rows = list(segments)
        self._ids = [row[0] for row in rows]
        ends = np.fromiter((n for _, a, b in rows for n in (*a, *b)), float).reshape(-1, 2, 2)
        self._tree = shapely.STRtree(np.asarray(shapely.linestrings(ends)))
        self._around: dict[Hex, list[str]] = {}

    def near(self, a: Point, b: Point, within: float) -> list[str]:
        """Everything at most `within` from the line between two points."""
        if not self._ids:
            return []
        line = shapely.points(a) if a == b else shapely.linestrings([a, b])
        found = self._tree.query(line, predicate="dwithin", distance=within)
        return list(dict.fromkeys(self._ids[row] for row in sorted(found.tolist())))

    def around(self, cell: Hex) -> list[str]:
        """Everything that a step out of this hex could touch."""
        if not self._ids:
            return []
        if cell not in self._around:
            self._around[cell] = self.near(cell.centre, cell.centre, within=1.001)
        return self._around[cell]
