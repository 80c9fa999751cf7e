"""Applies damage to a character: armour, rolling with it, HP loss and the knockout roll."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexfall_rules.engine.events import Reason, Refusal, Secret
from hexfall_rules.engine.results import Losses
from hexfall_rules.openhero import health
from hexfall_rules.openhero.attacks import damage
from hexfall_rules.openhero.attacks.damage import Loss
from hexfall_rules.openhero.commands import RollWith
from hexfall_rules.openhero.fight import CalculationStep, DamageTask, OpenContext
from hexfall_rules.openhero.state import Character

_CAUSES = {"blow": "", "knockback": " from the knock-back", "fall": " from the fall"}


def defend(
    context: OpenContext, character_id: str, arriving: int, round_armor: bool = False
) -> tuple[int, list[CalculationStep]]:
    """Returns the damage that gets past AR, SR and DR, and the steps of the calculation."""
    character, why, on_armor = context.tokens[character_id], [], False
    if character.now.ar and not round_armor:
        [roll] = context.dice.roll("armor", 1, 100)
        on_armor = roll < character.now.ar
        outcome = "takes it" if on_armor else "is missed"
        text = f"Armour, under AR {character.now.ar}: rolls {roll}, and it {outcome}"
        why.append(CalculationStep(text, (roll,)))
    soaked = damage.apply_armor(character, arriving, on_armor, context.fight.options)
    if soaked.ar_lost:
        context.put(character.with_now(ar=character.now.ar - soaked.ar_lost))
    return soaked.left, [*why, *map(CalculationStep, soaked.sums)]


def explained(character: Character, sums: Iterable[CalculationStep]) -> list[Reason]:
    return [character.private(each.text, each.faces) for each in sums]


def caption(character: Character, left: int, otherwise: str) -> Secret:
    """Returns the damage number that floats over a token."""
    return Secret((character.named,), f"−{left}" if left else "No damage", otherwise)


def wound(context: OpenContext, task: DamageTask) -> bool:
    character = context.tokens[task.by]
    most = damage.max_roll_with(character, task.damage, context.fight.options)
    rolls_with = task.rolls_with
    if rolls_with is None:
        standing_order = character.now.rolls_with
        may_be_asked = context.prompts and character.side and not character.hidden
        if most and standing_order == "ask" and may_be_asked:
            return True
        rolls_with = standing_order == "always"
    points, why = 0, explained(character, task.sums)
    if rolls_with and most:
        points = most if task.most_points is None else min(most, task.most_points)
        if task.cause == "knockback":
            saved, save = health.save(context, character, "agl")
            points = points if saved else 0
            why.append(save)
    _injure(context, character, task, points, why)
    return False


def roll_with(context: OpenContext, command: RollWith) -> None:
    agenda = context.fight.agenda
    task = agenda[0] if agenda else None
    if not isinstance(task, DamageTask) or task.by != command.by:
        raise Refusal(context.tokens[command.by].named, " has no damage to roll with.")
    context.update(agenda=(replace(task, rolls_with=True, most_points=command.points), *agenda[1:]))


def _injure(
    context: OpenContext,
    character: Character,
    task: DamageTask,
    rolled_with: int,
    why: list[Reason],
) -> None:
    now, lost = character.now, damage.loss(character, task.damage, rolled_with)
    after = character.with_now(hp=now.hp - lost.hp, pr=now.pr - lost.pr)
    if rolled_with:
        why.append(character.private(f"Rolling with it puts {rolled_with} on PR, of {now.pr}"))
    if lost.pr > rolled_with:
        why.append(character.private(f"{lost.pr - rolled_with} more than the HP comes off PR"))
    why.append(character.private(f"HP {now.hp} → {after.now.hp}, PR {now.pr} → {after.now.pr}"))
    if lost.hp and after.now.hp:
        after, roll = health.roll_knockout(context, after, lost.hp, task.to_the_head)
        why.append(roll)
    if character.worst_condition == "dying" and task.damage > character.sheet.block:
        after = after.with_condition("dead")
        why.append(character.private(f"{task.damage} is more than BLOCK {character.sheet.block}"))
    name = character.named
    # Log a line even for no damage, since a missing line would reveal the defenses.
    action = " rolls with it and " if rolled_with else " "
    outcome = Secret((name,), f"loses {lost}{_CAUSES[task.cause]}.", "takes the hit.")
    context.log(name, action, outcome, tone="hit", why=why)
    health.change(context, after)
    _report(context, character, task, lost)


def taken(character: Character, lost: Loss) -> Secret[Losses]:
    return Secret((character.named,), lost._asdict())


def _report(context: OpenContext, character: Character, task: DamageTask, lost: Loss) -> None:
    if task.reported_in == "attack":
        context.result["taken"] = taken(character, lost)
        return
    flight = context.result.get("knockback")
    if task.reported_in == "knockback" and flight and "taken" in flight:
        so_far = flight["taken"].value
        flight["taken"] = taken(character, Loss(so_far["hp"] + lost.hp, so_far["pr"] + lost.pr))
