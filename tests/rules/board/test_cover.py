"""Cover against rays cast one by one, in three dimensions."""

import math
from collections import Counter
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from hexfall_rules.board.figures import Figure
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.sight.cover import measure_cover, silhouette_of
from tests.rules.board.maps import (
    CELLS,
    board_of,
    height_of,
    is_shut,
    random_map,
    steps,
    wall,
    within,
    xy,
)

COLUMNS, ROWS = 60, 60
LAND = within(7)
LAND_XY = np.array([xy(cell) for cell in LAND])
SIDES = np.array([xy(cell) for cell in [(1, 0), (0, 1), (-1, 1)]])


def cross(a, b):
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def meetings(board, heights, start, ends):
    """For each wall: which lines meet it, how far along each, and its top there."""
    for each in filter(is_shut, board.walls.values()):
        gap, run = np.array(each.start) - start, np.subtract(each.end, each.start)
        far, along = (cross(gap, line) / cross(ends - start, run) for line in (run, ends - start))
        met = (far > 0) & (far < 1) & (along >= 0) & (along <= 1)
        if met.any():
            points = start + (ends - start) * np.where(met, far, 0)[:, None]
            gaps = np.linalg.norm(points[:, None] - LAND_XY, axis=2)
            under = np.where(gaps <= gaps.min(axis=1)[:, None] + 1e-3, heights, -np.inf)
            yield each, met, far, under.max(axis=1) + each.height


def cast_rays(board, viewer, target):
    heights = np.array([height_of(board, cell) for cell in LAND])
    eye, middle = np.array(xy(viewer.at)), np.array(xy(target.at))
    eye_z = height_of(board, viewer.at) + viewer.altitude + (0.2 if viewer.prone else 0.8)
    feet = height_of(board, target.at) + target.altitude
    ahead = (middle - eye) / math.dist(eye, middle)
    arms = np.array([[-ahead[1], ahead[0]], [ahead[1], -ahead[0]]]) / 4
    reach = np.ones(2)
    for _, met, far, top in meetings(board, heights, middle, middle + arms):
        reach = np.where(met & (top > feet), np.minimum(reach, far), reach)
    left, right = middle + arms * reach[:, None]
    ends = left + (right - left) * ((np.arange(COLUMNS) + 0.5) / COLUMNS)[:, None]
    climbs = feet + (np.arange(ROWS) + 0.5) / ROWS * (0.25 if target.prone else 1) - eye_z
    runs, hidden = ends - eye, np.zeros((COLUMNS, ROWS), bool)

    def block(met, enter, leave, top):
        lowest = eye_z + np.minimum(np.outer(enter, climbs), np.outer(leave, climbs))
        hidden[:] |= met[:, None] & (lowest < np.reshape(top, (-1, 1)))

    for each, met, far, top in meetings(board, heights, eye, ends):
        if each.kind != "window":
            block(met, far, far, top)
    for thing in board.objects.values():
        for cell in (thing.at, *thing.also):
            gap, length = np.array(xy(cell)) - eye, np.linalg.norm(runs, axis=1)
            half = np.sqrt((thing.width / 2) ** 2 - (cross(runs, gap) / length) ** 2)
            enter, leave = (
                np.clip((runs @ gap / length + n) / length, 0, 1) for n in (-half, half)
            )
            block(enter < leave, enter, leave, height_of(board, cell) + thing.height)
    slabs = [(((LAND_XY - eye) @ SIDES.T)[:, None] + n) / (runs @ SIDES.T) for n in (-0.5, 0.5)]
    enters = np.minimum(*slabs).max(axis=2).clip(0, 1)
    leaves = np.maximum(*slabs).min(axis=2).clip(0, 1)
    for row in np.flatnonzero((enters < leaves).any(axis=1)):
        block(enters[row] < leaves[row], enters[row], leaves[row], heights[row])
    return 100 * hidden.mean()


def compare(board, viewer, target):
    sight = measure_cover(board, viewer, silhouette_of(board, target))
    with np.errstate(divide="ignore", invalid="ignore"):
        assert sight.cover == pytest.approx(cast_rays(board, viewer, target), abs=5)
    assert sum(sight.givers.values()) == pytest.approx(sight.cover, abs=len(sight.givers))
    return sight


def test_cover_agrees_with_ray_casting():
    partly = Counter()
    for seed in range(35):
        board, bodies = random_map(seed)
        for viewer, target in zip(bodies, bodies[1:] + bodies[:1], strict=True):
            sight = compare(board, viewer, target)
            if 5 < sight.cover < 95:
                partly.update({giver.rstrip("0123456789") for giver in sight.givers})
    assert min(partly["wall"], partly["thing"]) > 15, partly


def test_cover_on_broken_ground_agrees_with_ray_casting():
    partly = 0
    for seed in range(40):
        rng = Random(seed)
        cells = rng.sample(CELLS, 20)
        board = board_of(heights={cell: rng.choice([0.5, 1, 3, 3]) for cell in cells[:14]})
        for viewer, target in pairwise(cells[12:]):
            if steps(viewer, target) > 3:
                partly += (
                    5 < compare(board, Figure("ann", viewer), Figure("bob", target)).cover < 95
                )
    assert partly > 20


def test_panes_are_barriers_in_order_and_a_joint_is_one():
    board = board_of(
        wall("far", (3.25, -2), (3.25, 2), kind="window"),
        wall("thin", (1.25, -2), (1.25, 0), 1, kind="window"),
        wall("thick", (1.25, 0), (1.25, 2), 4, kind="window"),
        wall("sill", (2.25, -2), (2.25, 2), kind="window", height=0.2),
    )
    sight = measure_cover(
        board, Figure("ann", Hex(0, 0)), silhouette_of(board, Figure("bob", Hex(5, 0)))
    )
    assert (sight.cover, [met.wall.id for met in sight.barriers]) == (0, ["thick", "far"])
