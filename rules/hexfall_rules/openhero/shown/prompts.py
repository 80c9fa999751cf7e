"""What the table is waiting for, as each seat sees it."""

from hexfall_rules.openhero import awareness, health
from hexfall_rules.openhero.attacks import damage
from hexfall_rules.openhero.commands import GoOn, RollWith, TurnToFace
from hexfall_rules.openhero.fight import Hurl, OfferTurn, OpenFight, Wound
from hexfall_rules.openhero.state import Character
from hexfall_rules.play.fight import Throw
from hexfall_rules.play.knowledge import Knowledge
from hexfall_rules.play.showing import ready_to_send
from hexfall_rules.play.views import Field, Offer, Waiting


def show_waiting(fight: OpenFight, knowledge: Knowledge) -> Waiting | None:
    task = fight.agenda[0] if fight.agenda else None
    if not isinstance(task, OfferTurn | Wound | Hurl):
        return None
    character = fight.tokens[task.target if isinstance(task, Hurl) else task.by]
    if not knowledge.sees(character.id):
        return Waiting("Waiting for the GM.")
    if isinstance(task, Hurl):
        throw = Throw(task.target, task.hexes, task.toward, task.skip)
        text = f"The GM is ruling on {character.name}'s knock-back."
        return Waiting(text, character.id, throw=throw if knowledge.is_gm else None, is_ruling=True)
    if isinstance(task, OfferTurn):
        return _turning(fight, knowledge, task, character)
    return _rolling(fight, knowledge, task, character)


def _turning(
    fight: OpenFight, knowledge: Knowledge, task: OfferTurn, character: Character
) -> Waiting:
    attacker = fight.tokens[task.attacker]
    side, bonus = awareness.bonus(character, attacker, fight.options)
    where = f" {side}." if character.alert else "."
    text = knowledge.text([attacker.named, " attacks ", character.named, where])
    if not knowledge.controls(character):
        return Waiting(f"{text} Will they turn?", character.id)
    cost, _ = health.cost(fight, character, fight.options.turning_pr)
    stay = Offer("Stay as you are", ready_to_send(GoOn(character.id)), f"{bonus:+} to be hit")
    turn = Offer("Turn to face them", ready_to_send(TurnToFace(character.id)), f"costs {cost} PR")
    return Waiting(text, character.id, (stay, turn))


def _rolling(fight: OpenFight, knowledge: Knowledge, task: Wound, character: Character) -> Waiting:
    source = " from the knock-back" if task.cause == "knockback" else ""
    if not knowledge.controls(character):
        return Waiting(f"{character.name} may roll with the damage{source}.", character.id)
    most = damage.most_to_roll_with(character, task.damage, fight.options)
    command = ready_to_send(RollWith(character.id))
    save = ", after an AGL save" if task.cause == "knockback" else ""
    whole, eased = (damage.loss(character, task.damage, points) for points in (0, most))
    offers = [
        Offer("Take it", ready_to_send(GoOn(character.id)), f"lose {whole}", takes_the_blow=True),
        Offer("Roll with it", command, f"lose {eased}{save}"),
    ]
    if most > 1:
        points = Field("points", f"Points to put on PR, up to {most}", most - 1, least=1)
        offers.append(Offer("Roll with less", command, "choose how much", fields=(points,)))
    text = f"{character.name} is about to take {task.damage} damage{source}."
    return Waiting(text, character.id, tuple(offers))
