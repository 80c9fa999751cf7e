"""Tests many straight lines of sight at once, in three dimensions."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import EPSILON
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.hexes import ROW, Hex, Point
from hexfall_rules.board.sight.cell_mask import Flags, Numbers
from hexfall_rules.board.sight.cover import WIDTH
from hexfall_rules.board.sight.field_of_view import occluders_of
from hexfall_rules.board.surfaces import levels_between

Codes = NDArray[np.int64]

# A line stops this far short of its end, so that a wall does not hide its own face.
SHORT_BY = 0.02
_STRIDE = 2**16
_ACROSS, _UP = np.repeat([-0.49, -0.25, 0, 0.25, 0.49], 3), np.tile([0.01, 0.5, 0.99], 5)


class Eye(NamedTuple):
    point: Point
    height: float

    def sees(self, board: Board, xs: Numbers, ys: Numbers, heights: Numbers) -> Flags:
        """Returns whether no opaque floor, wall or cliff hides each of many points."""
        dx, dy, dz = xs - self.point.x, ys - self.point.y, heights - self.height
        clear = self.clears_floors(board, dx, dy, dz)
        if len(rows := np.flatnonzero(clear & (np.hypot(dx, dy) > SHORT_BY))):
            clear[rows[self._walled_off(board, dx[rows], dy[rows], dz[rows])]] = False
        return clear

    def may_see(self, board: Board, figures: Sequence[Figure]) -> Flags:
        """Returns whether any of fifteen points on each figure is in view, objects aside."""
        rows = [
            (*each.at.centre, each.feet(board), each.size, each.stooped(board, each.height))
            for each in figures
        ]
        xs, ys, feet, sizes, heights = np.array(rows, float).reshape(-1, 5).T[:, :, np.newaxis]
        dx, dy = xs - self.point.x, ys - self.point.y
        aside = _ACROSS * sizes * WIDTH / np.hypot(dx, dy)
        points = xs - dy * aside, ys + dx * aside, feet + _UP * heights
        clear = self.sees(board, *(each.ravel() for each in points))
        return np.asarray(clear.reshape(-1, len(_UP)).any(axis=1))

    def clears_floors(self, board: Board, dx: Numbers, dy: Numbers, dz: Numbers) -> Flags:
        """Returns whether no opaque floor hides each of many points, given as offsets."""
        clear = np.ones(len(dx), bool)
        low, high = self.height + dz.min(initial=0), self.height + dz.max(initial=0)
        for level in sorted(levels_between(board, low, high), key=lambda up: abs(up - self.height)):
            rise = level - self.height
            if len(rows := np.flatnonzero(clear & (dz * np.sign(rise) > abs(rise) + EPSILON))):
                share = rise / dz[rows]
                codes = _hex_codes(self.point.x + dx[rows] * share, self.point.y + dy[rows] * share)
                clear[rows] = ~is_among(codes, board.derived(opaque_floors)[level])
        return clear

    def _walled_off(self, board: Board, dx: Numbers, dy: Numbers, dz: Numbers) -> Codes:
        """Returns the index of each line that meets a wall or a cliff."""
        (x, y), occluders = self.point, board.derived(occluders_of)
        low, high = self.height + min(0, dz.min()), self.height + max(0, dz.max())
        away = np.hypot(occluders.middles[0] - x, occluders.middles[1] - y) - occluders.halves
        is_near = (
            (occluders.bases <= high) & (occluders.tops > low) & (away < np.hypot(dx, dy).max())
        )
        near = np.flatnonzero(is_near)
        line, wall = _in_line(dx, dy, occluders.ends[:, near] - np.array([[x], [y], [x], [y]]))
        wall = near[wall]
        x1, y1, x2, y2 = occluders.ends[:, wall]
        across = dx[line] * (y2 - y1) - dy[line] * (x2 - x1)
        across[across == 0] = 1e-30
        share = ((x1 - x) * (y2 - y1) - (y1 - y) * (x2 - x1)) / across
        along = ((x1 - x) * dy[line] - (y1 - y) * dx[line]) / across
        height = self.height + dz[line] * share
        is_before = (share > 0) & (share < 1 - SHORT_BY / np.hypot(dx, dy)[line])
        is_on_wall = (along > -EPSILON) & (along < 1 + EPSILON)
        is_level = (height >= occluders.bases[wall]) & (height < occluders.tops[wall])
        found: Codes = line[is_before & is_on_wall & is_level]
        return found


def _in_line(dx: Numbers, dy: Numbers, ends: Numbers) -> tuple[Codes, Codes]:
    """Returns each pair of a line from the origin and a wall that lies in its direction."""
    angles = np.arctan2(dy, dx)
    order = angles.argsort()
    # Three turns, so that every wall's span of angles is one run.
    turns = np.concatenate([angles[order] + turn for turn in (-math.tau, 0, math.tau)])
    one, other = np.arctan2(ends[1], ends[0]), np.arctan2(ends[3], ends[2])
    other = one + (other - one + math.pi) % math.tau - math.pi
    first = turns.searchsorted(np.minimum(one, other) - 1e-5)
    counts = turns.searchsorted(np.maximum(one, other) + 1e-5) - first
    places = np.arange(counts.sum()) + (first - counts.cumsum() + counts).repeat(counts)
    return order[places % len(order)], np.arange(len(counts)).repeat(counts)


def opaque_floors(board: Board) -> dict[float, Codes]:
    """Returns, by elevation, the sorted codes of the hexes that cannot be seen through."""
    codes = {level: codes_of(()) for level in board.floor_levels}
    for floor in board.floors.values():
        level, own = floor.level, codes_of(floor.hexes)
        others = np.setdiff1d(codes[level], own, assume_unique=True)
        own = np.setdiff1d(own, codes_of(tuple(floor.holes)), assume_unique=True)
        codes[level] = others if floor.see_through else np.concatenate([others, own])
    return {level: np.sort(found) for level, found in codes.items()}


@lru_cache(maxsize=64)
def codes_of(hexes: tuple[Hex, ...]) -> Codes:
    """Returns one number for each hex. Callers share the array, and must not change it."""
    return np.fromiter((q * _STRIDE + r for q, r in hexes), np.int64, len(hexes))


def centres_of(codes: Codes) -> tuple[Numbers, Numbers]:
    qs = (codes + _STRIDE // 2) // _STRIDE
    rs = codes - qs * _STRIDE
    return (qs + rs / 2).astype(float), (rs * ROW).astype(float)


def _hex_codes(xs: Numbers, ys: Numbers) -> Codes:
    """Returns one number for the hex of each point, rounded as `Hex.containing` does."""
    r = ys / ROW
    q, s = xs - r / 2, -xs - r / 2
    near_q, near_r, near_s = np.rint(q), np.rint(r), np.rint(s)
    off_q, off_r, off_s = np.abs(near_q - q), np.abs(near_r - r), np.abs(near_s - s)
    excess, is_q_worst = near_q + near_r + near_s, (off_q >= off_r) & (off_q >= off_s)
    near_q -= excess * is_q_worst
    near_r -= excess * (~is_q_worst & (off_r >= off_s))
    codes: Codes = (near_q * _STRIDE + near_r).astype(np.int64)
    return codes


def is_among(codes: Codes, ordered: Codes) -> Flags:
    if not len(ordered):
        return np.zeros(len(codes), bool)
    found: Flags = ordered.take(ordered.searchsorted(codes), mode="clip") == codes
    return found
