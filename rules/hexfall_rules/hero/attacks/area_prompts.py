"""Lets everybody in an area answer at once, in any order.

Each has an `OfferAbort` at the start of the agenda. An abort that is chosen early is kept on its
task until those before it are answered, so that dice are rolled in token order.
"""

from msgspec.structs import replace

from hexfall_rules.engine.visibility.knowledge import Knowledge
from hexfall_rules.hero.actions import defensive
from hexfall_rules.hero.commands import Abort, DefenseFields
from hexfall_rules.hero.fight import AnyTask, HeroContext, HeroFight, OfferAbort


def leading_offers(agenda: tuple[AnyTask, ...]) -> list[OfferAbort]:
    """Returns the offers to abort against an area with which an agenda starts."""
    offers = []
    for task in agenda:
        if type(task) is not OfferAbort or task.against != "area":
            break
        offers.append(task)
    return offers


def asked(fight: HeroFight) -> list[OfferAbort]:
    """Returns the offers to abort that can be answered now."""
    if not (fight.agenda and isinstance(first := fight.agenda[0], OfferAbort)):
        return []
    rest = leading_offers(fight.agenda)[1:]
    return [first, *[task for task in rest if task.is_asked and not task.answer]]


def ask_everybody(context: HeroContext, first: OfferAbort, threatened: set[str]) -> None:
    """Puts `first` back on the agenda, and decides who of all in its area is asked."""
    agenda = (first, *context.fight.agenda)
    offers, kept = leading_offers(agenda), []
    for task in offers:
        if task.answer or task.is_asked or context.tokens[task.by].standing_order != "ask":
            kept.append(task)
        elif task.by in threatened and defensive.offer_abort(context, task):
            kept.append(replace(task, is_asked=True))
    context.update(agenda=(*kept, *agenda[len(offers) :]))


def later_offer(fight: HeroFight, character_id: str) -> OfferAbort | None:
    """Returns a character's open offer, if another's comes before it."""
    return next((task for task in asked(fight)[1:] if task.by == character_id), None)


def bring_forward(context: HeroContext, character_ids: list[str]) -> None:
    """Moves these characters' open offers to the start of the agenda, where answers are applied."""
    offers = {task.by: task for task in asked(context.fight)}
    if chosen := [offers[key] for key in character_ids if key in offers]:
        moved = set(map(id, chosen))
        context.update(agenda=(*chosen, *(t for t in context.fight.agenda if id(t) not in moved)))


def keep_answer(context: HeroContext, offer: OfferAbort, command: Abort) -> None:
    """Stores an abort on its offer, or refuses it now if it is not allowed."""
    answer = DefenseFields(command.by, command.defense, command.to, command.modifier, command.bare)
    defensive.abort_to(context.trial(), answer)
    answered = replace(offer, answer=answer, answered_by=context.knowledge.seat)
    context.update(agenda=tuple(answered if t is offer else t for t in context.fight.agenda))


def apply_kept_answer(context: HeroContext, offer: OfferAbort) -> None:
    """Makes a stored abort. A dive is planned on what the seat that chose it knows."""
    assert offer.answer
    current, context.knowledge = context.knowledge, Knowledge.of(offer.answered_by, context.fight)
    if context.allows(defensive.abort_to, offer.answer):
        defensive.abort_to(context, offer.answer)
    else:
        context.log(context.tokens[offer.by].named, " can no longer abort as they meant to.")
    context.knowledge = current


def let_others_answer_first(context: HeroContext) -> None:
    """Moves the first task, a wait for the GM's ruling, behind the offers that follow it."""
    window, rest = context.fight.agenda[0], context.fight.agenda[1:]
    count = len(leading_offers(rest))
    context.update(agenda=(*rest[:count], window, *rest[count:]))
