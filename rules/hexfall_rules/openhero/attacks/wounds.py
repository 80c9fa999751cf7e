"""Damage reaching a character: armour, the choice to roll with it, HP, and the knockout."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexfall_rules.openhero import health
from hexfall_rules.openhero.attacks import damage
from hexfall_rules.openhero.attacks.damage import Loss
from hexfall_rules.openhero.commands import RollWith
from hexfall_rules.openhero.fight import OpenScene, Sum, Wound
from hexfall_rules.openhero.state import Character
from hexfall_rules.play.events import Reason, Refusal, Secret

_CAUSES = {"blow": "", "knockback": " from the knock-back", "fall": " from the fall"}


def defend(
    scene: OpenScene, character_id: str, arriving: int, round_armor: bool = False
) -> tuple[int, list[Sum]]:
    """What gets past AR, SR and DR, and why."""
    character, why, on_armor = scene.tokens[character_id], [], False
    if character.now.ar and not round_armor:
        [roll] = scene.dice.roll("armor", 1, 100)
        on_armor = roll < character.now.ar
        verdict = "takes it" if on_armor else "is missed"
        text = f"Armour, under AR {character.now.ar}: rolls {roll}, and it {verdict}"
        why.append(Sum(text, (roll,)))
    soaked = damage.soak(character, arriving, on_armor, scene.fight.options)
    if soaked.ar_lost:
        scene.put(character.with_now(ar=character.now.ar - soaked.ar_lost))
    return soaked.left, [*why, *map(Sum, soaked.sums)]


def explained(character: Character, sums: Iterable[Sum]) -> list[Reason]:
    return [character.private(each.text, each.faces) for each in sums]


def caption(character: Character, left: int, otherwise: str) -> Secret:
    """The number that floats over a token."""
    return Secret((character.named,), f"−{left}" if left else "No damage", otherwise)


def wound(scene: OpenScene, task: Wound) -> bool:
    character = scene.tokens[task.by]
    most = damage.most_to_roll_with(character, task.damage, scene.fight.options)
    rolls_with = task.rolls_with
    if rolls_with is None:
        habit = character.now.rolls_with
        if most and habit == "ask" and scene.prompts and not character.hidden:
            return True
        rolls_with = habit == "always"
    points, why = 0, explained(character, task.sums)
    if rolls_with and most:
        points = most if task.most_points is None else min(most, task.most_points)
        if task.cause == "knockback":
            saved, save = health.save(scene, character, "agl")
            points = points if saved else 0
            why.append(save)
    _injure(scene, character, task, points, why)
    return False


def roll_with(scene: OpenScene, command: RollWith) -> None:
    agenda = scene.fight.agenda
    task = agenda[0] if agenda else None
    if not isinstance(task, Wound) or task.by != command.by:
        raise Refusal(scene.tokens[command.by].named, " has no damage to roll with.")
    scene.update(agenda=(replace(task, rolls_with=True, most_points=command.points), *agenda[1:]))


def _injure(
    scene: OpenScene, character: Character, task: Wound, rolled_with: int, why: list[Reason]
) -> None:
    now, lost = character.now, damage.loss(character, task.damage, rolled_with)
    after = character.with_now(hp=now.hp - lost.hp, pr=now.pr - lost.pr)
    if rolled_with:
        why.append(character.private(f"Rolling with it puts {rolled_with} on PR, of {now.pr}"))
    if lost.pr > rolled_with:
        why.append(character.private(f"{lost.pr - rolled_with} more than the HP comes off PR"))
    why.append(character.private(f"HP {now.hp} → {after.now.hp}, PR {now.pr} → {after.now.pr}"))
    if lost.hp and after.now.hp:
        after, roll = health.roll_knockout(scene, after, lost.hp, task.to_the_head)
        why.append(roll)
    if character.verdict == "dying" and task.damage > character.sheet.block:
        after = after.given("dead")
        why.append(character.private(f"{task.damage} is more than BLOCK {character.sheet.block}"))
    name = character.named
    # The line is there even for no damage, or its absence would give the defenses away.
    deed = " rolls with it and " if rolled_with else " "
    outcome = Secret((name,), f"loses {lost}{_CAUSES[task.cause]}.", "takes the hit.")
    scene.tell(name, deed, outcome, tone="hit", why=why)
    health.change(scene, after)
    _report(scene, character, task, lost)


def taken(character: Character, lost: Loss) -> Secret:
    return Secret((character.named,), lost._asdict())


def _report(scene: OpenScene, character: Character, task: Wound, lost: Loss) -> None:
    if task.reported_in == "attack":
        scene.result["taken"] = taken(character, lost)
        return
    flight = scene.result.get("knockback") or {}
    if task.reported_in == "knockback" and "taken" in flight:
        so_far = flight["taken"].value
        flight["taken"] = taken(character, Loss(so_far["hp"] + lost.hp, so_far["pr"] + lost.pr))
