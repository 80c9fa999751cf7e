"""How each mode of movement gets over the map."""

from dataclasses import dataclass

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.paths import Mover
from hexfall_rules.hero.clock.phase import full_move
from hexfall_rules.hero.commands import Mode
from hexfall_rules.hero.fight import HeroContext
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

    def can_stop_at(self, cell: Hex) -> bool:
        return super().can_stop_at(cell) and not self.board.object_at(cell)


def default_mode(character: Character) -> Mode:
    if character.flying:
        return "flight" if character.stats.flight else "gliding"
    return "clinging" if character.altitude and character.move_rate("clinging") else "running"


def mover_for(context: HeroContext, character: Character, mode: Mode, flying_at: float) -> Mover:
    """Returns a path finder for the map as the seat knows it."""
    known = context.known_fight()
    board, crowd, body = known.board, known.crowd(), character.figure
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
