"""What the table is waiting for, as each seat sees it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hexfall_rules.engine.dice import Dice
from hexfall_rules.engine.fight import PendingKnockback
from hexfall_rules.engine.view_helpers import command_to_json
from hexfall_rules.engine.views import ActionOption, Answers, Waiting
from hexfall_rules.engine.visibility.knowledge import Knowledge
from hexfall_rules.engine.wording import listed
from hexfall_rules.hero.actions.defensive import is_bare, useful_defenses
from hexfall_rules.hero.attacks import area_prompts
from hexfall_rules.hero.clock.speed import phases_ahead
from hexfall_rules.hero.commands import (
    Abort,
    DeclinePrompt,
    FollowUp,
    Improvise,
    Interrupt,
    ListAnswers,
)
from hexfall_rules.hero.fight import (
    HeldActionWindow,
    HeroContext,
    HeroFight,
    KnockbackTask,
    OfferAbort,
    OfferFollowUp,
    OfferInterrupt,
    Prompt,
)
from hexfall_rules.hero.maneuver_rules import Threat
from hexfall_rules.hero.maneuvers import Maneuver
from hexfall_rules.hero.powers.model import ConstantPower
from hexfall_rules.hero.state import Character
from hexfall_rules.hero.views.area_outline import waiting_area
from hexfall_rules.hero.views.buttons import MODIFIER, dive_to, terms_of, throw_reach, throw_to
from hexfall_rules.identity_cache import IdentityCache

MAX_NAMED = 3
MOB = "against all minions this Segment"
WINDOW_TEXTS = {
    "attack": (" has interrupted, and acts first.", "Let the attack go first"),
    "lapse": ("'s held Phase is about to lapse. Use it now, or let it go.", "Let it lapse"),
    "haymaker": ("'s Haymaker is about to land. Held Phases can be used now.", "Let it land"),
    "improvised": (" has aborted. The attack waits while the GM rules on what they do.", "Roll it"),
}

_OffersInView = tuple[dict[str | None, list[OfferAbort]], tuple[str, ...]]
_in_view = IdentityCache[_OffersInView](8)
_questions = IdentityCache[tuple[tuple[ActionOption, ...], str]](32)


def show_waiting(fight: HeroFight, knowledge: Knowledge) -> Waiting | None:
    task = fight.agenda[0] if fight.agenda else None
    if not isinstance(task, Prompt | KnockbackTask):
        return None
    if isinstance(task, OfferAbort) and task.against == "area":
        return _show_area_offers(HeroContext(fight, Dice(lambda _: 0), knowledge))
    character = fight.tokens[task.target if isinstance(task, KnockbackTask) else task.by]
    if not knowledge.sees(character.id):
        # A lapse looks like any unseen character's Phase, so it does not give away an ambush.
        is_lapse = isinstance(task, HeldActionWindow) and task.before == "lapse"
        return None if is_lapse else Waiting("Waiting for the GM.")
    if isinstance(task, KnockbackTask):
        text = f"The GM is ruling on {character.name}'s knockback."
        if not knowledge.is_gm:
            return Waiting(text, character.id, is_ruling=True)
        throw = PendingKnockback(task.target, task.hexes, task.toward, task.skip)
        more = sum(isinstance(each, KnockbackTask) for each in fight.agenda[1:])
        return Waiting(text, character.id, throw=throw, more_throws=more, is_ruling=True)
    context = HeroContext(fight, Dice(lambda _: 0), knowledge)
    text, question = _asking(context, task, character)
    holders = (each for each in fight.tokens.values() if task.lets_act(each))
    may_act = tuple(each.id for each in holders if knowledge.controls(each))
    waiting = Waiting(text, character.id, may_act=may_act)
    if knowledge.controls(character):
        hint = _abort_hint(fight, character) if isinstance(task, OfferAbort) else ""
        return replace(waiting, choices=tuple(_answers(context, task, character)), hint=hint)
    return replace(waiting, text=f"{text} {question}".strip())


def _show_area_offers(context: HeroContext) -> Waiting:
    """Shows a seat its own question, or else which of the characters in view have yet to answer."""
    knowledge, tokens = context.knowledge, context.tokens
    by_owner, asked = _in_view.get(
        (context.fight.agenda, tokens), lambda: _offers_in_view(context), knowledge.unseen
    )
    if not asked:
        return Waiting("Waiting for the GM.")
    # The GM's own characters come first. After those, the GM may answer for each player.
    offers = by_owner.get(knowledge.seat) or next(iter(by_owner.values()))
    first, character = offers[0], tokens[offers[0].by]
    may_answer = knowledge.controls(character)
    named = [offer.by for offer in offers] if may_answer else asked
    caught = _some_names(context, named)
    text = knowledge.text([tokens[first.attacker].named, f" aims an area that catches {caught}."])
    waiting = Waiting(text, character.id, area=waiting_area(context, first.attacker), asked=asked)
    if not may_answer:
        return replace(waiting, text=f"{text} Will they abort?{_kept_note(context)}")
    for_all = None
    if len(named) > 1:
        nobody = command_to_json(DeclinePrompt(character.id, for_all=True))
        for_all = ActionOption(
            "Nobody aborts",
            nobody,
            f"all {len(named)} take it" if len(named) > 2 else "both take it",
        )
    fight = context.fight
    # Most answers change none of these, and so leave the other seats' questions as they are.
    inputs = (first, fight.tokens, fight.board, fight.options, fight.clock, knowledge.memory)
    choices, hint = _questions.get(
        inputs,
        lambda: (tuple(_answers(context, first, character)), _abort_hint(fight, character)),
        (knowledge.seat, knowledge.unseen),
    )
    return replace(waiting, choices=choices, hint=hint, for_all=for_all)


def _offers_in_view(context: HeroContext) -> _OffersInView:
    """Returns the open offers that a seat can see, by owner, and the ids of their tokens."""
    unseen, tokens = context.knowledge.unseen, context.tokens
    offers = [offer for offer in area_prompts.asked(context.fight) if offer.by not in unseen]
    by_owner: dict[str | None, list[OfferAbort]] = {}
    for offer in offers:
        by_owner.setdefault(tokens[offer.by].owner, []).append(offer)
    return by_owner, tuple(offer.by for offer in offers)


def _kept_note(context: HeroContext) -> str:
    """Tells a player whose abort has not been made yet that it was not lost."""
    offers, seat = area_prompts.leading_offers(context.fight.agenda), context.knowledge.seat
    is_kept = any(offer.answer and context.tokens[offer.by].owner == seat for offer in offers)
    return " Your abort is made in its turn." if is_kept else ""


def _some_names(context: HeroContext, ids: Sequence[str]) -> str:
    names = [context.tokens[key].name for key in ids[:MAX_NAMED]]
    if len(ids) > MAX_NAMED:
        names[-1] = f"{len(ids) - MAX_NAMED + 1} others"
    return listed(names)


def list_answers(context: HeroContext, query: ListAnswers) -> Answers:
    character = context.tokens[query.by]
    offer = next((each for each in area_prompts.asked(context.fight) if each.by == query.by), None)
    return Answers(tuple(_answers(context, offer, character)) if offer else ())


def _abort_hint(fight: HeroFight, character: Character) -> str:
    return f"To abort is to defend now. It costs {_phase_lost(fight, character)}."


def _asking(context: HeroContext, task: Prompt, character: Character) -> tuple[str, str]:
    """Returns a prompt's texts: what is happening, and what the others are waiting for."""
    name, say = character.named, context.knowledge.text
    match task:
        case OfferAbort(against="at_an_ally"):
            parts = (context.tokens[task.attacker].named, " attacks an ally of ", name)
            return say(parts) + ".", "Will they deflect it?"
        case OfferAbort():
            parts = (context.tokens[task.attacker].named, " attacks ", name)
            return say(parts) + ".", "Will they abort?"
        case OfferInterrupt():
            parts = (context.tokens[task.attacker].named, " is about to attack, and ", name)
            return say(parts) + " is holding.", "Will they interrupt?"
        case OfferFollowUp():
            held = context.tokens[task.target].named
            return say([name, " has Grabbed ", held, "."]), "What next?"
    assert isinstance(task, HeldActionWindow)
    return say([name, WINDOW_TEXTS[task.before][0]]), ""


def _answers(context: HeroContext, task: Prompt, character: Character) -> Iterator[ActionOption]:
    by, go_on = character.id, command_to_json(DeclinePrompt(character.id))
    match task:
        case OfferAbort():
            label = "Let it pass" if task.against == "at_an_ally" else "Take it"
            yield ActionOption(label, go_on, "keep the Phase", takes_the_blow=True)
            for defense in useful_defenses(character, task.against):
                yield _abort(context, character, defense, task.against)
            cost = "the GM rules · costs a Phase"
            yield ActionOption("Abort to something else", command_to_json(Improvise(by)), cost)
        case OfferInterrupt():
            is_minion = context.tokens[task.attacker].has("minion")
            yield ActionOption("Keep holding", go_on, MOB if is_minion else "")
            yield ActionOption(
                "Interrupt", command_to_json(Interrupt(by)), "a DEX contest, to act first"
            )
        case OfferFollowUp():
            yield ActionOption("Just hold", go_on)
            yield ActionOption("Squeeze", command_to_json(FollowUp(by, "squeeze")), "STR damage")
            if character.maneuver("slam"):
                slam = command_to_json(FollowUp(by, "slam"))
                yield ActionOption("Slam", slam, "STR damage · they fall")
            where = throw_to(context, character, context.tokens[task.target])
            hexes = throw_reach(character, context.tokens[task.target])
            reach = f"up to {context.fight.edition.distance(hexes)}"
            yield ActionOption(
                "Throw", command_to_json(FollowUp(by, "throw")), reach, picks=(where,)
            )
        case HeldActionWindow(before="attack"):
            yield ActionOption(
                WINDOW_TEXTS["attack"][1], go_on, "give up the interruption, and keep holding"
            )
        case HeldActionWindow():
            yield ActionOption(WINDOW_TEXTS[task.before][1], go_on)


def _abort(
    context: HeroContext, character: Character, defense: Maneuver | ConstantPower, against: Threat
) -> ActionOption:
    could_shield, is_missile = is_bare(character, defense), against == "ranged"
    cost = "costs a Phase"
    if could_shield and is_missile:
        cost = f"needs a shield or the like · {cost}"
    abort = Abort(character.id, defense.id, bare=could_shield and not is_missile)
    offer = ActionOption(f"Abort to {defense.title}", command_to_json(abort), cost)
    if isinstance(defense, ConstantPower):
        return offer
    if defense.rule.dives:
        return replace(offer, picks=(dive_to(context, character),), fields=(MODIFIER,))
    cost += ", if hit" if defense.rule.halves_hit else ""
    terms = terms_of(defense, context.fight.options)
    return replace(offer, detail=f"{terms} · {cost}" if terms else cost)


def _phase_lost(fight: HeroFight, character: Character) -> str:
    if character.has("holding"):
        return "the held Phase"
    if fight.clock and fight.clock.acting == character.id:
        return "this Phase"
    ahead = next((n for n, who in phases_ahead(fight) if who.id == character.id), None)
    if ahead is None or not fight.clock:
        return "the next Phase"
    return f"the Phase in Segment {(fight.clock.segment + ahead - 1) % 12 + 1}"
