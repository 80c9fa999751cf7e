"""Computes the ground that is visible from a hex, by casting many rays."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import EPSILON
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.geometry import corner, nudge
from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.board.sight.cell_mask import (
    CELL_HEIGHT,
    CELL_WIDTH,
    CellGrid,
    Flags,
    Indexes,
    Numbers,
    cell_of,
)

Screen = tuple[float, float, float, float]
"""The two ends of an edge that stops sight and is no wall."""

RAYS = 1024
SECTORS = 32
# A wall further off than this many of its half lengths lies within a sector of its middle.
# A third as far would do, but among scattered walls would leave most sectors open.
CLOSE = 3 * (1 / math.sin(math.tau / SECTORS) + 1)
MAX_DISTANCE = 100
# Enough to show the face of a wall as it is painted, and too little to show the room behind.
WALL_FACE_DEPTH = 0.15

# A whole open field at once would take 9 MB of scratch space.
_ROWS_AT_ONCE = 64
_STEP = math.tau / RAYS
_COS, _SIN = np.cos(np.arange(RAYS) * _STEP), np.sin(np.arange(RAYS) * _STEP)
_BEFORE, _AFTER = np.arange(SECTORS) - 1, (np.arange(SECTORS) + 1) % SECTORS
_COLUMNS, _ROWS = math.ceil(MAX_DISTANCE / CELL_WIDTH), math.ceil(MAX_DISTANCE / CELL_HEIGHT)


class FieldOfView(NamedTuple):
    eye: Point
    depths: Numbers
    """The length of each ray, clockwise from east."""

    @classmethod
    def of(cls, board: Board, viewer: Figure, screens: Sequence[Screen] = ()) -> "FieldOfView":
        """Returns a viewer's field of view. Only obstacles as tall as the viewer block a ray."""
        eye, occluders = nudge(viewer.at.centre), board.derived(occluders_of)
        head = viewer.top(board) - EPSILON
        tall = (occluders.tops >= head) & (occluders.bases < head)
        xs, ys = occluders.middles[0] - eye.x, occluders.middles[1] - eye.y
        away = np.sqrt(xs * xs + ys * ys)
        # The walls close by hide most of the rest, which then need no rays.
        close = away < occluders.halves * CLOSE
        depths = np.full(RAYS, float(MAX_DISTANCE))
        cast_rays(depths, eye, occluders.ends.compress(tall & close, axis=1))
        deepest = depths.reshape(SECTORS, -1).max(axis=1)
        deepest = np.maximum(deepest, np.maximum(deepest[_BEFORE], deepest[_AFTER]))
        nearest = away - occluders.halves
        rest = (tall & ~close & (nearest < deepest.max())).nonzero()[0]
        sectors = np.floor(np.arctan2(ys[rest], xs[rest]) * (SECTORS / math.tau)).astype(int)
        cast_rays(depths, eye, occluders.ends.take(rest[nearest[rest] < deepest[sectors]], axis=1))
        if screens:
            cast_rays(depths, eye, np.array(screens, float).T)
        return cls(eye, depths)

    def holds(self, xs: Numbers, ys: Numbers, among: Flags | np.bool_ = np.True_) -> Flags:
        """Returns whether each of many points is visible. A point on a wall's face is visible."""
        reach = self.depths + 0.02
        (x, y), across, down = self.eye, reach * _COS, reach * _SIN
        boxed = among & (xs > x + across.min() - 1) & (xs < x + across.max() + 1)
        near = np.flatnonzero(boxed & (ys > y + down.min() - 1) & (ys < y + down.max() + 1))
        xs, ys = xs[near] - x, ys[near] - y
        ray = np.floor(np.arctan2(ys, xs) / _STEP).astype(int)
        # A point on a slanting wall lies between the depths of the rays to either side of it.
        seen = np.zeros(len(boxed), bool)
        seen[near] = xs * xs + ys * ys <= np.maximum(reach[ray], reach[ray + 1]) ** 2
        return seen

    def comes_within(self, distance: float, point: Point) -> bool:
        """Whether any ray passes this near to a point."""
        x, y = point.x - self.eye.x, point.y - self.eye.y
        along = np.maximum(x * _COS + y * _SIN, 0)
        reached = np.minimum(along, self.depths)
        return bool(x * x + y * y + (reached * (reached - 2 * along)).min() <= distance**2)

    def patch(self, board: Board) -> CellGrid:
        """Returns the field of view as cells, clipped to the map."""
        reach = self.depths + WALL_FACE_DEPTH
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
        rays, distances = self._polar_window(left, top, (bottom - top + 1, right - left + 1))
        cells, lengths = np.empty(rays.shape, bool), reach.astype(np.float32)
        for first in range(0, len(cells), _ROWS_AT_ONCE):
            rows = slice(first, first + _ROWS_AT_ONCE)
            cells[rows] = distances[rows] < lengths.take(rays[rows])
        return CellGrid(left, top, cells)

    def without_shadows(
        self, board: Board, patch: CellGrid, eye_height: float, height: float
    ) -> CellGrid:
        """Returns the cells of a surface below the eye that no wall or cliff hides.

        `patch` is a part of the field of view.
        """
        if not patch.cells.any():
            return patch
        rays, distances = self._polar_window(patch.left, patch.top, patch.cells.shape)
        rays, distances = rays[patch.cells], distances[patch.cells]
        occluders = board.derived(occluders_of)
        away = np.hypot(occluders.middles[0] - self.eye.x, occluders.middles[1] - self.eye.y)
        is_between = (occluders.bases < eye_height) & (occluders.tops > height + EPSILON)
        walls = np.flatnonzero(is_between & (away - occluders.halves < distances.max()))
        counts, met, at = _crossings(self.eye, occluders.ends[:, walls])
        # A wall hides a stretch of each ray that it crosses, from its base's shadow to its top's.
        drop, walls = eye_height - height, walls.repeat(counts)
        near = at * drop / (eye_height - np.maximum(occluders.bases[walls], height))
        far = at * drop / np.maximum(eye_height - occluders.tops[walls], EPSILON)
        # With the rays laid end to end, a cell is hidden where more stretches start than end.
        length = 2.0 * MAX_DISTANCE
        starts, ends = (
            np.sort(met * length + np.minimum(each + WALL_FACE_DEPTH, length - 1))
            for each in (near, far)
        )
        places, cells = rays * length + distances.astype(float), np.zeros_like(patch.cells)
        cells[patch.cells] = starts.searchsorted(places) == ends.searchsorted(places)
        return patch._replace(cells=cells)

    def _polar_window(
        self, left: int, top: int, shape: tuple[int, ...]
    ) -> tuple[NDArray[np.int16], NDArray[np.float32]]:
        column, row = cell_of(self.eye)
        x, y, (rays, distances) = _COLUMNS + left - column, _ROWS + top - row, _polar()
        window = slice(y, y + shape[0]), slice(x, x + shape[1])
        return rays[window], distances[window]


def cast_rays(depths: Numbers, eye: Point, ends: Numbers) -> None:
    """Shortens each ray that meets one of these walls."""
    _, rays, distances = _crossings(eye, ends)
    np.minimum.at(depths, rays, distances)


def _crossings(eye: Point, ends: Numbers) -> tuple[Indexes, Indexes, Numbers]:
    """Returns how many rays meet each wall, and then the ray and distance of every meeting."""
    x1, y1, x2, y2 = ends[0] - eye.x, ends[1] - eye.y, ends[2] - eye.x, ends[3] - eye.y
    one, other = np.arctan2(y1, x1) / _STEP, np.arctan2(y2, x2) / _STEP
    twice_area = x1 * y2 - y1 * x2
    start = np.where(twice_area > 0, one, other)
    end = np.where(twice_area > 0, other, one)
    end[end < start] += RAYS
    # Both walls at a joint take a ray that meets it exactly, so none slips through.
    first = np.ceil(start - 1e-9).astype(int)
    counts = np.floor(end + 1e-9).astype(int) - first + 1
    counts[np.abs(twice_area) < 1e-12] = 0  # walls that are seen end on
    rays = (np.arange(counts.sum()) + (first - counts.cumsum() + counts).repeat(counts)) & RAYS - 1
    across = _COS[rays] * (y2 - y1).repeat(counts) - _SIN[rays] * (x2 - x1).repeat(counts)
    return counts, rays, np.abs(twice_area).repeat(counts) / (np.abs(across) + 1e-12)


@cache
def _polar() -> tuple[NDArray[np.int16], NDArray[np.float32]]:
    """Returns the ray and distance of each cell around a viewer, the same for every hex."""
    xs = np.arange(-_COLUMNS, _COLUMNS + 1, dtype=np.float32)[np.newaxis] * CELL_WIDTH
    ys = np.arange(-_ROWS, _ROWS + 1, dtype=np.float32)[:, np.newaxis] * CELL_HEIGHT
    rays = np.rint(np.arctan2(ys, xs) / _STEP).astype(np.int16) % RAYS
    return rays, np.hypot(xs, ys)


class Occluders(NamedTuple):
    ends: Numbers
    tops: Numbers
    bases: Numbers
    middles: Numbers
    halves: Numbers


def occluders_of(board: Board) -> Occluders:
    """Returns every opaque stretch of wall, and every cliff."""
    rows = []
    for wall in board.walls.values():
        if not (wall.see_through or wall.is_open):
            top = board.wall_top(wall, wall.start.toward(wall.end, 0.5))
            base = -math.inf if wall.base is None else wall.base
            if not wall.worn:
                rows.append((*wall.start, *wall.end, top, base))
            else:
                rows += ((*wall.point(a), *wall.point(b), top, base) for a, b in wall.standing())
    for cell in map(Hex.from_key, () if board.is_level else board.ground):
        for facing, other in enumerate(cell.neighbours()):
            here, there = board.elevation(cell), board.elevation(other)
            if here > there or (here < there and other.key not in board.ground):
                rows.append(
                    (*corner(cell, facing - 1), *corner(cell, facing), max(here, there), -math.inf)
                )
    columns = np.array(rows, float).reshape(-1, 6).T.copy()
    starts, ends = columns[:2], columns[2:4]
    return Occluders(
        columns[:4], columns[4], columns[5], (starts + ends) / 2, np.hypot(*(ends - starts)) / 2
    )
