"""What one side knows of a fight. The planner is given nothing else."""

from collections.abc import Callable
from heapq import nsmallest
from typing import Any

from msgspec.structs import replace

from hexfall_rules.engine.action_context import ActionContext
from hexfall_rules.engine.autopilot.survey import Survey
from hexfall_rules.engine.autopilot.tactics import AnyTactics
from hexfall_rules.engine.dice import Dice
from hexfall_rules.engine.fight import Fight, Token

# In a large side, only so many friends nearest to a foe are asked whether they perceive them.
MAX_EYES = 4

FindCharacter = Callable[[str, str | None], Token | None]
"""Gives a new token for the roster's character with a name and an owner, as a Summon needs."""


def nobody(_name: str, _owner: str | None) -> None:
    """Stands for an empty roster."""


def is_foe(token: Token, other: Token) -> bool:
    return token.is_foe_of(other)


def planning_context(
    fight: Fight[Any], find_character: FindCharacter = nobody
) -> ActionContext[Any, Any, Any]:
    """Returns a context whose dice all show their highest face, so no plan needs a lucky roll."""
    return ActionContext(fight, Dice(lambda sides: sides - 1), find_character=find_character)


def known_to_side(
    tactics: AnyTactics, fight: Fight[Any], survey: Survey, actor: Token
) -> Fight[Any]:
    """Returns the fight without those whom a side does not perceive, and without their sheets.

    As for a player, walls hide a token only on a map with fog.
    """
    side = [token for token in fight.tokens.values() if token.side == actor.side]
    eyes = [token for token in side if token.conscious and token is not actor]
    has_fog = fight.board.fog != "off"

    def perceives(viewer: Token, other: Token) -> bool:
        if not fight.notices(viewer, other):
            return False
        is_tracked = viewer.id in other.tracked_by
        return not has_fog or is_tracked or survey.line(viewer, other).cover < 100

    def is_perceived(other: Token) -> bool:
        if perceives(actor, other):
            return True
        nearest = nsmallest(MAX_EYES, eyes, key=other.steps_to) if len(eyes) > MAX_EYES else eyes
        return any(perceives(viewer, other) for viewer in nearest)

    others = (each for each in fight.tokens.values() if each.side != actor.side and not each.hidden)
    seen = [other for other in others if is_perceived(other)]
    secret = (other for other in seen if not other.revealed)
    known = {token.id: token for token in (*side, *seen, *tactics.stand_ins(side, secret))}
    return replace(fight, tokens=known)
