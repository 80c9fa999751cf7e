"""Rolls that change nothing: saves, and plain dice."""

from hexfall_rules.engine.events import GM_ONLY, Reason, Refusal, Secret
from hexfall_rules.openhero import health
from hexfall_rules.openhero.commands import Roll, Save
from hexfall_rules.openhero.fight import OpenContext
from hexfall_rules.openhero.formula import parse


def save(context: OpenContext, command: Save) -> None:
    character, modifier = context.tokens[command.by], command.modifier
    succeeds, why = health.save(context, character, command.attribute, modifier)
    context.result.update({"roll": why.faces[0], "succeeds": succeeds})
    title = f"{command.attribute.upper()} save{f' at {modifier:+}' if modifier else ''}"
    outcome = "succeeds" if succeeds else "fails"
    context.log(character.named, f"'s {title} {outcome}.", why=[why])


def roll(context: OpenContext, command: Roll) -> None:
    if command.secret and not context.knowledge.is_gm:
        raise Refusal("Only the GM rolls in secret.")
    try:
        formula = parse(command.formula)
    except ValueError as error:
        raise Refusal(f"That cannot be rolled: {error}.") from None
    total, faces = formula.roll(context.dice, "damage")
    context.result.update({"dice": str(formula), "rolled": total})
    text = f"Rolls {formula}: {total}"
    line = Secret(GM_ONLY, f"{text} (in secret).") if command.secret else f"{text}."
    context.log(line, why=[Reason((str(formula),), faces)])
