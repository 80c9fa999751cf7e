"""How each mode of movement gets over the map."""

from dataclasses import dataclass
from functools import cached_property

from hexfall_rules.board.board import Board
from hexfall_rules.board.figures import Crowd
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.movement.paths import Mover
from hexfall_rules.board.movement.storey_paths import path_finder
from hexfall_rules.hero.clock.phase import full_move
from hexfall_rules.hero.commands import Mode
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.movement import storey_modes
from hexfall_rules.hero.movement.terrain_modes import Climber, Tunneler
from hexfall_rules.hero.state import Character

AIR_MODES = ("flight", "gliding")
VERBS: dict[Mode, str] = {
    "running": "moves",
    "flight": "flies",
    "leaping": "leaps",
    "swimming": "swims",
    "teleportation": "teleports",
    "gliding": "glides",
    "swinging": "swings",
    "tunneling": "tunnels",
    "clinging": "climbs",
}


@dataclass(frozen=True)
class Swimmer(Mover):
    def step_cost(self, start: Hex, end: Hex) -> int | None:
        is_wet = self.board.ground_at(end).water
        return 1 if is_wet and super().step_cost(start, end) else None


@dataclass(frozen=True)
class IntangibleMover(Mover):
    """A path finder for Desolid or teleporting characters, whom nothing on the way stops."""

    def step_cost(self, start: Hex, end: Hex) -> int | None:
        return 1 if end in self.board else None

    def can_stop_at(self, cell: Hex) -> bool:
        return super().can_stop_at(cell) and (
            self.flying_at is not None or not self.board.object_at(cell)
        )


@dataclass(frozen=True)
class Leaper(Mover):
    """A path finder for a leap, which clears anything lower than half its maximum length."""

    @cached_property
    def _under_the_apex(self) -> Mover:
        height = (self.flying_at or 0) - storey_modes.LEAP_CLEARANCE
        return Mover(self.board, self.crowd, self.body, height)

    def step_cost(self, start: Hex, end: Hex) -> int | None:
        return self._under_the_apex.step_cost(start, end)

    def can_stop_at(self, cell: Hex) -> bool:
        return super().can_stop_at(cell) and not self.board.object_at(cell)


def default_mode(character: Character) -> Mode:
    if character.flying:
        return "flight" if character.stats.flight else "gliding"
    return "clinging" if character.is_aloft and character.move_rate("clinging") else "running"


def mover_for(context: HeroContext, character: Character, mode: Mode, flying_at: float) -> Mover:
    """Returns a path finder for the map as the seat knows it."""
    board, crowd, body = context.known_board, context.known_crowd(), character.figure
    if context.board.has_storeys:
        return _storey_mover(board, crowd, character, mode, flying_at)
    if character.intangible or mode == "teleportation":
        return IntangibleMover(board, crowd, body, flying_at if mode in AIR_MODES else None)
    if mode == "clinging":
        return Climber(board, crowd, body)
    if mode == "tunneling" and (power := character.movement_power(mode)):
        return Tunneler(board, crowd, body, defense=power.digs_through)
    if mode in ("leaping", "swinging"):
        return Leaper(board, crowd, body, body.feet(board) + full_move(character, mode) / 2)
    if mode == "swimming":
        return Swimmer(board, crowd, body)
    return Mover(board, crowd, body, flying_at if mode in AIR_MODES else None)


def _storey_mover(
    board: Board, crowd: Crowd, character: Character, mode: Mode, flying_at: float
) -> Mover:
    body = character.figure
    if mode == "teleportation":
        return storey_modes.Teleporter(board, crowd, body)
    if character.intangible:
        if mode in AIR_MODES:
            return storey_modes.IntangibleFlyer(board, crowd, body, flying_at)
        return storey_modes.IntangibleWalker(board, crowd, body)
    if mode == "clinging":
        return storey_modes.StoreyClimber(board, crowd, body)
    if mode == "tunneling" and (power := character.movement_power(mode)):
        return storey_modes.StoreyTunneler(board, crowd, body, defense=power.digs_through)
    if mode in ("leaping", "swinging"):
        apex = body.feet(board) + full_move(character, mode) / 2
        return storey_modes.StoreyLeaper(board, crowd, body, apex)
    if mode == "swimming":
        return storey_modes.StoreySwimmer(board, crowd, body)
    return path_finder(
        board, crowd, body, flying_at if mode in AIR_MODES else None, has_storeys=True
    )
