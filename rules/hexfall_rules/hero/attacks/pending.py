"""Prompts about an attack that is waiting. They are dropped once it can no longer be made."""

from hexfall_rules.hero.actions import defensive
from hexfall_rules.hero.attacks.declare import abort_offers
from hexfall_rules.hero.attacks.resolve import as_things_stand
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.clock import holding
from hexfall_rules.hero.commands import Abort, Improvise
from hexfall_rules.hero.fight import AttackTask, HeroContext, OfferAbort, OfferInterrupt


def _waiting_series(context: HeroContext, attacker: str) -> list[PreparedAttack]:
    """Returns the attacker's waiting attack as it would now be, or nothing if it was stopped."""
    strikes = (task for task in context.fight.agenda if isinstance(task, AttackTask))
    strike = next((task for task in strikes if task.attack.by == attacker), None)
    return as_things_stand(context, strike) if strike else []


def _is_threatened(context: HeroContext, task: OfferAbort) -> bool:
    series = _waiting_series(context, task.attacker)
    return bool(series) and any(offer.by == task.by for offer in abort_offers(context, series))


def offer_interrupt(context: HeroContext, task: OfferInterrupt) -> bool:
    return holding.offer_interrupt(context, task) and bool(_waiting_series(context, task.attacker))


def offer_abort(context: HeroContext, task: OfferAbort) -> bool:
    # The cheap test comes first, since an area can catch hundreds of minions.
    order = context.tokens[task.by].standing_order
    if not task.answer and (order == "never" or (order == "ask" and not context.prompts)):
        return False
    return _is_threatened(context, task) and defensive.offer_abort(context, task)


def abort(context: HeroContext, command: Abort | Improvise) -> None:
    """Makes an abort, which costs nothing if the GM stopped the attack while it waited."""
    task = context.fight.agenda[0] if context.fight.agenda else None
    if isinstance(task, OfferAbort) and task.by == command.by and not _is_threatened(context, task):
        holding.take_prompt(context, OfferAbort, command.by)
        context.log(context.tokens[command.by].named, " no longer needs to abort.")
    elif isinstance(command, Abort):
        defensive.abort(context, command)
    else:
        defensive.improvise(context, command)
