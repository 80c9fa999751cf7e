"""Clinging and Tunneling, which go over and through walls and cliffs."""

from dataclasses import dataclass
from itertools import pairwise

from msgspec.structs import replace

from hexfall_rules.board.board import Board, Crossing
from hexfall_rules.board.features import LEDGE
from hexfall_rules.board.heights import whole_hexes
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.paths import Mover, Path

GROUND_DEF = 5


def _is_open(mover: Mover, cell: Hex) -> bool:
    """Whether a hex is on the map, with no object or foe in the way."""
    board = mover.board
    if cell not in board or board.object_at(cell, board.elevation(cell)):
        return False
    foes = (other for other in mover.crowd(cell) if other.side != mover.body.side)
    return not any(other.stands_in_way(board, board.elevation(cell)) for other in foes)


@dataclass(frozen=True)
class Climber(Mover):
    """A path finder that pays for each inch up and down a wall or a cliff."""

    def step_cost(self, start: Hex, end: Hex) -> int | None:
        if walked := super().step_cost(start, end):
            return walked
        if not _is_open(self, end):
            return None
        here, there = self.board.elevation(start), self.board.elevation(end)
        top = max(here, there, *(met.top for met in self.board.walls_across(start, end, here)))
        return self.board.ground_at(end).cost + whole_hexes(2 * top - here - there)

    def as_far_as_possible(self, planned: Path) -> Path:
        """A climber never drops, so each step costs what it did in the plan."""
        done, total = Path(planned.hexes[:1], 0), 0
        for count, (start, end) in enumerate(pairwise(planned.hexes), start=2):
            cost = self.step_cost(start, end)
            if cost is None or (total := total + cost) > planned.cost:
                break
            if self.can_stop_at(end):
                done = Path(planned.hexes[:count], total)
        return done


@dataclass(frozen=True)
class Tunneler(Mover):
    """A path finder that digs straight on, at the height where it starts."""

    defense: int = 0

    @property
    def level(self) -> float:
        return self.board.elevation(self.body.at)

    def _is_buried(self, cell: Hex) -> bool:
        return self.board.elevation(cell) - self.level >= LEDGE

    def _walls(self, board: Board, start: Hex, end: Hex) -> list[Crossing]:
        return board.walls_across(start, end, self.level)

    def step_cost(self, start: Hex, end: Hex) -> int | None:
        if not _is_open(self, end) or self.level - self.board.elevation(end) >= LEDGE:
            return None
        if self._is_buried(end) and (self.defense < GROUND_DEF or self.crowd(end)):
            return None
        walls = self._walls(self.board, start, end)
        return None if any(met.wall.defense > self.defense for met in walls) else 1

    def dug(self, board: Board, path: Path) -> Board:
        """Returns the board with a hole in each wall and each raised hex on the path."""
        for start, end in pairwise(path.hexes):
            for met in self._walls(board, start, end):
                board = board.with_damage_at(met, 0)
        cut = {
            cell: replace(board.ground_at(cell), elevation=self.level)
            for cell in path.hexes
            if self._is_buried(cell)
        }
        return board.with_ground(cut) if cut else board
