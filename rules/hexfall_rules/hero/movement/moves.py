"""Makes a move: pays for it, logs it, and stops it where something unseen interferes."""

from hexfall_rules.engine.events import Secret, WalkEvent
from hexfall_rules.engine.relocation import follow_route
from hexfall_rules.engine.visibility.touch import feel_around
from hexfall_rules.hero.attacks.ongoing import suppression, trigger_hexes
from hexfall_rules.hero.clock.phase import (
    halves_left,
    spend_time,
)
from hexfall_rules.hero.commands import Move, MoveFields
from hexfall_rules.hero.fight import FireTrigger, HeroContext
from hexfall_rules.hero.movement import costs
from hexfall_rules.hero.movement.modes import VERBS
from hexfall_rules.hero.movement.planning import PlannedMove, plan
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.usage import endurance


def move(context: HeroContext, command: Move) -> None:
    if make_move(context, command) and not context.dice.rolled:
        context.may_take_back = True


def make_move(context: HeroContext, command: MoveFields) -> bool:
    """Makes a move, and returns whether it went as planned."""
    costs.require_footing(context, context.tokens[command.by])
    before, options = spend_time(context, command.by, 0), context.fight.options
    character = costs.at_pace(before, command.noncombat, command.push, options.edition)
    planned = plan(context, character, command)
    costs.require_range(context, character, command, planned)
    pushes_harder = character.now.spent.pushed > before.now.spent.pushed
    if pushes_harder and not endurance.try_push(context, command.by, command.push):
        return False

    actual, shooter = _actual_move(context, character, planned)
    arrives = actual.path.hexes == planned.path.hexes
    character = costs.after_move(character, command, actual).without_condition("prone")
    character = context.put(character, facing=actual.facing(character.facing))
    context.result["hexes"] = actual.cost
    bill = {}
    if context.fight.clock:
        bill = costs.end_due(before, character, options)
        endurance.require_reserves(context, character, bill, "That move")
        context.result["uses"] = "half" if halves_left(character, options) else "full"
    _log_move(context, character, actual, sum(bill.values()), is_blocked=not (arrives or shooter))
    endurance.pay_bill(context, character.id, bill)
    follow_route(context, context.tokens[character.id], actual, "move")
    if shooter:
        suppression.draw_fire(context, character, shooter)
    elif not arrives:
        feel_around(context, character.id)
    sets_off = any(isinstance(task, FireTrigger) for task in context.fight.agenda)
    return arrives and not (shooter or sets_off)


def _actual_move(
    context: HeroContext, character: Character, planned: PlannedMove
) -> tuple[PlannedMove, Character | None]:
    """Returns the move as cut short by anything unseen or by Suppression Fire, and who fires."""
    heights = dict(zip(planned.path.hexes, planned.heights, strict=False))
    shooters = suppression.shooters_by_hex(context, character, heights)
    stops = {*shooters, *(cell for cell, _ in trigger_hexes.set_for(context, character, heights))}
    if planned.mode == "tunneling":  # checks every step, since a secret door has its own DEF
        stops.add(character.at)
    actual = planned.as_it_goes(context, () if planned.mode == "teleportation" else stops)
    return actual, shooters.get(actual.end) if actual.last_step else None


def _log_move(
    context: HeroContext, character: Character, actual: PlannedMove, end: int, is_blocked: bool
) -> None:
    name = character.named
    if is_blocked and not actual.cost:
        context.log(name, " cannot go that way: something unseen is in the way.")
        return
    if actual.mode != "teleportation":
        context.events.append(WalkEvent(name, actual.path.hexes, actual.heights))
    pace = " flat out" if character.has("noncombat") else ""
    context.log(
        name,
        f" {VERBS[actual.mode]} {context.fight.edition.distance(actual.cost)}{pace}",
        *([Secret((name,), f" for {end} END")] if end else []),
        ", until something unseen is in the way." if is_blocked else ".",
    )
