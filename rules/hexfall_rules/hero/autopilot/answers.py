"""Answers HERO's prompts: whether to abort, to interrupt, or to follow up a Grab."""

from collections.abc import Iterator

from hexfall_rules.engine.autopilot.plans import Choice, Orders, Step, Temperament
from hexfall_rules.engine.autopilot.sides import is_foe
from hexfall_rules.engine.autopilot.tactics import ThreatenedArea
from hexfall_rules.hero.actions import defensive
from hexfall_rules.hero.autopilot.strength import exposure
from hexfall_rules.hero.clock.phase import half_move, has_held_time
from hexfall_rules.hero.commands import Abort, DeclinePrompt, FollowUp, Interrupt
from hexfall_rules.hero.fight import (
    HeroContext,
    OfferAbort,
    OfferFollowUp,
    OfferInterrupt,
    Prompt,
)
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.movement.modes import default_mode, mover_for
from hexfall_rules.hero.rolls import TargetNumber
from hexfall_rules.hero.state import Character

# The share of their remaining STUN that an abort must save, for a character to give up a Phase.
WORTH_A_PHASE: dict[Temperament, float] = {
    "bold": 0.6,
    "careful": 0.25,
    "guarding": 0.35,
    "fleeing": 0.1,
}
MAX_DIVE = 4


def decline(by: str) -> Step:
    return Step(DeclinePrompt(by), "let it go by")


def answer(
    context: HeroContext, actor: Character, orders: Orders, area: ThreatenedArea
) -> Step | None:
    prompts = (task for task in context.fight.agenda if isinstance(task, Prompt))
    match next((task for task in prompts if task.by == actor.id), None):
        case OfferAbort() as task:
            return _abort(context, actor, task, orders, area)
        case OfferFollowUp():
            return Step(FollowUp(actor.id, "squeeze"), "squeeze")
        case OfferInterrupt(attacker=key):
            attacker = context.tokens.get(key)
            if attacker and is_foe(actor, attacker):
                return Step(Interrupt(actor.id), f"interrupt {attacker.name}")
        case _ if has_held_time(actor, context.fight.options):
            return None
    return decline(actor.id)


def _abort(
    context: HeroContext, actor: Character, task: OfferAbort, orders: Orders, area: ThreatenedArea
) -> Step:
    take_it = Step(DeclinePrompt(actor.id), "take it, and keep the Phase")
    stake = exposure(actor, actor, context.fight.options) / max(1, actor.now.stun)
    needed = WORTH_A_PHASE[orders.temperament]
    if task.against != "hand_to_hand" and has_held_time(actor, context.fight.options):
        needed = 0  # the Phase is held for a foe who is not coming
    if stake < needed or task.against == "at_an_ally":
        return take_it
    choices = sorted(_defenses(context, actor, task, area), key=lambda each: -each.score)
    for saved, (step,) in choices:
        assert isinstance(step.command, Abort)
        if saved * stake > needed and context.allows(defensive.abort_to, step.command):
            return step
    return take_it


def _defenses(
    context: HeroContext, actor: Character, task: OfferAbort, area: ThreatenedArea
) -> Iterator[Choice]:
    """Yields each abort, scored by the share of an equal's attack that it saves."""
    options = context.fight.options
    for defense in defensive.useful_defenses(actor, task.against):
        abort, saved = Abort(actor.id, defense.id, bare=True), 0.0
        if not isinstance(defense, Maneuver):
            after = actor.with_now(on=actor.now.on | {defense.id: ""})
        elif defense.rule.dives:
            if task.against == "area" and task.attacker in context.tokens:
                yield from _dive(context, actor, defense, area)
            continue
        elif task.against in defense.rule.useful_against and not defense.rule.halves_hit:
            after = actor.using(defense)
            if defense.rule.has_own_roll:
                ocv = defensive.parrying_ocv(context.fight, actor, defense, actor).value
                saved = TargetNumber.to_hit(ocv, actor.stats.combat_value("ocv")[1], options).chance
        else:
            continue
        left = (1 - saved) * exposure(after, actor, options) / exposure(actor, actor, options)
        yield Choice(1 - left, (Step(abort, f"abort to {defense.title}"),))


def _dive(
    context: HeroContext, actor: Character, dive: Maneuver, area: ThreatenedArea
) -> Iterator[Choice]:
    mode, inside = default_mode(actor), set(area())
    mover = mover_for(context, actor, mode, actor.figure.feet(context.board))
    reach = mover.reach(min(MAX_DIVE, half_move(actor, mode, context.fight.options)))
    if clear := [cell for cell, cost in reach.items() if cost and cell not in inside]:
        to = min(clear, key=reach.__getitem__)
        step = Step(Abort(actor.id, dive.id, to), f"abort to {dive.title}", (actor.at, to))
        yield Choice(TargetNumber(actor.stats.rolls["dex"] - reach[to]).chance, (step,))
