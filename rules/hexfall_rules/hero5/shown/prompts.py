"""What the table is waiting for, as each seat sees it."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfall_rules.board.hexes import Hex
from hexfall_rules.hero5.attacks import areas
from hexfall_rules.hero5.attacks.blow import throwing_range
from hexfall_rules.hero5.attacks.declare import shots_of
from hexfall_rules.hero5.clock.speed import phases_ahead
from hexfall_rules.hero5.commands import Abort, FollowUp, GoOn, Improvise, Interrupt
from hexfall_rules.hero5.deeds.defenses import useful_defenses
from hexfall_rules.hero5.fight import (
    Floor,
    HeroFight,
    HeroScene,
    Hurl,
    OfferAbort,
    OfferFollowUp,
    OfferInterrupt,
    Prompt,
    Strike,
)
from hexfall_rules.hero5.maneuvers import Maneuver
from hexfall_rules.hero5.powers import ForceField
from hexfall_rules.hero5.shown.buttons import MODIFIER, dive_to, terms_of, throw_to
from hexfall_rules.hero5.state import Character
from hexfall_rules.play.dice import Dice
from hexfall_rules.play.events import Refusal
from hexfall_rules.play.fight import Throw
from hexfall_rules.play.knowledge import Knowledge
from hexfall_rules.play.showing import ready_to_send
from hexfall_rules.play.views import Offer, Waiting

MOB = "against all minions this Segment"
FLOORS = {
    "attack": (" has interrupted, and acts first.", "Let the attack go first"),
    "lapse": ("'s held Phase is about to lapse. Use it now, or let it go.", "Let it lapse"),
    "haymaker": ("'s Haymaker is about to land. Held Phases can be used now.", "Let it land"),
    "improvised": (" has aborted. The attack waits while the GM rules on what they do.", "Roll it"),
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
            return Waiting(text, character.id, is_ruling=True)
        throw = Throw(task.target, task.hexes, task.toward, task.skip)
        more = sum(isinstance(each, Hurl) for each in fight.agenda[1:])
        return Waiting(text, character.id, throw=throw, more_throws=more, is_ruling=True)
    scene = HeroScene(fight, Dice(lambda _: 0), knowledge)
    text, question = _asking(scene, task, character)
    holders = (each for each in fight.tokens.values() if task.lets_act(each))
    may_act = tuple(each.id for each in holders if knowledge.controls(each))
    waiting = Waiting(text, character.id, may_act=may_act, area=_area(scene, task))
    if knowledge.controls(character):
        hint = ""
        if isinstance(task, OfferAbort):
            hint = f"To abort is to defend now. It costs {_phase_lost(fight, character)}."
        return replace(waiting, choices=tuple(_answers(scene, task, character)), hint=hint)
    return replace(waiting, text=f"{text} {question}".strip())


def _asking(scene: HeroScene, task: Prompt, character: Character) -> tuple[str, str]:
    """What is happening, and what the others are waiting to learn."""
    name, say = character.named, scene.knowledge.text
    match task:
        case OfferAbort():
            verb = " aims an area that catches " if task.against == "area" else " attacks "
            return say([scene.tokens[task.attacker].named, verb, name, "."]), "Will they abort?"
        case OfferInterrupt():
            parts = (scene.tokens[task.attacker].named, " is about to attack, and ", name)
            return say(parts) + " is holding.", "Will they interrupt?"
        case OfferFollowUp():
            return say([name, " has Grabbed ", scene.tokens[task.target].named, "."]), "What next?"
    assert isinstance(task, Floor)
    return say([name, FLOORS[task.before][0]]), ""


def _answers(scene: HeroScene, task: Prompt, character: Character) -> Iterator[Offer]:
    by, go_on = character.id, ready_to_send(GoOn(character.id))
    match task:
        case OfferAbort():
            yield Offer("Take it", go_on, "keep the Phase", takes_the_blow=True)
            for defense in useful_defenses(character, task.against):
                yield _abort(scene, character, defense)
            cost = "the GM rules · costs a Phase"
            yield Offer("Abort to something else", ready_to_send(Improvise(by)), cost)
        case OfferInterrupt():
            is_minion = scene.tokens[task.attacker].has("minion")
            yield Offer("Keep holding", go_on, MOB if is_minion else "")
            yield Offer("Interrupt", ready_to_send(Interrupt(by)), "a DEX contest, to act first")
        case OfferFollowUp():
            yield Offer("Just hold", go_on)
            yield Offer("Squeeze", ready_to_send(FollowUp(by, "squeeze")), "STR damage")
            where = throw_to(scene, character, scene.tokens[task.target])
            reach = f'up to {throwing_range(character)}"'
            yield Offer("Throw", ready_to_send(FollowUp(by, "throw")), reach, picks=(where,))
        case Floor(before="attack"):
            yield Offer(FLOORS["attack"][1], go_on, "give up the interruption, and keep holding")
        case Floor():
            yield Offer(FLOORS[task.before][1], go_on)


def _abort(scene: HeroScene, character: Character, defense: Maneuver | ForceField) -> Offer:
    cost = "costs a Phase"
    offer = Offer(f"Abort to {defense.title}", ready_to_send(Abort(character.id, defense.id)), cost)
    if isinstance(defense, ForceField):
        return offer
    if defense.effect == "dive":
        return replace(offer, picks=(dive_to(scene, character),), fields=(MODIFIER,))
    cost += ", if hit" if defense.effect == "roll_with" else ""
    terms = terms_of(defense, scene.fight.options)
    return replace(offer, detail=f"{terms} · {cost}" if terms else cost)


def _phase_lost(fight: HeroFight, character: Character) -> str:
    if character.has("holding"):
        return "the held Phase"
    if fight.clock and fight.clock.acting == character.id:
        return "this Phase"
    segment = next((at for at, who in phases_ahead(fight) if who.id == character.id), None)
    return f"the Phase in Segment {segment}" if segment else "the next Phase"


def _area(scene: HeroScene, task: Prompt) -> tuple[Hex, ...]:
    """A cone from a hidden attacker would point at them, so theirs is not drawn."""
    if not (
        isinstance(task, OfferAbort)
        and task.against == "area"
        and scene.knowledge.sees(task.attacker)
    ):
        return ()
    strike = next(each for each in scene.fight.agenda if isinstance(each, Strike))
    scene.forced = strike.forced
    try:
        shot = shots_of(scene, strike.attack)[0]
    except Refusal:  # the GM has changed things since
        return ()
    return tuple(
        filter(scene.knowledge.watches, areas.spread(scene, shot, areas.aimed_at(shot)).hexes())
    )
