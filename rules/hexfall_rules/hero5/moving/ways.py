"""How each mode of movement gets over the map."""

from dataclasses import dataclass

from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.paths import Mover
from hexfall_rules.hero5.clock.phase import rate
from hexfall_rules.hero5.commands import Mode
from hexfall_rules.hero5.fight import HeroScene
from hexfall_rules.hero5.state import Character

VERBS: dict[Mode, str] = {
    "running": "moves",
    "flight": "flies",
    "leaping": "leaps",
    "swimming": "swims",
    "teleportation": "teleports",
}


@dataclass(frozen=True)
class Swimmer(Mover):
    def step_cost(self, start: Hex, end: Hex) -> int | None:
        is_wet = self.board.ground_at(end).water
        return 1 if is_wet and super().step_cost(start, end) else None


@dataclass(frozen=True)
class Ghost(Mover):
    """The Desolid and the teleporting, whom nothing on the way stops."""

    def step_cost(self, start: Hex, end: Hex) -> int | None:
        return 1 if end in self.board else None

    def can_stop_at(self, cell: Hex) -> bool:
        return super().can_stop_at(cell) and (
            self.flying_at is not None or not self.board.object_at(cell)
        )


@dataclass(frozen=True)
class Leaper(Mover):
    """A leap clears what is lower than half its greatest length, and comes down on the ground."""

    def can_stop_at(self, cell: Hex) -> bool:
        return super().can_stop_at(cell) and not self.board.object_at(cell)


def usual_mode(character: Character) -> Mode:
    return "flight" if character.flying else "running"


def mover_for(scene: HeroScene, character: Character, mode: Mode, flying_at: float) -> Mover:
    """On the map as the seat knows it."""
    known = scene.as_known()
    board, crowd, body = known.board, known.crowd(), character.figure
    if character.intangible or mode == "teleportation":
        return Ghost(board, crowd, body, flying_at if mode == "flight" else None)
    if mode == "leaping":
        return Leaper(board, crowd, body, body.feet(board) + rate(character, mode) / 2)
    if mode == "swimming":
        return Swimmer(board, crowd, body)
    return Mover(board, crowd, body, flying_at if mode == "flight" else None)
