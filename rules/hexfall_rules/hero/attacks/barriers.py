"""The windows, force walls and glass floors that an attack has to break through."""

from collections.abc import Iterable

from hexfall_rules.board.board import Barrier, Board
from hexfall_rules.board.features import Floor, Wall
from hexfall_rules.board.geometry import joined_pieces
from hexfall_rules.hero.attacks import hardened_walls, obstacles
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.damage import Damage
from hexfall_rules.hero.fight import HeroContext


def barriers_to(prepared: PreparedAttack, barriers: tuple[Barrier, ...]) -> tuple[Barrier, ...]:
    if prepared.power.ignores_barriers:
        return ()
    if prepared.power.modifiers.indirect:
        barriers = hardened_walls.stopping_indirect(prepared.power, barriers)
    return tuple(obstacles.as_met_by(each, prepared.power.defense) for each in barriers)


def past_barriers(rolled: Damage, barriers: Iterable[Barrier]) -> tuple[Damage | None, int]:
    """Returns the damage that gets through the barriers, if any, and how many of them break."""
    broken = 0
    for barrier in barriers:
        if rolled.body <= barrier.toughness:
            return None, broken
        rolled, broken = rolled.less(barrier.toughness), broken + 1
    return rolled, broken


def in_the_line_of_fire(context: HeroContext, prepared: PreparedAttack) -> tuple[Barrier, ...]:
    """Returns the barriers that still stand after the action's earlier hits."""
    crossed = prepared.line.sight.barriers
    standing = (each for each in crossed if obstacles.is_standing(context, each))
    return barriers_to(prepared, tuple(obstacles.current_barrier(context, e) for e in standing))


def whole_pane(board: Board, wall: Wall | Floor) -> set[str]:
    """Returns the ids of a see-through wall and of the matching pieces joined to it."""
    if isinstance(wall, Floor):
        return {wall.id}

    def alike(piece: Wall) -> list[Wall]:
        near = map(board.walls.__getitem__, board.wall_index.near(piece.start, piece.end, 0.1))
        make = wall.kind, wall.defense, wall.base
        return [other for other in near if (other.kind, other.defense, other.base) == make]

    return {piece.id for piece in joined_pieces(wall, alike)}
