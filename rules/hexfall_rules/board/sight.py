"""The ground that can be seen from a hex: how far each of many rays gets before it is stopped."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexfall_rules.board.area import CELL_HEIGHT, CELL_WIDTH, Flags, Numbers, Patch, cell_of
from hexfall_rules.board.board import Board, Body
from hexfall_rules.board.geometry import corner, leaning
from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.board.things import EPSILON

RAYS = 1024
FARTHEST = 100
# Enough to show the face of a wall as it is painted, and too little to show the room behind.
INTO_A_WALL = 0.15

_STEP = math.tau / RAYS
_COS, _SIN = np.cos(np.arange(RAYS) * _STEP), np.sin(np.arange(RAYS) * _STEP)
_COLUMNS, _ROWS = math.ceil(FARTHEST / CELL_WIDTH), math.ceil(FARTHEST / CELL_HEIGHT)


class Outlook(NamedTuple):
    eye: Point
    depths: Numbers
    """For each ray, clockwise from east."""

    @classmethod
    def of(cls, board: Board, viewer: Body) -> "Outlook":
        """Only what is as tall as the viewer stops a ray. The rest is a matter of cover."""
        eye, blinds = leaning(viewer.at.centre), board.derived(_blinds)
        blinds = blinds[:4, blinds[4] >= viewer.feet(board) + viewer.size - EPSILON]
        x1, y1, x2, y2 = blinds - np.array([*eye, *eye])[:, np.newaxis]
        one, other = np.arctan2(y1, x1) / _STEP, np.arctan2(y2, x2) / _STEP
        twice_area = x1 * y2 - y1 * x2
        start = np.where(twice_area > 0, one, other)
        sweep = np.where(twice_area > 0, other - one, one - other) % RAYS
        # Both walls at a joint take a ray that meets it exactly, so none slips through.
        first = np.ceil(start - 1e-9).astype(int)
        counts = np.floor(start + sweep + 1e-9).astype(int) - first + 1
        counts[np.abs(twice_area) < 1e-12] = 0  # end on
        wall = np.repeat(np.arange(len(counts)), counts)
        rays = (np.arange(len(wall)) + (first - np.cumsum(counts) + counts)[wall]) % RAYS
        across = _COS[rays] * (y2 - y1)[wall] - _SIN[rays] * (x2 - x1)[wall]
        depths = np.full(RAYS, float(FARTHEST))
        np.minimum.at(depths, rays, np.abs(twice_area[wall]) / np.maximum(np.abs(across), 1e-12))
        return cls(eye, depths)

    def holds(self, xs: Numbers, ys: Numbers) -> Flags:
        """For each of many points. One on the face of a wall is seen."""
        xs, ys = xs - self.eye.x, ys - self.eye.y
        seen = np.zeros(xs.shape, bool)
        near = np.flatnonzero(xs * xs + ys * ys <= (self.depths.max() + 0.1) ** 2)
        xs, ys = xs[near], ys[near]
        ray = np.floor(np.arctan2(ys, xs) / _STEP).astype(int)
        # A point on a slanting wall lies between the depths of the rays to either side of it.
        seen[near] = np.hypot(xs, ys) <= np.maximum(self.depths[ray], self.depths[ray + 1]) + 0.02
        return seen

    def patch(self, board: Board) -> Patch:
        """The same as cells, as far as the map's edge."""
        reach = self.depths + INTO_A_WALL
        xs, ys = reach * _COS + self.eye.x, reach * _SIN + self.eye.y
        low, high = board.bounds
        left, top = cell_of(Point(max(xs.min(), low.x), max(ys.min(), low.y)))
        right, bottom = cell_of(Point(min(xs.max(), high.x), min(ys.max(), high.y)))
        column, row = cell_of(self.eye)
        left, top = (
            min(column, max(left, column - _COLUMNS)),
            min(row, max(top, row - _ROWS)),
        )
        right, bottom = max(column, right), max(row, bottom)
        window = (
            slice(_ROWS + top - row, _ROWS + bottom - row + 1),
            slice(_COLUMNS + left - column, _COLUMNS + right - column + 1),
        )
        rays, distances = _polar()
        return Patch(left, top, distances[window] < reach.astype(np.float32).take(rays[window]))


@cache
def _polar() -> tuple[NDArray[np.int16], NDArray[np.float32]]:
    """The ray and the distance of each cell round an eye. They are the same for every hex."""
    xs = np.arange(-_COLUMNS, _COLUMNS + 1, dtype=np.float32)[np.newaxis] * CELL_WIDTH
    ys = np.arange(-_ROWS, _ROWS + 1, dtype=np.float32)[:, np.newaxis] * CELL_HEIGHT
    rays = np.rint(np.arctan2(ys, xs) / _STEP).astype(np.int16) % RAYS
    return rays, np.hypot(xs, ys)


def _blinds(board: Board) -> Numbers:
    """Both ends and the top of each stretch of wall that cannot be seen through, and each cliff."""
    rows = []
    for wall in board.walls.values():
        if not (wall.see_through or wall.is_open):
            top = board.elevation_under(wall.start.toward(wall.end, 0.5)) + wall.height
            if not wall.worn:
                rows.append((*wall.start, *wall.end, top))
            else:
                rows += ((*wall.point(a), *wall.point(b), top) for a, b in wall.standing())
    for cell in map(Hex.from_key, () if board.is_level else board.ground):
        for facing, other in enumerate(cell.neighbours()):
            here, there = board.elevation(cell), board.elevation(other)
            if here > there or (here < there and other.key not in board.ground):
                rows.append((*corner(cell, facing - 1), *corner(cell, facing), max(here, there)))
    return np.array(rows, float).reshape(-1, 5).T.copy()
