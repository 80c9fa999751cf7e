"""The player that the autopilot is measured against.

It walks toward the nearest foe until its first attack reaches, and uses that. It knows where
everybody is, gets up, struggles when held, heeds Mind Control, and declines every prompt.
"""

from typing import Any

from msgspec.structs import replace

from hexfall_rules.engine.action_context import AnyContext
from hexfall_rules.engine.autopilot import travel
from hexfall_rules.engine.autopilot.plans import Orders, Plan, Step
from hexfall_rules.engine.autopilot.sides import planning_context
from hexfall_rules.engine.autopilot.situation import Situation
from hexfall_rules.engine.autopilot.survey import Survey
from hexfall_rules.engine.autopilot.sway import as_swayed
from hexfall_rules.engine.autopilot.tactics import AnyTactics, Shot
from hexfall_rules.engine.commands import Door
from hexfall_rules.engine.events import Refusal
from hexfall_rules.engine.fight import Fight, Token


def plain_plan(tactics: AnyTactics, fight: Fight[Any], by: str, survey: Survey) -> Plan:
    if fight.agenda:
        return Plan(by, (tactics.decline(by),))
    context = planning_context(as_swayed(fight, by, tactics.sway(fight.tokens[by])))
    if escape := tactics.break_free(context, fight.tokens[by]):
        return Plan(by, (escape,))
    first = tuple(tactics.get_up(context, by))
    situation = Situation(tactics, context, survey.of(fight.board), by, Orders())
    return Plan(by, (*first, *_main_steps(situation)))


def _main_steps(situation: Situation) -> list[Step]:
    tactics, actor, context = situation.tactics, situation.actor, situation.context
    end_turn = tactics.end_turn(actor.id)
    if not situation.foes:
        return [end_turn]
    foe = situation.foes[0]
    shot = tactics.first_attack(context, actor, foe)
    if shot and (attack := _attack(situation, context, shot, foe)):
        return [attack]
    routes = situation.routes(foe.figure.feet(situation.board))
    end, _ = situation.beside(foe, 1, None)
    for stop in end.way() if shot else ():
        if stop.cost > situation.allowance.before_attack or routes.door_on(stop):
            break
        if shot and stop.cost and routes.can_stop_at(stop.place):
            line, there = situation.line(stop.place, foe), context.scratch()
            is_in_reach = line.range <= shot.reach and line.cover < 100
            move = situation.try_move(there, stop, "") if is_in_reach else None
            if move and (attack := _attack(situation, there, shot, foe)):
                return [move, attack]
    moves = travel.follow(situation, context.scratch(), routes, end, "")
    return moves if moves and isinstance(moves[-1].command, Door) else [*moves, end_turn]


def _attack(situation: Situation, context: AnyContext, shot: Shot, foe: Token) -> Step | None:
    command = replace(shot.command, target=foe.id)
    try:
        situation.tactics.estimate(context, command)
    except Refusal:
        return None
    return Step(command)
