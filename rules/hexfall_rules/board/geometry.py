"""Intersections of a straight line with a wall, a cylinder or a hex."""

import math
from collections.abc import Callable, Iterable

from hexfall_rules.board.features import EPSILON, Wall
from hexfall_rules.board.hexes import DIRECTIONS, Hex, Point

# For both steps and sight, a hex's centre is nudged slightly in this direction. All walls use the
# same direction, so two walls that meet never disagree and leave a gap.
NUDGE_DIRECTION = Point(math.cos(0.3), math.sin(0.3))
_NUDGE_X, _NUDGE_Y = NUDGE_DIRECTION.x * 1e-5, NUDGE_DIRECTION.y * 1e-5

_AXES = [direction.centre for direction in DIRECTIONS[:3]]

Intersection = tuple[float, float]
"""How far from a to b (0 to 1) a line meets a wall, and how far along the wall."""


def nudge(point: Point) -> Point:
    """Moves a centre very slightly, so that it is on one side of any wall that runs through it."""
    return Point(point.x + _NUDGE_X, point.y + _NUDGE_Y)


def piercing(wall: Wall, a: Point, b: Point) -> Intersection | None:
    """Returns where a line passes from one side of a wall to the other, or None."""
    (x, y), (end_x, end_y), (a_x, a_y), (b_x, b_y) = wall.start, wall.end, a, b
    dx, dy = end_x - x, end_y - y
    off_a, off_b = (a_y - y) * dx - (a_x - x) * dy, (b_y - y) * dx - (b_x - x) * dy
    if (off_a > 0) == (off_b > 0):
        return None
    fraction, length = off_a / (off_a - off_b), math.hypot(dx, dy)
    along = (a_x + (b_x - a_x) * fraction - x) * dx + (a_y + (b_y - a_y) * fraction - y) * dy
    along /= length
    return (fraction, along) if -EPSILON <= along <= length + EPSILON else None


def crossing(wall: Wall, a: Point, b: Point) -> Intersection | None:
    """Returns where the line between two centres crosses or touches a wall, or None."""
    (x, y), (end_x, end_y), (a_x, a_y), (b_x, b_y) = wall.start, wall.end, a, b
    length = math.hypot(end_x - x, end_y - y)
    dx, dy = (end_x - x) / length, (end_y - y) / length
    off_a, off_b = (a_y - y) * dx - (a_x - x) * dy, (b_y - y) * dx - (b_x - x) * dy
    lean = _NUDGE_Y * dx - _NUDGE_X * dy
    one_side = (off_a + lean > 0) == (off_b + lean > 0)
    if one_side and (abs(off_a) > EPSILON or abs(off_b) > EPSILON):
        return None
    along_a, along_b = (a_x - x) * dx + (a_y - y) * dy, (b_x - x) * dx + (b_y - y) * dy
    if one_side:
        # End on: only a wall that lies wholly between the two is in the way. It is met in its
        # middle, so that one hole clears it from both directions.
        if min(along_a, along_b) < -EPSILON and max(along_a, along_b) > length + EPSILON:
            return (length / 2 - along_a) / (along_b - along_a), length / 2
        return None
    fraction = min(1.0, max(0.0, off_a / (off_a - off_b)))
    along = along_a + (along_b - along_a) * fraction
    if -EPSILON <= along <= length + EPSILON:
        return fraction, along
    # The true line can miss a joint very near a centre that the nudged line hits.
    return piercing(wall, nudge(a), nudge(b))


def is_collinear(wall: Wall, a: Point, b: Point) -> bool:
    return abs(wall.project(a)[1]) <= EPSILON and abs(wall.project(b)[1]) <= EPSILON


def distance_to_wall(wall: Wall, point: Point) -> float:
    along, off = wall.project(point)
    return math.hypot(max(0, -along, along - wall.length), off)


def are_joined(a: Wall, b: Wall) -> bool:
    """Whether an end of one wall lies on the other, within the tolerance for drawing by hand."""
    ends = ((a, b.start), (a, b.end), (b, a.start), (b, a.end))
    return any(distance_to_wall(wall, end) < 0.01 for wall, end in ends)


def joined_pieces(first: Wall, candidates: Callable[[Wall], Iterable[Wall]]) -> list[Wall]:
    """Returns a wall and all that are joined to it, directly or through each other.

    `candidates` gives the walls that would count if they were joined to a piece.
    """
    pieces, found = [first], {first.id}
    for piece in pieces:
        for wall in candidates(piece):
            if wall.id not in found and are_joined(wall, piece):
                found.add(wall.id)
                pieces.append(wall)
    return pieces


def distance_to_line(point: Point, a: Point, b: Point) -> float:
    """Returns the distance from a point to the nearest part of the line between two others."""
    dx, dy = b.x - a.x, b.y - a.y
    share = ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy or 1)
    return math.dist(point, a.toward(b, min(1, max(0, share))))


def through_circle(centre: Point, radius: float, a: Point, b: Point) -> tuple[float, float] | None:
    """Returns the fractions of the way from a to b at which a line enters and leaves a circle."""
    dx, dy = b.x - a.x, b.y - a.y
    x, y = centre.x - a.x, centre.y - a.y
    squared = dx * dx + dy * dy
    middle = (x * dx + y * dy) / squared
    spread = middle * middle - (x * x + y * y - radius * radius) / squared
    if spread <= 0:
        return None
    enter, leave = max(0, middle - math.sqrt(spread)), min(1, middle + math.sqrt(spread))
    return (enter, leave) if enter < leave else None


def corner(cell: Hex, facing: int) -> Point:
    """Returns the corner that a hex shares with its neighbours at this facing and the next."""
    (x, y), (dx, dy) = cell.centre, DIRECTIONS[facing].plus(DIRECTIONS[(facing + 1) % 6]).centre
    return Point(x + dx / 3, y + dy / 3)


def through_hex(cell: Hex, a: Point, b: Point) -> tuple[float, float] | None:
    """Returns the fractions of the way from a to b at which a line enters and leaves a hex."""
    centre = cell.centre
    enter, leave = 0.0, 1.0
    for x, y in _AXES:
        offset = (a.x - centre.x) * x + (a.y - centre.y) * y
        speed = (b.x - a.x) * x + (b.y - a.y) * y
        if abs(speed) < 1e-12:
            if abs(offset) > 0.5:
                return None
            continue
        first, second = (-0.5 - offset) / speed, (0.5 - offset) / speed
        enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
    return (enter, leave) if enter < leave else None
