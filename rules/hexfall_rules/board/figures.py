"""The space that a character takes up on the map, and the lookup of who is in a hex."""

from collections.abc import Callable
from typing import NamedTuple

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import EPSILON, LEDGE
from hexfall_rules.board.hexes import Hex, within


class Figure(NamedTuple):
    """The space that a character occupies on the map."""

    id: str
    at: Hex
    altitude: float = 0
    prone: bool = False
    side: str = ""
    size: int = 1
    """Its width in hexes, and usually its height."""
    changed_height: float | None = None
    """Its height in hexes, if a power has changed that."""

    @property
    def height(self) -> float:
        return self.changed_height or self.size

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return within(self.at, self.size // 2)

    def beside(self, size: int = 1) -> list[Hex]:
        """Returns the hexes where a figure of this size would be adjacent to this one."""
        if self.size == size == 1:
            return self.at.neighbours()
        steps = self.size // 2 + size // 2 + 1
        return [cell for cell in within(self.at, steps) if self.at.steps_to(cell) == steps]

    def nearest_to(self, cell: Hex) -> Hex:
        """Returns this figure's hex that is nearest to `cell`, from which range is counted."""
        if self.size == 1:
            return self.at
        return min(self.hexes, key=lambda own: (own.steps_to(cell), own.steps_to(self.at)))

    def feet(self, board: Board) -> float:
        """Returns the height of its feet. Off the ground, that is rounded as a floor's is."""
        ground = board.elevation(self.at)
        return round(ground + self.altitude, 6) if self.altitude else ground

    def stooped(self, board: Board, height: float) -> float:
        """Returns as much of a height above its feet as fits under the ceiling, but at least 1."""
        if height <= 1 or not board.floors:
            return height
        feet = self.feet(board)
        return min(height, max(1, board.level_above(self.at, feet) - feet))

    def top(self, board: Board) -> float:
        """Returns the height of the top of the space that it takes up."""
        return self.feet(board) + self.stooped(board, self.size)

    def eye_height(self, board: Board) -> float:
        return self.feet(board) + self.stooped(board, self.height) * (0.2 if self.prone else 0.8)

    def crowds(self, board: Board, feet: float, size: int = 1) -> bool:
        """Whether it leaves no room in its hex for a figure of this size with its feet there."""
        if not board.has_storeys:
            return True
        return self._overlaps(board, feet, size)

    def stands_in_way(self, board: Board, feet: float) -> bool:
        return not self.prone and self._overlaps(board, feet, 1)

    def _overlaps(self, board: Board, feet: float, size: int) -> bool:
        """Whether it shares some height with a figure of this size, with no floor between them."""
        own = self.feet(board)
        if not -(LEDGE + size - 1) < feet - own < LEDGE + self.size - 1:
            return False
        if abs(feet - own) < LEDGE:
            return True
        return board.level_above(self.at, min(own, feet)) > max(own, feet) + EPSILON


Crowd = Callable[[Hex], list[Figure]]
