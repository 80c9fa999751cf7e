"""Computes the ground and the floors that one light reaches, as masks of cells.

A cell is lit if the light would reach the head of somebody who stood there. That is the rule for
characters, so what looks lit is where they can be seen.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexfall_rules.board.board import Board
from hexfall_rules.board.geometry import nudge
from hexfall_rules.board.hexes import ORIGIN, ROW, Hex, Point, within
from hexfall_rules.board.light.light_sources import Source
from hexfall_rules.board.sight.cell_mask import CellGrid, CellMask, Flags, Numbers, cell_of, union
from hexfall_rules.board.sight.field_of_view import RAYS, WALL_FACE_DEPTH, cast_rays, occluders_of
from hexfall_rules.board.sight.rays import Eye

LitGround = dict[str, CellMask]
"""The lit cells of each surface, by `level_key`."""

GROUND = "ground"
MAX_RADIUS = 50
"""Ground further from its light than this is left dark, which bounds the work for one light."""
HEAD = 0.99


def level_key(elevation: float | None) -> str:
    """
    >>> level_key(None), level_key(2), level_key(0.75)
    ('ground', '2.0', '0.75')
    """
    return GROUND if elevation is None else str(round(float(elevation), 6))


def merged(first: LitGround, *more: LitGround) -> LitGround:
    """Returns all that any of these has lit."""
    if not more:
        return first
    keys = sorted({*first, *(key for each in more for key in each)})
    return {
        key: union(first.get(key, {}), *(each[key] for each in more if key in each)) for key in keys
    }


class _Disc(NamedTuple):
    """The cells within a radius of the origin. It is the same around every hex."""

    grid: CellGrid
    hexes: tuple[Hex, ...]
    neighbours: NDArray[np.int_]
    """For each hex, its own index and those of its neighbours in the disc."""
    hex_of_cell: NDArray[np.int_]
    xs: Numbers
    ys: Numbers
    distances: Numbers
    rays: NDArray[np.int_]


@lru_cache(maxsize=16)
def _disc(radius: int) -> _Disc:
    outer = radius + 1
    hexes = within(ORIGIN, outer)
    grid = CellGrid.between(Point(-radius - 1, -radius - 1), Point(radius + 1, radius + 1))
    height, width = grid.cells.shape
    rows, columns = np.meshgrid(np.arange(height), np.arange(width), indexing="ij")
    xs, ys = np.broadcast_arrays(*grid.centres())
    # A hex has 4 rows of 4 cells, and each row of hexes starts 2 cells further along.
    r = (rows + grid.top + 2) // 4
    q = (columns + grid.left - 2 * r + 2) // 4
    # The edge is smooth, and runs between the centres that are in range and those that are not.
    steps = np.maximum(abs(ys) / ROW, abs(xs) + abs(ys) / ROW / 2)
    inside = (steps <= radius + 0.55) & (np.hypot(xs, ys) <= radius + 0.45)
    numbers = np.zeros((2 * outer + 1, 2 * outer + 1), int)
    numbers[tuple(np.array(hexes).T + outer)] = np.arange(len(hexes))
    xs, ys = xs[inside], ys[inside]
    rays = np.rint(np.arctan2(ys, xs) * RAYS / math.tau).astype(int) % RAYS
    hex_of_cell = numbers[q[inside] + outer, r[inside] + outer]
    index = {cell: number for number, cell in enumerate(hexes)}
    around = [[n, *(index.get(each, n) for each in cell.neighbours())] for cell, n in index.items()]
    grid = grid._replace(cells=inside)
    return _Disc(grid, hexes, np.array(around), hex_of_cell, xs, ys, np.hypot(xs, ys), rays)


def lit_by(board: Board, source: Source) -> LitGround:
    """Returns the cells of each surface that a light reaches."""
    disc, (column, row) = _disc(min(source.radius, MAX_RADIUS)), cell_of(source.at.centre)
    obstacles, found = _obstacles(board, source), {}
    for key, levels in _surfaces(board, source, disc):
        heads = levels[disc.hex_of_cell] + HEAD
        lit = _unshaded(board, source, disc, obstacles, heads)
        if lit.any():
            cells = disc.grid.cells.copy()
            cells[disc.grid.cells] = lit
            found[key] = CellGrid(disc.grid.left + column, disc.grid.top + row, cells).area()
    return found


def _surfaces(board: Board, source: Source, disc: _Disc) -> Iterator[tuple[str, Numbers]]:
    """Yields each surface in reach, with its height in each hex, or NaN where it is absent."""
    if board.is_level and not board.floors:
        yield GROUND, np.zeros(len(disc.hexes))
        return
    hexes = [source.at.plus(cell) for cell in disc.hexes]
    by_level: dict[float, Numbers] = {}
    lowest, highest = -math.inf, math.inf
    levels = {level for cell in hexes for level in board.floor_index.get(cell, ())}
    for level in sorted(levels, key=lambda level: abs(level - source.height)):
        if not lowest < level < highest:
            continue
        spots = [board.floor_at(cell, level) for cell in hexes]
        laid = np.array([spot is not None for spot in spots])
        # The hexes beside a floor count too, since the walls at its edge stand in them.
        by_level[level] = np.where(laid[disc.neighbours].any(axis=1), level, math.nan)
        # No light passes a floor that has no opening within the radius.
        if all(spot and not spot.floor.see_through for spot in spots):
            lowest, highest = (level, highest) if level < source.height else (lowest, level)
    if lowest == -math.inf:
        yield GROUND, np.array([board.elevation(cell) for cell in hexes], float)
    yield from ((level_key(key), each) for key, each in by_level.items() if lowest <= key < highest)


def _obstacles(board: Board, source: Source) -> Numbers:
    """Returns what casts a shadow, one a column: two ends as seen from the light, top and base."""
    centre, reach = source.at.centre, min(source.radius, MAX_RADIUS) + 1
    walls = {key: board.walls[key] for key in board.wall_index.near(centre, centre, reach)}
    keys = () if board.is_level else (cell.key for cell in within(source.at, reach + 1))
    ground = {key: board.ground[key] for key in keys if key in board.ground}
    near = occluders_of(Board(walls=walls, ground=ground))
    ends = near.ends - np.array([*nudge(centre)] * 2).reshape(4, 1)
    columns = [np.vstack([ends, near.tops, near.bases])]
    for thing in map(board.objects.__getitem__, board.object_index.near(centre, centre, reach)):
        if thing.broken or thing.ladder or thing.id == source.thing:
            continue
        for cell in (cell for cell in thing.hexes if cell != source.at):
            # A round object shades as a wall would that is as wide, and faces the light.
            x, y = cell.minus(source.at).centre
            half = thing.width / 2 / math.hypot(x, y)
            base = -math.inf if thing.base is None else thing.base
            sides = (x - y * half, y + x * half, x + y * half, y - x * half)
            columns.append(np.array([*sides, board.top_of(thing, cell), base]).reshape(6, 1))
    return np.hstack(columns)


def _unshaded(
    board: Board, source: Source, disc: _Disc, obstacles: Numbers, heads: Numbers
) -> Flags:
    """Returns which cells have a clear line from the light to a head of this height."""
    lit, rise = ~np.isnan(heads), heads - source.height
    if not lit.any():
        return lit
    low = min(source.height, heads[lit].min())
    high = max(source.height, heads[lit].max())
    tops, bases = obstacles[4:]
    is_whole = (tops > high) & (bases <= low)
    depths = np.full(RAYS, math.inf)
    cast_rays(depths, Point(0, 0), obstacles[:4, is_whole])
    lit &= disc.distances < depths[disc.rays] + WALL_FACE_DEPTH
    # Light passes over or under the rest, on its way to some cells.
    for x1, y1, x2, y2, top, base in obstacles[:, ~is_whole & (tops > low) & (bases <= high)].T:
        across = disc.xs * (y2 - y1) - disc.ys * (x2 - x1)
        across[across == 0] = 1e-30
        share, along = (x1 * y2 - y1 * x2) / across, (x1 * disc.ys - y1 * disc.xs) / across
        height = source.height + rise * share
        is_behind = (share > 0) & (disc.distances * (1 - share) > WALL_FACE_DEPTH)
        lit &= ~(is_behind & (abs(along - 0.5) < 0.501) & (height < top) & (height >= base))
    if board.floors:
        eye = Eye(nudge(source.at.centre), source.height)
        lit[lit] = eye.clears_floors(board, disc.xs[lit], disc.ys[lit], rise[lit])
    return lit
