"""The GM's `suggest` query, and the plan in the form that the page is sent."""

from typing import Any

from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.autopilot.planner import plan, whose_decision
from hexfall_rules.engine.autopilot.plans import Orders, Temperament
from hexfall_rules.engine.autopilot.tactics import AnyTactics
from hexfall_rules.engine.commands import Edit, Query
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.view_helpers import command_to_json
from hexfall_rules.values import Id, Value


class Suggest(Edit, Query, frozen=True, tag="suggest"):
    by: Id | None = None
    """With none, it is for whoever the fight waits for."""
    temperament: Temperament = "bold"
    target: Id | None = None
    stay: bool = False


class SuggestedStep(Value, frozen=True):
    command: dict[str, Any]
    words: str
    path: tuple[Hex, ...]
    target: str | None
    hit: float | None
    knockback: tuple[Hex, ...]
    """The path of the usual knockback from a hit."""


class Suggestion(Value, frozen=True):
    by: str
    reason: str
    steps: tuple[SuggestedStep, ...]


def suggest(tactics: AnyTactics, context: AnyContext, query: Suggest) -> Suggestion:
    fight = context.fight
    if not tactics.is_in_combat(fight) and not fight.agenda:
        raise Refusal("There is nothing to suggest outside combat.")
    if not (by := query.by or whose_decision(tactics, fight)):
        raise Refusal("The fight is not waiting for any character.")
    if not tactics.may_decide(fight, actor := context.token(by)):
        raise Refusal("The fight is not waiting for ", actor.named, ".")
    orders = Orders(query.temperament, query.target)
    chosen = plan(
        tactics, fight, by, orders, stay=query.stay, find_character=context.find_character
    )
    steps = (SuggestedStep(command_to_json(step.command), *step[1:]) for step in chosen.steps)
    return Suggestion(by, chosen.reason, tuple(steps))
