"""Plans one character's turn, or their answer to a prompt, from what their side knows."""

from typing import Any

from hexfall_rules.board.hexes import Hex
from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.autopilot import travel
from hexfall_rules.engine.autopilot.attacking import best_attack
from hexfall_rules.engine.autopilot.plans import Choice, Orders, Plan, Step
from hexfall_rules.engine.autopilot.sides import (
    FindCharacter,
    known_to_side,
    nobody,
    planning_context,
)
from hexfall_rules.engine.autopilot.situation import Situation
from hexfall_rules.engine.autopilot.survey import Survey
from hexfall_rules.engine.autopilot.sway import as_swayed, standing_by
from hexfall_rules.engine.autopilot.tactics import AnyTactics
from hexfall_rules.engine.commands import Door, SwitchLight, TargetedCommand
from hexfall_rules.engine.fight import Fight
from hexfall_rules.engine.visibility.knowledge import EVERYTHING

# Even an attack that costs more than it gains is better than doing nothing, down to this score.
LEAST_SCORE = -0.25
NO_ORDERS = Orders()


def whose_decision(tactics: AnyTactics, fight: Fight[Any]) -> str | None:
    """Returns the character whom the fight waits for. It is None while the GM must rule."""
    return tactics.asked(fight) if fight.agenda else tactics.acting(fight)


def plan(
    tactics: AnyTactics,
    fight: Fight[Any],
    by: str,
    orders: Orders = NO_ORDERS,
    survey: Survey | None = None,
    stay: bool = False,
    find_character: FindCharacter = nobody,
) -> Plan:
    """Returns what a character should do now.

    A plan stops after whatever may show more, such as opening a door. The next goes on from there.
    With `stay` it has no move, for when the last one met something that the side did not know of.
    """
    survey = survey.of(fight.board) if survey else fight.board.derived(Survey)
    known, sway = (
        known_to_side(tactics, fight, survey, fight.tokens[by]),
        tactics.sway(fight.tokens[by]),
    )
    context = planning_context(as_swayed(known, by, sway), find_character)

    def area() -> tuple[Hex, ...]:
        waiting = tactics.game.show_waiting(fight, EVERYTHING)
        return waiting.area if waiting else ()

    if fight.agenda and (answer := tactics.answer(context, context.tokens[by], orders, area)):
        return Plan(by, (answer,))
    context.update(agenda=())
    if escape := tactics.break_free(context, context.tokens[by]):
        return Plan(by, (escape,))
    first = tuple(tactics.prepare(context, by))
    situation = Situation(tactics, context, survey, by, orders)
    if stay:
        situation.allowance = situation.allowance._replace(before_attack=0, at_most=0)
    if fight.agenda:  # a held Phase is used to attack, or not at all
        attack = best_attack(situation, 0)
        return Plan(by, (*first, *attack.steps) if attack else (tactics.decline(by),))
    if sway and not situation.foes:
        return Plan(by, (*first, standing_by(tactics, by, sway)))
    return Plan(by, (*first, *_main_steps(situation)))


def _main_steps(situation: Situation) -> tuple[Step, ...]:
    tactics, actor, foes = situation.tactics, situation.actor, situation.foes
    context, temperament = situation.context.scratch(), situation.orders.temperament
    if temperament == "fleeing" and foes and (moves := travel.flee(situation, context)):
        return _finished(situation, context, moves)
    if not foes and (light := _way_to_see(situation)):
        return (light,)
    others = tactics.other_choices(situation.context, actor, foes)
    other = max(others, key=lambda choice: choice.score, default=Choice(LEAST_SCORE, ()))
    if (best := best_attack(situation, other.score) or other).steps:
        return best.steps
    return _finished(situation, context, _travel(situation, context))


def _way_to_see(situation: Situation) -> Step | None:
    """Returns what would give light or sight to a character who is in the dark."""
    tactics, actor, fight = situation.tactics, situation.actor, situation.context.fight
    if not fight.is_dark or actor.shines or actor.sees_in_dark or not actor.side:
        return None
    lamp = Step(SwitchLight(actor.id, on=True), "switch the light on")
    for step in (*tactics.switches(fight, actor), lamp):
        if tactics.attempt(trial := situation.context.scratch(), step.command):
            after = trial.tokens[actor.id]
            if after.shines or after.sees_in_dark:
                return step
    return None


def _travel(situation: Situation, context: AnyContext) -> list[Step]:
    temperament, chosen = situation.orders.temperament, situation.orders.target
    if not situation.allowance.at_most:
        return []
    wards = [each for each in situation.friends if each.id == chosen != situation.actor.id]
    if wards and (temperament == "guarding" or not situation.foes):
        return travel.close_in(situation, context, wards)
    if temperament in ("guarding", "fleeing") or not situation.actor.side:
        return []
    if situation.foes:
        return travel.close_in(situation, context, situation.foes)
    return travel.search(situation, context)


def _finished(situation: Situation, context: AnyContext, moves: list[Step]) -> tuple[Step, ...]:
    if moves and isinstance(moves[-1].command, Door | TargetedCommand):
        return tuple(moves)
    actor = context.tokens[situation.actor.id]
    return (*moves, *situation.tactics.finish(context, actor, situation.foes, situation.orders))
