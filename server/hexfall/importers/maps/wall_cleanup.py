"""Cleans up a plan's walls: clips them to the picture, clears doorways and closes small gaps."""

import math
from collections import Counter, defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely

from hexfall.importers.maps.plan import Pair, Segment

# These lengths are in squares.
EPSILON = 1e-6
SAME_POINT = 0.06
"""Wall ends this close together are merged."""
REACH = 0.15
"""A loose end this close to another wall is extended to meet it."""
OVERSHOOT = 0.002
"""How far an end is extended past a wall, so that rounding cannot reopen the joint."""


def length(segment: Segment) -> float:
    return math.dist(segment.start, segment.end)


def along(segment: Segment, fraction: float) -> Pair:
    (x, y), (end_x, end_y) = segment[:2]
    return x + (end_x - x) * fraction, y + (end_y - y) * fraction


def is_opening(segment: Segment) -> bool:
    return segment.kind in ("door", "window")


def clip_segment(segment: Segment, size: Pair) -> Segment | None:
    """Returns the part of a segment on the picture. A door or window is kept if its midpoint is."""
    low, high = 0.0, 1.0
    for start, end, side in zip(segment.start, segment.end, size, strict=True):
        if abs(end - start) > EPSILON:
            first, second = sorted((-start / (end - start), (side - start) / (end - start)))
            low, high = max(low, first), min(high, second)
        elif not -EPSILON <= start <= side + EPSILON:
            return None
    if high < low or (is_opening(segment) and not low - EPSILON <= 0.5 <= high + EPSILON):
        return None
    return segment if high - low == 1 else _part(segment, low, high)


def _part(segment: Segment, low: float, high: float) -> Segment:
    return segment._replace(start=along(segment, low), end=along(segment, high))


def _lines(segments: list[Segment]) -> np.ndarray:
    return np.asarray(shapely.linestrings(np.array([s[:2] for s in segments]).reshape(-1, 2, 2)))


def _beside(segment: Segment, point: Pair) -> Pair:
    """Returns how far along a segment a point is, as a fraction, and how far to its side."""
    (x, y), (end_x, end_y), size = segment.start, segment.end, length(segment)
    dx, dy, px, py = (end_x - x) / size, (end_y - y) / size, point[0] - x, point[1] - y
    return (px * dx + py * dy) / size, py * dx - px * dy


class JoinedWalls(NamedTuple):
    segments: list[Segment]
    joints: int
    """The number of gaps that were closed."""
    doorways: int
    """The number of doorways that had a wall drawn through them."""


def join_walls(segments: list[Segment]) -> JoinedWalls:
    segments, doorways = _with_doorways_clear(segments)
    segments, snapped = _snapped(segments)
    segments, extended = _extended(segments)
    return JoinedWalls(segments, snapped + extended, doorways)


def _with_doorways_clear(segments: list[Segment]) -> tuple[list[Segment], int]:
    """Removes the parts of walls that run under doors and windows, as some maps have them."""
    openings = [each for each in segments if is_opening(each)]
    # Solid walls come first, so that one wins over a curtain in the same place.
    walls = sorted((each for each in segments if not is_opening(each)), key=lambda s: s.passable)
    near = shapely.STRtree(_lines(walls)).query(_lines(openings), "dwithin", SAME_POINT)
    cuts: defaultdict[int, list[list[float]]] = defaultdict(list)
    cleared = set()
    for opening, wall in near.T.tolist():
        (a, off_a), (b, off_b) = (_beside(walls[wall], end) for end in openings[opening][:2])
        low, high = sorted((a, b))
        overlap = (min(high, 1) - max(low, 0)) * length(walls[wall])
        if max(abs(off_a), abs(off_b)) <= SAME_POINT and overlap > SAME_POINT:
            cuts[wall].append([low, high])
            cleared.add(opening)
    left = []
    for index, wall in enumerate(walls):
        start = 0.0
        for low, high in (*sorted(cuts.get(index, ())), (1, 1)):
            if low > start:
                left.append(_part(wall, start, low) if index in cuts else wall)
            start = max(start, high)
    return openings + left, len(cleared)


def _snapped(segments: list[Segment]) -> tuple[list[Segment], int]:
    """Snaps each end to a nearby fixed end, so that a fine curve cannot collapse to a point."""
    uses = Counter(end for segment in segments for end in segment[:2])
    fixed: defaultdict[tuple[int, int], list[Pair]] = defaultdict(list)
    goes_to: dict[Pair, Pair] = {}
    for end, _ in uses.most_common():
        column, row = int(end[0] // SAME_POINT), int(end[1] // SAME_POINT)
        cells = product(range(column - 1, column + 2), range(row - 1, row + 2))
        gaps = ((math.dist(end, other), other) for cell in cells for other in fixed.get(cell, ()))
        gap, nearest = min(gaps, default=(math.inf, end))
        if gap > SAME_POINT:
            fixed[column, row].append(nearest := end)
        goes_to[end] = nearest
    distinct: dict[frozenset[Pair], Segment] = {}
    for segment in segments:  # doors and windows come first, so they win over a wall
        start, end = goes_to[segment.start], goes_to[segment.end]
        if start != end:
            distinct.setdefault(frozenset((start, end)), segment._replace(start=start, end=end))
    loose = (end for end, number in uses.items() if number == 1)
    return list(distinct.values()), sum(math.dist(end, goes_to[end]) > 1e-3 for end in loose)


def _extended(segments: list[Segment]) -> tuple[list[Segment], int]:
    """Extends walls to close gaps. A wall grows only along its line, so its joints stay closed."""
    uses = Counter(end for segment in segments for end in segment[:2])
    loose = [
        (n, side) for n, each in enumerate(segments) for side in (0, 1) if uses[each[:2][side]] == 1
    ]
    tips = shapely.points(np.array([segments[n][side] for n, side in loose]).reshape(-1, 2))
    lines = _lines(segments)
    near: defaultdict[int, list[int]] = defaultdict(list)
    for tip, other in shapely.STRtree(lines).query(tips, "dwithin", REACH).T.tolist():
        near[tip].append(other)

    further: dict[Pair, Pair] = {}
    bridges: dict[frozenset[Pair], Segment] = {}
    for tip, others in near.items():
        index, side = loose[tip]
        segment = segments[index]
        point = segment[:2][side]
        touching = shapely.distance(lines[others], lines[index]) == 0
        gaps = [
            (*_nearest(segments[n], point), n, met) for n, met in zip(others, touching, strict=True)
        ]
        # Walls that it crosses before its end leave no gap. One that it ends on may, after
        # rounding.
        open_to = (
            each for each in gaps if each[2] != index and (each[0] <= EPSILON or not each[3])
        )
        if not (nearest := min(open_to, default=None)):
            continue
        gap, foot, target = *nearest[:2], segments[nearest[2]]
        if end := _extended_end(segment, side, target):
            further[point] = end
        elif gap > EPSILON:
            end = foot if foot in target[:2] else along(Segment(point, foot), 1 + OVERSHOOT / gap)
            is_curtain = segment.passable or target.passable
            bridges[frozenset((point, end))] = Segment(
                point, end, passable=is_curtain, foot=segment.foot, height=segment.height
            )

    closed = len(bridges) + sum(math.dist(*ends) > 2 * OVERSHOOT for ends in further.items())
    ending_at = {bridge.end: bridge for bridge in bridges.values()}
    for pier in further.keys() & ending_at.keys():
        beside = ending_at[pier]
        bridges[frozenset((pier,))] = Segment(
            pier, further.pop(pier), foot=beside.foot, height=beside.height
        )
    grown = (
        each._replace(
            start=further.get(each.start, each.start), end=further.get(each.end, each.end)
        )
        for each in segments
    )
    return [*grown, *bridges.values()], closed


def _nearest(segment: Segment, point: Pair) -> tuple[float, Pair]:
    fraction = _beside(segment, point)[0]
    foot = (
        segment.start
        if fraction <= 0
        else segment.end
        if fraction >= 1
        else along(segment, fraction)
    )
    return math.dist(point, foot), foot


def _extended_end(segment: Segment, side: int, target: Segment) -> Pair | None:
    """Returns where one end of a segment would meet another if extended, or None if too far."""
    outward = segment if side else Segment(segment.end, segment.start)
    (a, off_a), (b, off_b) = (_beside(target, end) for end in outward[:2])
    if abs(off_a - off_b) <= EPSILON:
        return None
    fraction, size = off_a / (off_a - off_b), length(outward)
    if -EPSILON <= (fraction - 1) * size <= 2 * REACH and 0 < a + (b - a) * fraction < 1:
        return along(outward, fraction + OVERSHOOT / size)
    return None
