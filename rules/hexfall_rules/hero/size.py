"""Fits a token to its owner's Growth, as far as there is room."""

from typing import get_args

from hexfall_rules.board.board import Board
from hexfall_rules.board.features import MapObject
from hexfall_rules.board.hexes import Hex, within
from hexfall_rules.board.surfaces import level_beside
from hexfall_rules.engine.fight import Size
from hexfall_rules.hero.fight import HeroContext
from hexfall_rules.hero.state import Character

SIZES: tuple[Size, ...] = get_args(Size)


def fit_token(context: HeroContext, character: Character) -> None:
    """Makes the token a ring of hexes wider for each doubling of its owner's height."""
    doublings, natural = character.change("height"), character.natural_size
    size = natural
    for wider in SIZES:
        if natural < wider <= natural + 2 * doublings:
            if wider > character.size and not _has_room(context, character, wider):
                break
            size = wider
    fitted = character.with_now(height_doublings=doublings, added_size=size - natural)
    if (fitted.now, size) != (character.now, character.size):
        context.put(fitted, size=size)


def _has_room(context: HeroContext, character: Character, size: int) -> bool:
    board, at = context.board, character.at
    feet = character.figure.feet(board)
    # To make way for the unseen would give them away.
    others = (t for t in context.tokens.values() if not (t.hidden or t.invisible))
    others = (t for t in others if t.figure.crowds(board, feet, size))
    if any(t.id != character.id and t.at.steps_to(at) <= size // 2 + t.size // 2 for t in others):
        return False
    return all(
        cell in board
        and board.elevation(cell) <= feet + 1
        and not any(_is_in_the_way(board, thing, cell, feet) for thing in board.objects_at(cell))
        and not board.walls_across(min(cell.neighbours(), key=at.steps_to), cell, feet)
        for cell in within(at, size // 2)
        if cell != at
    )


def _is_in_the_way(board: Board, thing: MapObject, cell: Hex, feet: float) -> bool:
    """Whether an object is tall, and on the same storey."""
    level = level_beside(board, cell, feet)
    return board.base_of(thing, cell) - level < 1 <= board.top_of(thing, cell) - level
