"""What the table is waiting for, as each seat sees it."""

from hexfall_rules.engine.fight import PendingKnockback
from hexfall_rules.engine.view_helpers import command_to_json
from hexfall_rules.engine.views import ActionOption, Field, Waiting
from hexfall_rules.engine.visibility.knowledge import Knowledge
from hexfall_rules.openhero import awareness, health
from hexfall_rules.openhero.attacks import damage
from hexfall_rules.openhero.commands import DeclinePrompt, RollWith, TurnToFace
from hexfall_rules.openhero.fight import DamageTask, KnockbackTask, OfferTurn, OpenFight
from hexfall_rules.openhero.state import Character


def show_waiting(fight: OpenFight, knowledge: Knowledge) -> Waiting | None:
    task = fight.agenda[0] if fight.agenda else None
    if not isinstance(task, OfferTurn | DamageTask | KnockbackTask):
        return None
    character = fight.tokens[task.target if isinstance(task, KnockbackTask) else task.by]
    if not knowledge.sees(character.id):
        return Waiting("Waiting for the GM.")
    if isinstance(task, KnockbackTask):
        throw = PendingKnockback(task.target, task.hexes, task.toward, task.skip)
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
    stay = ActionOption(
        "Stay as you are", command_to_json(DeclinePrompt(character.id)), f"{bonus:+} to be hit"
    )
    turn = ActionOption(
        "Turn to face them", command_to_json(TurnToFace(character.id)), f"costs {cost} PR"
    )
    return Waiting(text, character.id, (stay, turn))


def _rolling(
    fight: OpenFight, knowledge: Knowledge, task: DamageTask, character: Character
) -> Waiting:
    source = " from the knock-back" if task.cause == "knockback" else ""
    if not knowledge.controls(character):
        return Waiting(f"{character.name} may roll with the damage{source}.", character.id)
    most = damage.max_roll_with(character, task.damage, fight.options)
    command = command_to_json(RollWith(character.id))
    save = ", after an AGL save" if task.cause == "knockback" else ""
    whole, eased = (damage.loss(character, task.damage, points) for points in (0, most))
    offers = [
        ActionOption(
            "Take it",
            command_to_json(DeclinePrompt(character.id)),
            f"lose {whole}",
            takes_the_blow=True,
        ),
        ActionOption("Roll with it", command, f"lose {eased}{save}"),
    ]
    if most > 1:
        points = Field("points", f"Points to put on PR, up to {most}", most - 1, least=1)
        offers.append(ActionOption("Roll with less", command, "choose how much", fields=(points,)))
    text = f"{character.name} is about to take {task.damage} damage{source}."
    return Waiting(text, character.id, tuple(offers))
