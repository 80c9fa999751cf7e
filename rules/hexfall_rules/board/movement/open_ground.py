"""Divides a board's rows into runs of open ground, so that a wide search can skip over them.

A hex is open if it is on the board, with flat ground, no object, no wall within a step, and the
same floors as its neighbours. For any one mover at one height, every step between two open hexes
with the same floors costs the same, unless somebody stands there.
"""

import math
from collections import defaultdict
from typing import NamedTuple

from hexfall_rules.board.board import Board
from hexfall_rules.board.decor import FLAT_TOP_ROTATION, rotate_point
from hexfall_rules.board.features import Wall
from hexfall_rules.board.hexes import DIRECTIONS, ROW, Hex
from hexfall_rules.board.spatial_index import STEP

Floors = tuple[str, ...]
"""The ids of a hex's unbroken floors, lowest first."""


class Run(NamedTuple):
    """Some open hexes side by side, or one hex that is not open."""

    r: int
    first: int
    last: int
    is_open: bool


class OpenGround:
    """Each row is worked out when it is first needed. Get one with `board.derived(OpenGround)`."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._rows: dict[int, list[Run]] = {}
        self._walls: dict[int, list[Wall]] = defaultdict(list)
        for wall in board.walls.values():
            low, high = sorted((wall.start.y, wall.end.y))
            first, last = math.ceil((low - STEP) / ROW), math.floor((high + STEP) / ROW)
            for r in range(max(first, -board.radius), min(last, board.radius) + 1):
                self._walls[r].append(wall)
        self._uneven: dict[int, set[int]] = defaultdict(set)
        taken = (cell for thing in board.objects.values() for cell in thing.hexes)
        for cell in (*map(Hex.from_key, board.ground), *taken):
            self._uneven[cell.r].add(cell.q)
        self._floors: dict[int, dict[int, Floors]] = {}
        self._floored: dict[int, list[Hex]] = defaultdict(list)
        for cell in board.floor_index:
            self._floored[cell.r].append(cell)

    def floors(self, r: int) -> dict[int, Floors]:
        """Returns the floors of each hex of a row that has any, by its q."""
        if r not in self._floors:
            self._floors[r] = {cell.q: self._floors_in(cell) for cell in self._floored.get(r, ())}
        return self._floors[r]

    def _floors_in(self, cell: Hex) -> Floors:
        board = self._board
        keys = board.floor_index[cell].values()
        return tuple(key for key in keys if board.floors[key].body_at(cell) is not None)

    def _floor_edges(self, r: int) -> set[int]:
        """Returns the q of each hex of a row whose floors differ from a neighbour's."""
        edges, own = set[int](), self.floors(r).items()
        for dq, dr in DIRECTIONS if self._floored else ():
            beside = {q - dq: floors for q, floors in self.floors(r + dr).items()}
            edges |= {q for q, _ in own ^ beside.items()}
        return edges

    def row(self, r: int) -> list[Run]:
        """Returns a row's runs in order. Together they are its hexes on the board."""
        if r not in self._rows:
            first, last = self._ends(r)
            rough = self._floor_edges(r).union(self._uneven.get(r, ()))
            for wall in self._walls.get(r, ()):
                low, high = _beside(wall, r)
                rough.update(range(max(low, first), min(high, last) + 1))
            runs = self._rows[r] = []
            for q in sorted(q for q in rough if first <= q <= last) if rough else ():
                if first < q:
                    runs.append(Run(r, first, q - 1, True))
                runs.append(Run(r, q, q, False))
                first = q + 1
            if first <= last:
                runs.append(Run(r, first, last, True))
        return self._rows[r]

    def _ends(self, r: int) -> tuple[int, int]:
        """Returns the first and last q of a row that are on the board."""
        board, radius = self._board, self._board.radius
        if abs(r) > radius:
            return 1, 0
        first, last = max(-radius, -radius - r), min(radius, radius - r)
        if board.corners:
            turn = FLAT_TOP_ROTATION if board.flat_topped else 0
            start, ahead = (rotate_point(Hex(q, r).centre, turn) for q in (0, 1))
            for at, onward, *limits in zip(start, ahead, *board.corners, strict=True):
                if abs(step := onward - at) > 0.1:
                    low, high = sorted((limit - at) / step for limit in limits)
                    first, last = max(first, math.floor(low)), min(last, math.ceil(high))
            while first <= last and Hex(first, r) not in board:
                first += 1
            while first <= last and Hex(last, r) not in board:
                last -= 1
        return first, last


def _beside(wall: Wall, r: int) -> tuple[int, int]:
    """Returns a range of q that has every hex of a row within a step of a wall."""
    (x, y), (end_x, end_y) = wall.start, wall.end
    if abs(end_y - y) > STEP:  # only the part that is level with the row counts
        parts = (min(1, max(0, (r * ROW + side - y) / (end_y - y))) for side in (-STEP, STEP))
        x, end_x = [x + (end_x - x) * part for part in parts]
    return math.ceil(min(x, end_x) - STEP - r / 2), math.floor(max(x, end_x) + STEP - r / 2)
