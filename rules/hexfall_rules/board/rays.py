"""Tests many straight lines of sight at once, in three dimensions."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from hexfall_rules.board.board import Board
from hexfall_rules.board.cell_mask import Flags, Numbers
from hexfall_rules.board.features import EPSILON
from hexfall_rules.board.hexes import ROW, Point
from hexfall_rules.board.sight import occluders_of
from hexfall_rules.board.surfaces import levels_between

Codes = NDArray[np.int64]

# A line stops this far short of its end, so that a wall does not hide its own face.
SHORT_BY = 0.02


class Eye(NamedTuple):
    point: Point
    height: float

    def sees(self, board: Board, xs: Numbers, ys: Numbers, heights: Numbers) -> Flags:
        """Returns whether no opaque floor, wall or cliff hides each of many points."""
        dx, dy, dz = xs - self.point.x, ys - self.point.y, heights - self.height
        clear = np.ones(len(xs), bool)
        if not len(xs):
            return clear
        low, high = min(self.height, heights.min()), max(self.height, heights.max())
        for level in levels_between(board, low, high):
            rise = level - self.height
            rows = np.flatnonzero(clear & (dz * np.sign(rise) > abs(rise) + EPSILON))
            share = rise / dz[rows]
            codes = _hex_codes(self.point.x + dx[rows] * share, self.point.y + dy[rows] * share)
            clear[rows] = ~_is_among(codes, board.derived(_opaque_floors)[level])
        rows = np.flatnonzero(clear & (np.hypot(dx, dy) > SHORT_BY))
        clear[rows[self._walled_off(board, dx[rows], dy[rows], dz[rows])]] = False
        return clear

    def _walled_off(self, board: Board, dx: Numbers, dy: Numbers, dz: Numbers) -> Codes:
        """Returns the index of each line that meets a wall or a cliff."""
        (x, y), occluders = self.point, board.derived(occluders_of)
        ends = np.stack([x + dx, y + dy], axis=1)
        lines = shapely.linestrings(np.stack([np.broadcast_to((x, y), ends.shape), ends], axis=1))
        line, wall = board.derived(_occluder_tree).query(lines)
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


def _occluder_tree(board: Board) -> shapely.STRtree:
    ends = board.derived(occluders_of).ends.T.reshape(-1, 2, 2)
    return shapely.STRtree(np.asarray(shapely.linestrings(ends)))


def _opaque_floors(board: Board) -> dict[float, Codes]:
    """Returns, by elevation, the sorted codes of the hexes that cannot be seen through."""
    codes: dict[float, list[int]] = {level: [] for level in board.floor_levels}
    for cell, levels in board.floor_index.items():
        for level, key in levels.items():
            floor = board.floors[key]
            if not floor.see_through and floor.body_at(cell) is not None:
                codes[level].append(cell.q * 2**16 + cell.r)
    return {level: np.sort(np.array(found, np.int64)) for level, found in codes.items()}


def _hex_codes(xs: Numbers, ys: Numbers) -> Codes:
    """Returns one number for the hex of each point, rounded as `Hex.containing` does."""
    r = ys / ROW
    cube = np.stack([xs - r / 2, r, -xs - r / 2])
    near = np.rint(cube)
    worst = np.abs(near - cube).argmax(axis=0)
    near[worst, np.arange(len(xs))] -= near.sum(axis=0)
    codes: Codes = (near[0] * 2**16 + near[1]).astype(np.int64)
    return codes


def _is_among(codes: Codes, ordered: Codes) -> Flags:
    return np.searchsorted(ordered, codes, "right") > np.searchsorted(ordered, codes)
