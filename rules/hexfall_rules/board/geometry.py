"""Where a straight line meets a wall, a cylinder or a hex."""

import math

from hexfall_rules.board.hexes import DIRECTIONS, Hex, Point
from hexfall_rules.board.things import EPSILON, Wall

# A point exactly on a wall counts as lying this way from it. One direction serves all walls,
# however they were drawn, so two walls that meet never disagree and leave a gap.
LEAN = Point(math.cos(0.3), math.sin(0.3))

_AXES = [direction.centre for direction in DIRECTIONS[:3]]


def crossing(wall: Wall, a: Point, b: Point) -> tuple[float, float] | None:
    """Where a line crosses or touches a wall: how far from a to b (0 to 1), and along the wall."""
    (x, y), (end_x, end_y) = wall.start, wall.end
    length = math.hypot(end_x - x, end_y - y)
    dx, dy = (end_x - x) / length, (end_y - y) / length
    off_a = (a.y - y) * dx - (a.x - x) * dy
    off_b = (b.y - y) * dx - (b.x - x) * dy
    a_on, b_on = abs(off_a) <= EPSILON, abs(off_b) <= EPSILON
    lean = LEAN.y * dx - LEAN.x * dy
    if not (a_on and b_on) and ((lean if a_on else off_a) > 0) == ((lean if b_on else off_b) > 0):
        return None
    along_a = (a.x - x) * dx + (a.y - y) * dy
    along_b = (b.x - x) * dx + (b.y - y) * dy
    if a_on and b_on:
        # End on: only a wall that lies wholly between the two is in the way.
        if min(along_a, along_b) < -EPSILON and max(along_a, along_b) > length + EPSILON:
            along = 0.0 if along_a < 0 else length
            return (along - along_a) / (along_b - along_a), along
        return None
    fraction = min(1.0, max(0.0, off_a / (off_a - off_b)))
    along = along_a + (along_b - along_a) * fraction
    return (fraction, along) if -EPSILON <= along <= length + EPSILON else None


def gap_to(wall: Wall, point: Point) -> float:
    along, off = wall.project(point)
    return math.hypot(max(0, -along, along - wall.length), off)


def joined(a: Wall, b: Wall) -> bool:
    """Whether an end of one wall lies on the other, as nearly as people draw."""
    ends = ((a, b.start), (a, b.end), (b, a.start), (b, a.end))
    return any(gap_to(wall, end) < 0.01 for wall, end in ends)


def through_circle(centre: Point, radius: float, a: Point, b: Point) -> tuple[float, float] | None:
    """The fractions of the way from a to b at which a line enters and leaves a circle."""
    dx, dy = b.x - a.x, b.y - a.y
    x, y = centre.x - a.x, centre.y - a.y
    squared = dx * dx + dy * dy
    middle = (x * dx + y * dy) / squared
    spread = middle * middle - (x * x + y * y - radius * radius) / squared
    if spread <= 0:
        return None
    enter, leave = max(0, middle - math.sqrt(spread)), min(1, middle + math.sqrt(spread))
    return (enter, leave) if enter < leave else None


def through_hex(cell: Hex, a: Point, b: Point) -> tuple[float, float] | None:
    """The fractions of the way from a to b at which a line enters and leaves a hex."""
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
