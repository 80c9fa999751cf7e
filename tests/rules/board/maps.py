"""Seeded random maps, and reference geometry that is independent of the code under test."""

import math
from itertools import pairwise
from random import Random

import shapely

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import Ground, MapObject, Wall
from hexfall_rules.board.figures import Figure
from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.board.trajectory import Launch

RADIUS = 6
STURDINESS = 6


def steps(a, b):
    q, r = a[0] - b[0], a[1] - b[1]
    return (abs(q) + abs(r) + abs(q + r)) // 2


def within(radius, middle=(0, 0)):
    span = range(-radius, radius + 1)
    cells = (Hex(middle[0] + q, middle[1] + r) for q in span for r in span)
    return [cell for cell in cells if steps(cell, middle) <= radius]


CELLS = within(RADIUS)
AROUND = {cell: [n for n in within(1, cell) if n != cell and n in CELLS] for cell in CELLS}


def xy(cell):
    return Point(cell[0] + cell[1] / 2, cell[1] * math.sqrt(3) / 2)


def between(a, b, share):
    return Point(a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)


CENTRES = shapely.multipoints([xy(cell) for cell in CELLS])


def wall(name, start, end, defense=2, body=1, **more):
    return Wall(name, Point(*start), Point(*end), defense, body, **more)


def board_of(*things, heights=None, radius=RADIUS):
    return Board(
        radius=radius,
        walls={thing.id: thing for thing in things if isinstance(thing, Wall)},
        objects={thing.id: thing for thing in things if isinstance(thing, MapObject)},
        ground={Hex(*cell).key: Ground(height) for cell, height in (heights or {}).items()},
    )


def crowd_of(bodies):
    return lambda cell: [body for body in bodies if body.at == cell]


def launch(board, body, direction, bodies=(), **more):
    more = {"flying": body.altitude > 0} | more
    return Launch(board, crowd_of(bodies), body, direction, sturdiness=lambda _: STURDINESS, **more)


def any_direction(rng):
    return rng.choice([cell for cell in within(rng.choice([1, 2, 7])) if cell != (0, 0)])


def _spot(rng, on_centres):
    """Anywhere, or where an editor would snap: a centre, an edge's middle or a corner."""
    cell = rng.choice(CELLS)
    if rng.random() < 0.4:
        return Point(xy(cell).x + rng.uniform(-0.5, 0.5), xy(cell).y + rng.uniform(-0.5, 0.5))
    shifts = [(1 / 2, 0), (0, 1 / 2), (1 / 3, 1 / 3)] + [(0, 0)] * 4 * on_centres
    q, r = rng.choice(shifts)
    return xy((cell.q + q, cell.r + r))


def _pieces(rng, start, end):
    count = rng.choice([1, 1, 2, max(1, round(math.dist(start, end) / 0.4))])
    ends = [between(start, end, n / count) for n in range(count + 1)]
    return [pair if rng.random() < 0.5 else pair[::-1] for pair in pairwise(ends)]


def random_map(seed, on_centres=False):
    """A board and the characters on it. Without `on_centres`, no wall comes near a centre."""
    rng = Random(seed)
    lines, walls = [], []
    while len(lines) < 6:
        start, end = _spot(rng, on_centres), _spot(rng, on_centres)
        if lines and rng.random() < 0.5:
            start = between(*rng.choice(lines), rng.choice([1, 0.5]))  # a joint, or a T
        gap = CENTRES.distance(shapely.LineString([start, end]))
        if not 0.2 < math.dist(start, end) < 8 or (gap < 0.001 and not on_centres):
            continue
        lines.append((start, end))
        stuff = {
            "defense": rng.choice([1, 2, 5]),
            "height": rng.choice([0.5, 0.7, 2, 2, 4]),
            "kind": rng.choice(["wall", "wall", "wall", "window", "door"]),
            "state": rng.choice(["open", "closed", "locked"]),
        }
        for piece in _pieces(rng, start, end):
            walls.append(wall(f"wall{len(walls)}", *piece, **stuff))
    ground = {}
    for _ in range(rng.choice([0, 3, 5])):
        patch = Ground(rng.choice([0, -2, 0.25, 0.5, 1, 3]), cost=rng.choice([1, 1, 3]))
        ground |= {cell.key: patch for cell in within(rng.choice([0, 1, 2]), rng.choice(CELLS))}
    free = rng.sample(CELLS, len(CELLS))
    objects = []
    for n in range(7):
        at = free.pop()
        also = [cell for cell in AROUND[at] if cell in free][: rng.choice([0, 0, 2])]
        free = [cell for cell in free if cell not in also]
        shape = {"width": rng.choice([0.15, 0.6, 1, 1.6]), "height": rng.choice([0.4, 1, 3])}
        objects.append(MapObject(f"thing{n}", at, rng.choice([1, 4]), 2, also=tuple(also), **shape))
    bodies = [
        Figure(
            f"body{n}", free.pop(), rng.choice([0, 0, 0, 0.5, 2]), rng.random() < 0.25, "ab"[n % 2]
        )
        for n in range(12)
    ]
    walls, objects = ({thing.id: thing for thing in things} for things in (walls, objects))
    return Board(radius=RADIUS, walls=walls, objects=objects, ground=ground), bodies


def random_room(seed):
    """A closed room of unbreakable walls, mostly through centres, and its outline."""
    rng = Random(seed)
    while True:
        corners = [_spot(rng, on_centres=True) for _ in range(rng.choice([3, 4, 5]))]
        if seed % 2:
            q, r, wide, tall = (rng.randint(*span) for span in [(-3, -1)] * 2 + [(2, 4)] * 2)
            corners = [xy(c) for c in [(q, r), (q + wide, r), (q + wide, r + tall), (q, r + tall)]]
        outline = shapely.Polygon(corners)
        if outline.is_valid and 2 < outline.area < 40 and outline.buffer(-0.01).intersects(CENTRES):
            break
    sides = list(pairwise([*corners, corners[0]]))
    lines = [piece for side in sides for piece in _pieces(rng, *side)]
    lines.append((between(*sides[0], 0.5), Point(rng.uniform(-6, 6), rng.uniform(-6, 6))))
    # Files round their numbers, which leaves a wall a hair to one side of a centre.
    digits = rng.choice([4, 5, 6, 6, 7, 15])
    lines = [[[round(round(n, 11), digits) for n in end] for end in line] for line in lines]
    return board_of(*(wall(f"wall{n}", *line, 999) for n, line in enumerate(lines))), outline


def height_of(board, cell):
    return board.ground.get(f"{cell[0]},{cell[1]}", Ground()).elevation


def is_shut(each):
    return not (each.kind == "door" and each.state == "open")


class Survey:
    """What stands between neighbouring centres, by shapely. No wall may be near a centre."""

    def __init__(self, board):
        self.board, self.parts = board, []
        for each in filter(is_shut, board.walls.values()):
            holes = [n for start, end, body in each.worn if not body for n in (start, end)]
            cuts = [0, *holes, each.length]
            for part in zip(cuts[::2], cuts[1::2], strict=True):
                if part[1] - part[0] > 1e-6:
                    ends = [between(each.start, each.end, n / each.length) for n in part]
                    self.parts.append((each, shapely.LineString(ends)))
        self.tree = shapely.STRtree([line for _, line in self.parts])

    def walls(self, a, b):
        """Each wall that the step crosses or touches, with the height of the ground under it."""
        step = shapely.LineString([xy(a), xy(b)])
        for row in self.tree.query(step, predicate="dwithin", distance=1e-9):
            each, line = self.parts[row]
            met = shapely.shortest_line(step, line).coords[0]
            under = [cell for cell in (a, b) if math.dist(met, xy(cell)) < 0.5005]
            yield each, max(height_of(self.board, cell) for cell in under)

    def object_top(self, cell):
        things = [t for t in self.board.objects.values() if cell in (t.at, *t.also)]
        tops = [height_of(self.board, cell) + t.height for t in things if not t.broken]
        return max(tops, default=-math.inf)
