"""Plans a move in any of HERO's modes of movement."""

from dataclasses import replace
from functools import partial

from hexfall_rules.board.heights import round_height, whole_hexes
from hexfall_rules.board.hexes import distance
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.movement import Route
from hexfall_rules.hero.clock.phase import (
    full_move,
)
from hexfall_rules.hero.commands import Mode, MoveFields
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.movement.modes import IntangibleMover, default_mode, mover_for
from hexfall_rules.hero.state import Character


class PlannedMove(Route[Mode]):
    climbing_cost = 2

    @property
    def is_possible(self) -> bool:
        """A leap cannot go round anything."""
        return self.mode != "leaping" or self.path.cost <= self.mover.body.at.steps_to(self.end)

    @property
    def cost(self) -> int:
        if self.mode == "teleportation":
            descent = self.start_height - self.mover.board.elevation(self.end)
            return distance(self.mover.body.at, self.end, descent)
        return super().cost

    @property
    def terrain_cost(self) -> int:
        """The inches that this move costs beyond the hexes that it travels."""
        if self.mode == "teleportation":
            return 0
        rise = self.mover.board.elevation(self.end) + self.altitude - self.start_height
        vertical = whole_hexes(abs(rise)) if self.flies else 0
        return self.cost - (len(self.path.hexes) - 1 + vertical)

    @property
    def drops(self) -> list[float]:
        if self.mode == "leaping":
            # A leaper lands safely from as high as they can leap.
            safe = (self.mover.flying_at or 0) - self.start_height
            beyond = round_height(self.start_height - self.mover.board.elevation(self.end) - safe)
            return [beyond] if beyond >= 1 else []
        return [] if isinstance(self.mover, IntangibleMover) else super().drops


def _mode_of(character: Character, move: MoveFields) -> Mode:
    mode = move.mode or ("flight" if move.altitude else default_mode(character))
    if not full_move(character, mode):
        raise Refusal(character.named, f" has no {mode.capitalize()}.")
    if mode != "flight" and (move.altitude or (character.flying and mode != "teleportation")):
        raise Refusal(f"{mode.capitalize()} is no way to move through the air.")
    if move.via and mode in ("leaping", "teleportation"):
        raise Refusal(f"{mode.capitalize()} goes straight to a hex, with no waypoints.")
    return mode


def plan(context: HeroContext, character: Character, move: MoveFields) -> PlannedMove:
    mode = _mode_of(character, move)
    mover_at = partial(mover_for, context, character, mode)
    return PlannedMove.plan(context, character, move, mode, mover_at)


def is_path_clear(context: HeroContext, move: PlannedMove) -> bool:
    """Whether a move that was planned on what the seat knows can be made on the map as it is."""
    mover = replace(move.mover, board=context.board)
    return mover.as_far_as_possible(move.path).hexes == move.path.hexes
