"""Sorts walls by their direction from one point, so that a line from it tests only a few."""

import math
from functools import cached_property

from hexfall_rules.board.board import Board
from hexfall_rules.board.geometry import distance_to_wall
from hexfall_rules.board.hexes import Point

SECTORS = 96
NEAR = 0.25
"""A wall this close to the point is in every sector."""
MARGIN = 0.01
"""In radians. It is more than `crossing` allows for rounding, at a distance of `NEAR`."""


def _sector(angle: float) -> int:
    return math.floor(angle * SECTORS / math.tau)


class WallFan:
    def __init__(self, board: Board, origin: Point, ids: list[str]) -> None:
        self._board, self._origin, self.ids = board, origin, ids

    def toward(self, point: Point) -> list[str]:
        """Returns the walls that the line from the origin to a point may meet, in their order."""
        return self.ids and self._sectors[_sector(self._angle(point)) % SECTORS]

    def _angle(self, point: Point) -> float:
        return math.atan2(point.y - self._origin.y, point.x - self._origin.x)

    @cached_property
    def _sectors(self) -> list[list[str]]:
        sectors: list[list[str]] = [[] for _ in range(SECTORS)]
        for key in self.ids:
            wall, covered = self._board.walls[key], range(SECTORS)
            if distance_to_wall(wall, self._origin) > NEAR:
                start = self._angle(wall.start)
                end = start + math.remainder(self._angle(wall.end) - start, math.tau)
                first, last = min(start, end) - MARGIN, max(start, end) + MARGIN
                covered = range(_sector(first), _sector(last) + 1)
            for sector in covered:
                sectors[sector % SECTORS].append(key)
        return sectors
