"""Prompts about an attack that is waiting. They are dropped once it can no longer be made."""

from hexfall_rules.hero.actions import defensive
from hexfall_rules.hero.attacks import area_prompts
from hexfall_rules.hero.attacks.declare import abort_offers
from hexfall_rules.hero.attacks.resolve import as_things_stand
from hexfall_rules.hero.attacks.to_hit import PreparedAttack
from hexfall_rules.hero.clock import holding
from hexfall_rules.hero.commands import Abort, DeclinePrompt, Improvise
from hexfall_rules.hero.fight import AttackTask, HeroContext, OfferAbort, OfferInterrupt
from hexfall_rules.identity_cache import IdentityCache

_threats = IdentityCache[bool](8)


def _waiting_strike(context: HeroContext, attacker: str) -> AttackTask | None:
    strikes = (task for task in context.fight.agenda if type(task) is AttackTask)
    return next((task for task in strikes if task.attack.by == attacker), None)


def _waiting_series(context: HeroContext, attacker: str) -> list[PreparedAttack]:
    """Returns the attacker's waiting attack as it would now be, or nothing if it was stopped."""
    strike = _waiting_strike(context, attacker)
    return as_things_stand(context, strike) if strike else []


def _threatened(context: HeroContext, attacker: str, only: str | None = None) -> set[str]:
    series = _waiting_series(context, attacker)
    return {offer.by for offer in abort_offers(context, series, only)} if series else set()


def _is_threatened(context: HeroContext, task: OfferAbort) -> bool:
    """The first offer is checked again after each of the others' answers, which change little."""
    fight, knowledge = context.fight, context.knowledge
    state = (fight.tokens, fight.board, fight.zones, fight.options, fight.clock, knowledge.memory)
    return _threats.get(
        (task, _waiting_strike(context, task.attacker), *state),
        lambda: task.by in _threatened(context, task.attacker, only=task.by),
        (knowledge.seat, knowledge.unseen, context.forced),
    )


def offer_interrupt(context: HeroContext, task: OfferInterrupt) -> bool:
    return holding.offer_interrupt(context, task) and bool(_waiting_series(context, task.attacker))


def offer_abort(context: HeroContext, task: OfferAbort) -> bool:
    # The cheap test comes first, since an area can catch hundreds of minions.
    order = context.tokens[task.by].standing_order
    if not task.answer and (order == "never" or (order == "ask" and not context.prompts)):
        return False
    if task.against == "area" and order == "ask" and not (task.answer or task.is_asked):
        area_prompts.ask_everybody(context, task, _threatened(context, task.attacker))
        return False
    if not _is_threatened(context, task):
        return False
    if task.is_asked and task.answer:
        area_prompts.apply_kept_answer(context, task)
        return False
    return defensive.offer_abort(context, task)


def decline(context: HeroContext, command: DeclinePrompt) -> None:
    owner = context.tokens[command.by].owner
    offers = area_prompts.asked(context.fight) if command.for_all else []
    others = [o.by for o in offers if o.by != command.by and context.tokens[o.by].owner == owner]
    area_prompts.bring_forward(context, [command.by, *others])
    for key in (command.by, *others):
        holding.decline_prompt(context, DeclinePrompt(key))


def abort(context: HeroContext, command: Abort | Improvise) -> None:
    """Makes an abort, which costs nothing if the GM stopped the attack while it waited."""
    early = area_prompts.later_offer(context.fight, command.by)
    # An abort that brings its own dice, or overrules a rule, has to be made by this command.
    can_wait = not (context.dice.is_exact or context.forced)
    if early and isinstance(command, Abort) and can_wait and _is_threatened(context, early):
        area_prompts.keep_answer(context, early, command)
        return
    area_prompts.bring_forward(context, [command.by])
    task = context.fight.agenda[0] if context.fight.agenda else None
    if isinstance(task, OfferAbort) and task.by == command.by and not _is_threatened(context, task):
        holding.take_prompt(context, OfferAbort, command.by)
        context.log(context.tokens[command.by].named, " no longer needs to abort.")
    elif isinstance(command, Abort):
        defensive.abort(context, command)
    else:
        defensive.improvise(context, command)
        area_prompts.let_others_answer_first(context)
