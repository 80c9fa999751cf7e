"""Rolls that change nothing: saves, and plain dice."""

from hexfall_rules.openhero import health
from hexfall_rules.openhero.commands import Roll, Save
from hexfall_rules.openhero.fight import OpenScene
from hexfall_rules.openhero.formula import parse
from hexfall_rules.play.events import GM_ONLY, Reason, Refusal, Secret


def save(scene: OpenScene, command: Save) -> None:
    character, modifier = scene.tokens[command.by], command.modifier
    succeeds, why = health.save(scene, character, command.attribute, modifier)
    scene.result.update(roll=why.faces[0], succeeds=succeeds)
    title = f"{command.attribute.upper()} save{f' at {modifier:+}' if modifier else ''}"
    verdict = "succeeds" if succeeds else "fails"
    scene.tell(character.named, f"'s {title} {verdict}.", why=[why])


def roll(scene: OpenScene, command: Roll) -> None:
    if command.secret and not scene.knowledge.is_gm:
        raise Refusal("Only the GM rolls in secret.")
    try:
        formula = parse(command.formula)
    except ValueError as error:
        raise Refusal(f"That cannot be rolled: {error}.") from None
    total, faces = formula.roll(scene.dice, "damage")
    scene.result.update(dice=str(formula), rolled=total)
    text = f"Rolls {formula}: {total}"
    told = Secret(GM_ONLY, f"{text} (in secret).") if command.secret else f"{text}."
    scene.tell(told, why=[Reason((str(formula),), faces)])
