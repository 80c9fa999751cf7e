"""What the table is waiting for, as each seat sees it."""

from hexfall_rules.hero5.clock.speed import phases_ahead
from hexfall_rules.hero5.commands import Abort, FollowUp, GoOn, Interrupt
from hexfall_rules.hero5.deeds.defenses import useful_defenses
from hexfall_rules.hero5.fight import (
    Floor,
    HeroFight,
    Hurl,
    OfferAbort,
    OfferFollowUp,
    OfferInterrupt,
    Prompt,
)
from hexfall_rules.hero5.maneuvers import Maneuver
from hexfall_rules.hero5.powers import ForceField
from hexfall_rules.hero5.shown.buttons import DIVE_TO, MODIFIER, ready_to_send, terms_of
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.fight import Throw
from hexfall_rules.play.knowledge import Knowledge
from hexfall_rules.play.views import Offer, Pick, Waiting

FLOORS = {
    "attack": (" has interrupted, and acts first.", "Carry on"),
    "lapse": ("'s held Phase is about to lapse. Use it now, or let it go.", "Let it lapse"),
    "haymaker": ("'s Haymaker is about to land. Held Phases can be used now.", "Let it land"),
}


def show_waiting(fight: HeroFight, knowledge: Knowledge) -> Waiting | None:
    task = fight.agenda[0] if fight.agenda else None
    if not isinstance(task, Prompt | Hurl):
        return None
    character = fight.tokens[task.target if isinstance(task, Hurl) else task.by]
    if not knowledge.sees(character.id):
        return Waiting("Waiting for the GM.")
    if isinstance(task, Hurl):
        text = f"The GM is ruling on {character.name}'s knockback."
        if not knowledge.is_gm:
            return Waiting(text, character.id)
        throw = Throw(task.target, task.hexes, task.toward, task.skip)
        more = sum(isinstance(each, Hurl) for each in fight.agenda[1:])
        return Waiting(text, character.id, throw=throw, more_throws=more)
    text, question, offers = _asking(fight, knowledge, task, character)
    may_act = (
        key
        for key, each in fight.tokens.items()
        if task.lets_act(each) and knowledge.controls(each)
    )
    if knowledge.controls(character):
        return Waiting(text, character.id, tuple(offers), tuple(may_act))
    return Waiting(f"{text} {question}".strip(), character.id, may_act=tuple(may_act))


def _asking(
    fight: HeroFight, knowledge: Knowledge, task: Prompt, character: Character
) -> tuple[str, str, list[Offer]]:
    """What is happening, what the others are waiting to learn, and the answers."""
    by, name = character.id, character.named
    go_on = ready_to_send(GoOn(by))
    match task:
        case OfferAbort():
            verb = " aims an area at " if task.against == "area" else " attacks "
            text = knowledge.text([fight.tokens[task.attacker].named, verb, name, "."])
            aborts = [
                _abort(fight, character, row) for row in useful_defenses(character, task.against)
            ]
            return text, "Will they abort?", [Offer("Take it", go_on, "keep the Phase"), *aborts]
        case OfferInterrupt():
            text = knowledge.text(
                [
                    fight.tokens[task.attacker].named,
                    " is about to attack, and ",
                    name,
                    " is holding.",
                ]
            )
            interrupt = Offer(
                "Interrupt", ready_to_send(Interrupt(by)), "a DEX contest, to act first"
            )
            return text, "Will they interrupt?", [Offer("Keep holding", go_on), interrupt]
        case OfferFollowUp():
            text = knowledge.text([name, " has Grabbed ", fight.tokens[task.target].named, "."])
            squeeze = Offer("Squeeze", ready_to_send(FollowUp(by, "squeeze")), "STR damage")
            where = Pick("to", "Click where they should land.", "hex")
            throw = Offer("Throw", ready_to_send(FollowUp(by, "throw")), picks=(where,))
            return text, "What next?", [Offer("Just hold", go_on), squeeze, throw]
    assert isinstance(task, Floor)
    words, label = FLOORS[task.before]
    return knowledge.text([name, words]), "", [Offer(label, go_on)]


def _abort(fight: HeroFight, character: Character, defense: Maneuver | ForceField) -> Offer:
    segment = next((at for at, who in phases_ahead(fight) if who.id == character.id), None)
    is_acting = fight.clock is not None and fight.clock.acting == character.id
    cost = (
        "the held Phase"
        if character.has("holding")
        else "this Phase"
        if is_acting
        else f"the Phase in {segment}"
    )
    terms = terms_of(defense, fight.options) if isinstance(defense, Maneuver) else ""
    effect = defense.effect if isinstance(defense, Maneuver) else ""
    detail = " · ".join(
        filter(None, (terms, f"costs {cost}{', if hit' * (effect == 'roll_with')}"))
    )
    picks = (DIVE_TO,) * (effect == "dive")
    command = ready_to_send(Abort(character.id, defense.id))
    return Offer(
        f"Abort to {defense.title}", command, detail, picks=picks, fields=(MODIFIER,) * len(picks)
    )
