"""Keeps a Trigger or Suppression Fire on the storey at which it was aimed."""

from msgspec.structs import replace

from hexfall_rules.board.board import Board
from hexfall_rules.board.heights import altitude_over
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.surfaces import level_beside, level_under
from hexfall_rules.hero.commands import Attack


def on_surface(board: Board, attack: Attack, height: float) -> Attack:
    """Returns an attack on a hex with its surface named, so that it stays when its owner moves."""
    if not (board.floors and isinstance(attack.target, Hex)):
        return attack
    level = level_under(board, attack.target, height)
    return replace(attack, surface=altitude_over(board, attack.target, level))


def watches(board: Board, attack: Attack, cell: Hex, feet: float) -> bool:
    """Whether somebody in a hex is on or over the storey that a waiting attack is aimed at."""
    if not (board.floors and isinstance(attack.target, Hex)):
        return True
    height = board.elevation(attack.target) + (attack.surface or 0)
    return level_under(board, cell, feet) == level_beside(board, cell, height)
