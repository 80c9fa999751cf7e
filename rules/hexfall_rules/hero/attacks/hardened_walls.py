"""Hardened walls, which stop Indirect attacks and Teleportation."""

from collections.abc import Iterable

from hexfall_rules.board.board import Board, Crossing, FloorSpot
from hexfall_rules.board.hexes import Hex, Point
from hexfall_rules.board.sight.cover import CLEAR
from hexfall_rules.engine.targets import LineOfFire
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.powers.model import Power
from hexfall_rules.hero.state import Character


def stopping_indirect(
    power: Power, barriers: Iterable[Crossing | FloorSpot]
) -> tuple[Crossing, ...]:
    """Returns the walls that have a level of Hardened left after a power's Armor Piercing."""
    walls = (each for each in barriers if isinstance(each, Crossing))
    return tuple(each for each in walls if each.wall.hardened > power.modifiers.armor_piercing)


def between(board: Board, character: Character, end: Point, height: float) -> list[Crossing]:
    """Returns the Hardened walls between a character and a place, at the higher of the two."""
    start, highest = character.at.centre, max(character.figure.feet(board), height)
    near = (key for key in board.wall_index.near(start, end, 0.1) if board.walls[key].hardened)
    return [each for each in board.crossings(start, end, near) if each.base <= highest < each.top]


def for_indirect(
    board: Board, attacker: Character, power: Power, line: LineOfFire[Character]
) -> LineOfFire[Character]:
    """Returns an Indirect attack's line of fire, with no cover and only Hardened barriers."""
    height = line.height if board.floors else board.elevation_under(line.point)
    if isinstance(line.target, Character):
        height = line.target.figure.feet(board)
    walls = stopping_indirect(power, between(board, attacker, line.point, height))
    return line._replace(sight=CLEAR._replace(barriers=walls), walled_off=False)


def require_way_to_teleport(
    context: HeroContext, character: Character, to: Hex, height: float
) -> None:
    if between(context.board, character, to.centre, height):
        context.forbid(character.named, " cannot teleport through a Hardened barrier.")
