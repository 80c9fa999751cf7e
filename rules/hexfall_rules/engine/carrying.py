"""Finds a place beside a character for somebody whom they hold, and puts them there."""

from dataclasses import dataclass

from hexfall_rules.board.heights import altitude_over
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.storey_paths import path_finder
from hexfall_rules.board.surfaces import level_beside
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.fight import Token
from hexfall_rules.engine.relocation import relocate


@dataclass(frozen=True)
class Carrier:
    context: AnyContext
    holder: Token
    flies: bool
    """A flyer holds others at their own height, and a walker on the ground or a floor."""

    @property
    def _height(self) -> float:
        return self.holder.figure.feet(self.context.board)

    def has_room(self, held: Token, cell: Hex) -> bool:
        crowd, flying_at = self.context.fight.crowd(), self._height if self.flies else None
        board = self.context.board
        # Whoever is held follows the holder, and so starts from the holder's storey.
        figure = held.figure._replace(altitude=self._height - board.elevation(held.at))
        mover = path_finder(board, crowd, figure, flying_at)
        step = mover.step_cost(self.holder.figure.nearest_to(cell), cell)
        return step is not None and mover.can_stop_at(cell)

    def free_hex_near(self, held: Token, wanted: Hex) -> Hex | None:
        """Returns the free hex beside the holder that is nearest to `wanted`."""
        beside = sorted(self.holder.figure.beside(held.size), key=wanted.steps_to)
        return next((cell for cell in beside if self.has_room(held, cell)), None)

    def carry(self, held: Token, to: Hex) -> None:
        board = self.context.board
        level = level_beside(board, to, self._height)
        altitude = altitude_over(board, to, max(level, self._height) if self.flies else level)
        relocate(self.context, held, to, altitude, "carried", support="carrier")
