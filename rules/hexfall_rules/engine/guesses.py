"""Attacking a hex where an unseen foe may be. A miss must not tell whether anybody was there."""

from collections.abc import Iterator
from typing import Any

from hexfall_rules.board.features import LEDGE
from hexfall_rules.board.heights import storey_height
from hexfall_rules.board.hexes import Hex
from hexfall_rules.board.surfaces import level_under
from hexfall_rules.engine.action_context import ActionContext, AnyContext
from hexfall_rules.engine.events import GM_ONLY, Reason, StrikeEvent
from hexfall_rules.engine.fight import T, Token
from hexfall_rules.engine.targets import line_of_fire

MENU = "At an unseen foe"
NOTE = "A guess. If somebody is there, the roll is against them. If not, it is told as a miss."


def label(attack_title: str) -> str:
    return f"{attack_title} at a hex"


def occupants(context: ActionContext[Any, T], attacker: T, cell: Hex) -> Iterator[T]:
    """Returns whom an attack on the hex could hit, lowest first.

    It passes below a visible flyer, and reaches nobody on another storey.
    """
    board = context.board
    level = line_of_fire(board, attacker, cell).height if board.floors else board.elevation(cell)
    there = (
        other for other in context.tokens.values() if other.at.steps_to(cell) <= other.size // 2
    )
    for other in sorted(there, key=lambda other: (other.altitude, not other.conscious)):
        feet = other.figure.feet(board) if other.altitude else board.elevation(cell)
        if other.id == attacker.id or level_under(board, cell, feet) != level:
            continue
        if feet - level < LEDGE or not _is_in_view(context, attacker, other):
            yield other


def target_for(context: ActionContext[Any, T], attacker: T, cell: Hex) -> str | Hex:
    """Returns the id of whoever is in plain view in the hex, or else the hex."""
    for other in occupants(context, attacker, context.on_map(cell)):
        if _is_in_view(context, attacker, other) and context.knowledge.sees(other.id):
            return other.id
    return cell


def _is_in_view(context: AnyContext, attacker: Token, other: Token) -> bool:
    return context.fight.notices(attacker, other) and not other.hidden


def truth(victim: Token | None, target_number: str) -> Reason:
    """Returns the step that tells the GM alone who was in the hex."""
    text = f"{victim.name} is there: needs {target_number}" if victim else "Nobody is there"
    return Reason((text,), about=GM_ONLY)


def show_hit(context: AnyContext, attacker: Token, cell: Hex, feet: float) -> None:
    """Animates a hit at the hex, for the seats that do not see who is in it."""
    height = storey_height(context.board, feet)
    context.events.append(
        StrikeEvent(attacker.named, attacker.at.centre, None, cell.centre, True, (), height=height)
    )
